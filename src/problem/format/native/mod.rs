//! Reads `spec.yaml`.

mod entries;
mod game;
mod groups;
mod kinds;
mod rules;
mod spec;
mod unlisted;

use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::Result;
use spec::{Spec, Text};
use sprague_base::diagnostic::{Diagnostic, Document, nearest};
use sprague_base::verdict::{Score, Verdict};
use sprague_base::{files, yaml};
use sprague_grammar::Fault;

use super::folder_name;
use crate::signature::{Leeway, Signature, Type};
use crate::{
    Checker, Communication, Comparison, Expectation, JurySolution, LanguageList, Limits, Mode,
    NamedFiles, Origin, Problem, ProblemProgram, Protocol, Source,
};

/// The JSON Schema of a spec, for editors.
pub fn schema() -> String {
    let generator = schemars::generate::SchemaSettings::draft07().into_generator();
    format!("{:#}\n", generator.into_root_schema_for::<Spec>().as_value())
}

pub fn read(path: &Path) -> Result<Problem> {
    parse(Document::read(path)?)
}

/// As [`read`], for a text that need not be on the disk yet.
pub fn parse(document: Document) -> Result<Problem> {
    let path = &document.path.clone();
    let spec: Spec = yaml::parse(&document)?;
    yaml::refuse_mangled(&document, &["input", "output"])?;
    let root = path.parent().filter(|root| *root != "").unwrap_or(Path::new(".")).to_owned();
    let name = match path.file_stem().filter(|stem| *stem != "spec") {
        Some(stem) => stem.to_string_lossy().into_owned(),
        None => folder_name(&root),
    };
    let reader = Reader { document, root };
    let mut problem = Problem {
        title: spec.title.0.trim().to_owned(),
        statement: spec.statement.clone().map(|text| text.0).unwrap_or_default(),
        tags: spec.tags.iter().map(|tag| tag.0.trim().to_owned()).collect(),
        difficulty: spec.difficulty.map(|parsed| parsed.0),
        editorial: spec.editorial.clone().map(|text| text.0),
        root: reader.root.clone(),
        spec: Some(path.to_owned()),
        limits: limits(&spec),
        origin: Origin::Native,
        check_samples: true,
        name,
        ..Problem::default()
    };
    reader.programs(&spec, &mut problem)?;
    if let Some(Text(text)) = &spec.function {
        reader.function(text, &spec, &mut problem)?;
    }

    if let Some(io) = &spec.io {
        problem.mode = Mode::Batch(reader.named_files(io, &problem.mode)?);
    }
    reader.kind(&spec, &mut problem)?;
    reader.game(&spec, &mut problem)?;
    if let Some(Text(text)) = &spec.input {
        let grammar = problem.mode.grammar(text);
        let grammar = grammar.map_err(|fault| reader.fault(&["input"], text, &fault))?;
        problem.grammar = Some(Arc::new(grammar));
    }
    let mut groups = groups::Groups::read(&reader, &spec, problem.grammar.as_ref())?;
    problem.tests = entries::read(&reader, &spec, &problem, &mut groups)?;
    problem.scoring = groups.finish(&reader)?.with_objective(spec.objective);
    // Before the tests beside it are added, which a scored problem must list.
    if problem.scoring.is_pass_fail() && (spec.output_only || spec.objective.is_some()) {
        problem.score_by_mean_share();
    }
    unlisted::add(&reader.document.path, &mut problem)?;
    reader.languages(&spec, &mut problem)?;
    reader.rules(&spec, &mut problem)?;
    if spec.checker.is_none() && spec.function.is_none() {
        problem.checker = Checker::by_answers(&problem.tests);
    }
    if problem.scoring.is_pass_fail() && problem.gives_shares() {
        problem.score_by_mean_share();
    }
    solutions(path, &mut problem)?;
    reader.scores(&spec, &mut problem)?;
    Ok(problem)
}

fn limits(spec: &Spec) -> Limits {
    let (usual, Some(own)) = (Limits::default(), &spec.limits) else { return Limits::default() };
    Limits {
        time: own.time.map_or(usual.time, |time| time.0),
        memory: own.memory.map_or(usual.memory, |size| size.0),
        output: own.output.map_or(usual.output, |size| size.0),
        ..Limits::default()
    }
}

struct Reader {
    document: Document,
    root: PathBuf,
}

impl Reader {
    fn programs(&self, spec: &Spec, problem: &mut Problem) -> Result<()> {
        let problem_program = |key: &[&str], name: &str, protocol| {
            anyhow::Ok(ProblemProgram {
                source: self.program(key, name)?,
                protocol,
                args: Vec::new(),
            })
        };
        problem.reference = match &spec.reference {
            Some(Text(name)) => Some(self.program(&["reference"], name)?),
            None if self.root.join("reference.rs").exists() => {
                Some(self.program(&[], "reference.rs")?)
            }
            None => None,
        };
        if let Some(Text(name)) = &spec.validator {
            let args = spec.validator_args.iter().flatten().map(|arg| arg.0.clone()).collect();
            problem.validators.push(ProblemProgram {
                args,
                ..problem_program(&["validator"], name, Protocol::Testlib)?
            });
        } else if spec.validator_args.is_some() {
            return Err(self
                .error(&["validator_args"], "there is no validator to give these to")
                .help("add one, as in `validator: check_input.py`")
                .into());
        }
        match &spec.checker {
            None | Some(spec::Checker::Tokens) => {}
            Some(spec::Checker::Lines) => problem.checker = Checker::Lines,
            Some(spec::Checker::Exact) => problem.checker = Checker::Compare(Comparison::EXACT),
            Some(spec::Checker::UnorderedLevels(2..)) if spec.function.is_none() => {
                let error = self.error(&["checker"], "only a function's lists have levels");
                return Err(error
                    .help("for lines in any order, write `checker: unordered`")
                    .into());
            }
            Some(spec::Checker::Unordered | spec::Checker::UnorderedLevels(_)) => {
                problem.checker = Checker::UnorderedLines;
            }
            &Some(spec::Checker::Tolerance(error)) => {
                if let Some((message, help)) = Comparison::too_wide(error) {
                    let error = self.error(&["checker", "tolerance"], message).help(help);
                    problem.refusals.push(error.to_string());
                }
                let (absolute, relative) = (Some(error), Some(error));
                problem.checker =
                    Checker::Compare(Comparison { absolute, relative, ..Comparison::default() });
            }
            Some(spec::Checker::Prompts) => problem.checker = Checker::Prompts(Comparison::TOKENS),
            &Some(spec::Checker::Numbers(spec::Numbers { absolute, relative, prompts })) => {
                if let Some((message, help)) = relative.and_then(Comparison::too_wide) {
                    return Err(self.error(&["checker", "relative"], message).help(help).into());
                }
                let kind = if prompts == Some(true) { Checker::Prompts } else { Checker::Compare };
                problem.checker = kind(Comparison { absolute, relative, ..Comparison::TOKENS });
            }
            Some(spec::Checker::Program(name)) => {
                problem.checker = Checker::Program(problem_program(
                    &["checker", "program"],
                    name,
                    Protocol::Kattis,
                )?);
            }
            Some(spec::Checker::Testlib(name)) => {
                problem.checker = Checker::Program(problem_program(
                    &["checker", "testlib"],
                    name,
                    Protocol::Testlib,
                )?);
            }
            Some(spec::Checker::Manager(name)) => {
                problem.mode = Mode::Communication(Communication {
                    manager: problem_program(&["checker", "manager"], name, Protocol::Kattis)?,
                    copies: spec.copies.unwrap_or(1),
                    names_pipes: false,
                    prints_output: false,
                });
            }
            Some(spec::Checker::Interactor(name)) => {
                problem.mode = Mode::Interactive(problem_program(
                    &["checker", "interactor"],
                    name,
                    Protocol::Kattis,
                )?);
            }
        }
        Ok(())
    }

    fn languages(&self, spec: &Spec, problem: &mut Problem) -> Result<(), Diagnostic> {
        let Some(names) = &spec.languages else { return Ok(()) };
        if names.is_empty() {
            let error = self.error(&["languages"], "this problem allows no language");
            return Err(
                error.help("list some, as in `languages: [c, python]`, or leave the key out")
            );
        }
        let names = names.iter().map(|name| name.0.clone()).collect();
        problem.languages.push(LanguageList::at(&self.document, &["languages"], names));
        Ok(())
    }

    fn scores(&self, spec: &Spec, problem: &mut Problem) -> Result<(), Diagnostic> {
        // A spec that is read apart from its solutions, as on a worker, has none to check.
        for (name, &points) in
            spec.scores.iter().filter(|_| !problem.solutions.is_empty()).collect::<Vec<_>>()
        {
            let names = || problem.solutions.iter().map(|solution| solution.name.as_str());
            let help = nearest(name, names())
                .map_or("name it with its folder, as in wrong_answer/small.py".into(), |near| {
                    format!("did you mean `{near}`?")
                });
            let solution = problem.solutions.iter_mut().find(|solution| solution.name == *name);
            let solution = solution.ok_or_else(|| {
                self.error(&["scores", name], format!("there is no solution `{name}`")).help(help)
            })?;
            if let Expectation::Verdict(verdict) = solution.expected {
                solution.expected = Expectation::Scored(verdict, Score::new(points));
            }
        }
        Ok(())
    }

    fn function(&self, text: &str, spec: &Spec, problem: &mut Problem) -> Result<(), Diagnostic> {
        let samples = spec.samples.iter().flatten().map(|it| (Some(&it.input), &it.output));
        let tests = spec.tests.iter().flatten().map(|it| (it.input.as_ref(), &it.output));
        let examples = samples.chain(tests).filter_map(|(input, output)| {
            Some((&*input?.0, output.as_ref().map_or("", |it| &it.0)))
        });
        let signature = Signature::read(text, &Vec::from_iter(examples));
        let signature = signature.map_err(|fault| self.error(&["function"], fault))?;
        let (tolerance, unordered) = match spec.checker {
            Some(spec::Checker::Interactor(_) | spec::Checker::Manager(_)) => {
                let error = self.error(&["checker"], "a function cannot talk to an interactor");
                return Err(error.help("remove `function` or the interactor"));
            }
            Some(spec::Checker::Lines) => {
                let error = self.error(&["checker"], "a function returns a value, not lines");
                return Err(error.help("remove `checker`"));
            }
            Some(spec::Checker::Prompts | spec::Checker::Numbers(_)) => {
                let error = self.error(
                    &["checker"],
                    "this checker is for text, and a function returns a value",
                );
                return Err(error.help("remove `checker`, or write `checker: {tolerance: 1e-6}`"));
            }
            Some(spec::Checker::Tolerance(error)) => (Some(error), 0),
            Some(spec::Checker::Exact) => (Some(0.0), 0),
            Some(spec::Checker::Unordered) => (None, 1),
            Some(spec::Checker::UnorderedLevels(levels)) => (None, levels),
            _ => (None, 0),
        };
        let levels = signature.answer_types().map(Type::levels).max().unwrap_or(0);
        if unordered > levels {
            let (message, help) = match levels {
                0 => ("the answer is not a list, so it has no order", "remove `checker`".into()),
                _ => ("the answer's lists do not nest this deep", format!("use at most {levels}")),
            };
            return Err(self.error(&["checker"], message).help(help));
        }
        if !matches!(problem.checker, Checker::Program(_)) {
            problem.checker = Checker::Value(signature.clone(), Leeway { tolerance, unordered });
        }
        problem.mode = Mode::Function(signature);
        Ok(())
    }

    fn named_files(&self, io: &spec::Io, mode: &Mode) -> Result<NamedFiles, Diagnostic> {
        if !matches!(mode, Mode::Batch(_)) {
            return Err(self
                .error(&["io"], "a function or an interactive solution uses no files")
                .help("remove `io`"));
        }
        let file = |key, name: &Option<Text>| match name {
            Some(Text(name)) if !NamedFiles::is_plain(name) => Err(self
                .error(&["io", key], "this is not the name of a file")
                .help("leave out any folder, as in sum.in")),
            _ => Ok(name.clone().map(|name| name.0)),
        };
        let files =
            NamedFiles { input: file("input", &io.input)?, output: file("output", &io.output)? };
        if files.input == files.output {
            return Err(self
                .error(&["io"], "the input and the output need a name each")
                .help("write it as in {input: sum.in, output: sum.out}"));
        }
        Ok(files)
    }

    fn program(&self, key: &[&str], name: &str) -> Result<Source, Diagnostic> {
        if !self.root.join(name).exists() || name.is_empty() {
            let entries = self.root.read_dir().into_iter().flatten().flatten();
            let names: Vec<String> =
                entries.filter_map(|entry| entry.file_name().into_string().ok()).collect();
            let help = match nearest(name, names.iter().map(String::as_str)) {
                Some(near) => format!("did you mean `{near}`?"),
                None => "paths start from the folder of the spec".to_owned(),
            };
            return Err(self.error(key, format!("there is no file `{name}`")).help(help));
        }
        let path = files::inside(&self.root, Path::new(name));
        path.map(Source::problem_program).map_err(|error| self.error(key, format!("{error:#}")))
    }

    fn error(&self, key: &[&str], message: impl Into<String>) -> Diagnostic {
        yaml::error_at(&self.document, key, message)
    }

    /// Places a fault in the scalar `text` at its own line and column of the spec.
    fn fault(&self, key: &[&str], text: &str, fault: &Fault) -> Diagnostic {
        let (line, column) = yaml::locate(&self.document, key);
        let line_of = |line: usize| self.document.text.lines().nth(line - 1).unwrap_or_default();
        let block = line_of(line).chars().nth(column - 1) == Some('|');
        let (own, from) = if block { (line + fault.line, 0) } else { (line, column - 1) };
        let wanted = text.lines().nth(fault.line.saturating_sub(1)).unwrap_or_default();
        let rest: String = line_of(own).chars().skip(from).collect();
        match rest.find(wanted).filter(|_| !wanted.is_empty()) {
            Some(at) => {
                let column = from + rest[..at].chars().count() + fault.column;
                self.document.error_at(own, column, &fault.message)
            }
            None => self.document.error_at(line, column, &fault.message),
        }
    }
}

/// Those of `X/problems/<name>` are in `X/solutions/<name>`.
fn solutions(spec: &Path, problem: &mut Problem) -> Result<()> {
    let spec = spec.canonicalize()?;
    let Some(problems) = spec.ancestors().take(3).find(|folder| folder.ends_with("problems"))
    else {
        return Ok(());
    };
    let home = problems.with_file_name("solutions").join(&problem.name);
    let here = std::env::current_dir().unwrap_or_default();
    let home = home.strip_prefix(here).unwrap_or(&home);
    let entries = |folder: &Path| {
        let found = folder.read_dir().into_iter().flatten().flatten();
        let shown = found.filter(|entry| {
            !entry.file_name().as_encoded_bytes().starts_with(b".")
                && entry.file_name() != "__pycache__"
        });
        super::loose::naturally(shown.map(|entry| entry.path()).collect())
    };
    for folder in entries(home).into_iter().filter(|folder| folder.is_dir()) {
        let kind = folder_name(&folder);
        let Some(verdict) = Verdict::of_folder(&kind) else {
            problem.unfiled.push(folder);
            continue;
        };
        for path in entries(&folder) {
            let source = Source::solution(path);
            let name = format!("{kind}/{}", source.file_name());
            problem.solutions.push(JurySolution {
                name,
                source,
                expected: Expectation::Verdict(verdict),
            });
        }
    }
    Ok(())
}
