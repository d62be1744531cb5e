//! From the files under `data/` to tests, each with its own checker and validators.

use std::path::PathBuf;
use std::sync::Arc;

use anyhow::{Context, Result, ensure};
use sprague_base::files;

use super::data::{Case, Folder, Inherited, Item};
use super::{Package, programs};
use crate::format::foreign::table::Setting;
use crate::{
    Checker, Comparison, Data, Input, Mode, Problem, ProblemProgram, Protocol, SelfTest, Shown,
    Test,
};

const OUTPUT_ARGS: &[&str] = &["output_validator_args", "output_validator_flags"];
const INPUT_ARGS: &[&str] = &["input_validator_args", "input_validator_flags"];
/// From here on, an absolute tolerance has lost the minus sign of its exponent.
const WIDEST_ABSOLUTE: f64 = 1e2;

pub fn read(
    package: &Package,
    data: &Folder,
    self_tests: &[Folder],
    problem: &mut Problem,
) -> Result<()> {
    let reader = Reader {
        package,
        output_validator: programs::output_validator(package, &mut problem.warnings)?,
        input_validators: programs::input_validators(package, &mut problem.warnings),
    };
    if reader.output_validator.is_none()
        && let Some(unused) = programs::in_folder(package, "output_validators")?.first()
    {
        let fault = format!(
            "{} is not used, as problem.yaml does not say `validation: custom`",
            unused.display()
        );
        let is_meant = package.metadata.get("validation").given().is_some();
        match is_meant || programs::is_leftover(unused) {
            true => problem.warnings.push(fault),
            false => {
                problem.refusals.push(format!("{fault}: write that, or `validation: default`"))
            }
        }
    }
    for (folder, case, settings) in cases(data, &Inherited::default()) {
        let test = reader.test(folder, case, &settings)?;
        if test.answer.is_none() && case.declared.is_none() {
            problem.warnings.push(format!("data/{}.ans is missing", test.name));
        }
        if problem.refusals.is_empty() {
            problem.refusals.extend(reader.too_wide(&test, &settings));
        }
        problem.tests.push(test);
    }
    let outermost = Inherited::default().with(&data.settings);
    for (folder, case, settings) in self_tests.iter().flat_map(|folder| cases(folder, &outermost)) {
        match reader.self_test(folder, case, &settings) {
            Ok(self_test) => problem.self_tests.push(self_test),
            Err(error) => problem
                .warnings
                .push(format!("data/{}/{} is not used: {error:#}", folder.name, case.stem)),
        }
    }

    // An input that belongs to no test, as under `run` and `stress`, is treated as a secret one.
    let secret = data.folders().last().map_or(&None, |folder| &folder.settings);
    let usual = Inherited::default().with(&data.settings).with(secret);
    if package.kind.interactive {
        let args = reader.output_args(&usual)?;
        let program = reader.output_validator.clone().map(|it| ProblemProgram { args, ..it });
        match (&mut problem.mode, program) {
            (Mode::MultiPass { interactor, .. }, program) => *interactor = program,
            (mode @ Mode::Batch(_), Some(program)) => *mode = Mode::Interactive(program),
            _ => {}
        }
    } else if let Some(checker) = problem.tests.last().and_then(|test| test.checker.as_deref()) {
        problem.checker = checker.clone();
    }
    problem.validators = reader.validators(&usual)?;
    Ok(())
}

struct Reader<'a> {
    package: &'a Package,
    output_validator: Option<ProblemProgram>,
    input_validators: Vec<(String, ProblemProgram)>,
}

/// Each case beneath `folder`, in order, with its own folder and all the settings that bear on it.
fn cases<'a>(
    folder: &'a Folder,
    outer: &Inherited<'a>,
) -> Vec<(&'a Folder, &'a Case, Inherited<'a>)> {
    let settings = outer.with(&folder.settings);
    let within = |item: &'a Item| match item {
        Item::Folder(inner) => cases(inner, &settings),
        Item::Case(case) => vec![(folder, case, settings.with(&case.settings))],
    };
    folder.items.iter().flat_map(within).collect()
}

/// `wrap` says how to read one that is on disk.
fn file(folder: &Folder, case: &Case, extension: &str, wrap: fn(PathBuf) -> Data) -> Option<Data> {
    match &case.declared {
        Some(declared) => declared
            .files
            .get(extension)
            .map(|it| it.path().map_or(it.clone(), |path| wrap(path.into()))),
        None => folder.file(&case.stem, extension).map(wrap),
    }
}

impl Reader<'_> {
    /// Its files are read byte for byte, since a line's end may be what is wrong with them.
    fn self_test(&self, folder: &Folder, case: &Case, settings: &Inherited) -> Result<SelfTest> {
        let (mut test, mut output) = (self.test(folder, case, settings)?, None);
        if !folder.name.starts_with("invalid_input") {
            let kind = self.package.kind;
            ensure!(
                !kind.interactive && !kind.multi_pass,
                "this problem has no one output to check"
            );
            output = Some(file(folder, case, "out", Data::Raw).context("it has no .out file")?);
        } else if let Some(input) = file(folder, case, "in", Data::Raw) {
            test.input = Input::Given(input);
        }
        Ok(SelfTest { test, output, must_pass: folder.name.starts_with("valid") })
    }

    fn test(&self, folder: &Folder, case: &Case, settings: &Inherited) -> Result<Test> {
        let interactive = self.package.kind.interactive;
        let checker = self.checker(settings)?;
        // Line ends are part of the answer where white space counts.
        let raw = matches!(checker, Checker::Compare(Comparison { space_sensitive: true, .. }));
        let wrap: fn(PathBuf) -> Data = if raw { Data::Raw } else { Data::Text };
        let file = |extension| file(folder, case, extension, wrap);
        let nothing = || Data::inline("");

        let input = file("in").unwrap_or_else(nothing);
        let answer = file("ans").or_else(|| interactive.then(nothing));
        let name = format!("{}/{}", folder.name, case.stem);
        let mut test = Test::new(name, Input::Given(input.clone()), answer.clone());
        if let Some(made) = case.declared.as_ref().map(|declared| declared.made.clone()) {
            test = match file("in") {
                Some(_) => Test { reference: made.reference, ..test },
                None => Test { name: test.name, answer: test.answer, ..made },
            };
        }
        test.sample = test.name.starts_with("sample/");
        test.shown = match (file("in.statement"), file("ans.statement").or(file("out"))) {
            _ if !test.sample => None,
            _ if file("interaction").is_some() => file("interaction").map(Shown::Dialogue),
            // An interactor's input is its secret.
            (None, None) => interactive.then(|| Shown::Dialogue(nothing())),
            (None, _) if file("in").is_none() => None,
            (shown, output) => Some(Shown::Pair {
                input: shown.unwrap_or(input),
                output: output.or(answer).unwrap_or_else(nothing),
            }),
        };
        if interactive {
            test.interactor_args = Some(self.output_args(settings)?);
        } else {
            test.checker = Some(Arc::new(checker));
        }
        test.validators = Some(self.validators(settings)?.into());
        test.args = settings.words(&["args"])?;
        test.files = folder.file(&case.stem, "files");
        if let Some(files) = &test.files {
            files::walk(&self.package.root, files)?;
        }
        Ok(test)
    }

    fn output_args(&self, settings: &Inherited) -> Result<Vec<String>> {
        let mut args = self.package.metadata.get("validator_flags").words()?;
        if let Some(entry) = settings.get(OUTPUT_ARGS) {
            args.extend(if entry.is_map() { entry.get("flags") } else { entry }.words()?);
        }
        Ok(args)
    }

    fn checker(&self, settings: &Inherited) -> Result<Checker> {
        let args = self.output_args(settings)?;
        if let Some(program) = &self.output_validator {
            return Ok(Checker::Program(ProblemProgram { args, ..program.clone() }));
        }
        let shared = self.package.metadata.get("validator_flags");
        comparison(&shared.words()?).map_err(|message| flag_error(&shared, message))?;
        let entry = settings.get(OUTPUT_ARGS).unwrap_or(shared);
        Ok(Checker::Compare(comparison(&args).map_err(|message| flag_error(&entry, message))?))
    }

    /// Why the test's tolerance is a mistake, if it is. An absolute one of a few units may be meant.
    fn too_wide(&self, test: &Test, settings: &Inherited) -> Option<String> {
        let Checker::Compare(rules) = test.checker.as_deref()? else { return None };
        let absolute = rules.absolute.filter(|&tolerance| tolerance >= WIDEST_ABSOLUTE);
        let (message, help) =
            [rules.relative, absolute].into_iter().flatten().find_map(Comparison::too_wide)?;
        let entry = settings.get(OUTPUT_ARGS).filter(|it| it.words().is_ok_and(|it| it.len() > 1));
        let entry = entry.unwrap_or(self.package.metadata.get("validator_flags"));
        Some(entry.error(message).help(help).to_string())
    }

    fn validators(&self, settings: &Inherited) -> Result<Vec<ProblemProgram>> {
        let with_args = |(name, program): &(String, ProblemProgram)| {
            let file_name = program.source.file_name();
            let is_mine = |key: &str| key == name || key == file_name;
            let mut args = match settings.get(INPUT_ARGS) {
                None => Vec::new(),
                Some(entry) if !entry.is_map() => entry.words()?,
                Some(entry) if entry.get("name").text()?.is_some_and(|key| is_mine(&key)) => {
                    entry.get("flags").words()?
                }
                Some(entry) => entry.get(name).or(entry.get(&file_name)).words()?,
            };
            args.extend(settings.words(&["args"])?);
            // Checktestdata would take an argument for the file to check.
            if program.protocol == Protocol::Testlib {
                args.clear();
            }
            Ok(ProblemProgram { args, ..program.clone() })
        };
        self.input_validators.iter().map(with_args).collect()
    }
}

fn flag_error(entry: &Setting, message: String) -> anyhow::Error {
    let help = "the default validator takes case_sensitive, space_change_sensitive, and a number \
        after float_tolerance, float_absolute_tolerance or float_relative_tolerance";
    entry.error(message).help(help).into()
}

fn comparison(args: &[String]) -> Result<Comparison, String> {
    let mut comparison = Comparison::default();
    let mut args = args.iter();
    while let Some(flag) = args.next() {
        let mut tolerance = || match args.next().map(|number| number.parse::<f64>()) {
            Some(Ok(number)) if number >= 0.0 => Ok(Some(number)),
            _ => Err(format!("`{flag}` needs a tolerance after it")),
        };
        match flag.as_str() {
            "case_sensitive" => comparison.case_sensitive = true,
            "space_change_sensitive" => comparison.space_sensitive = true,
            "float_absolute_tolerance" => comparison.absolute = tolerance()?,
            "float_relative_tolerance" => comparison.relative = tolerance()?,
            "float_tolerance" => {
                comparison.absolute = tolerance()?;
                comparison.relative = comparison.absolute;
            }
            _ => return Err(format!("unknown flag `{flag}`")),
        }
    }
    Ok(comparison)
}
