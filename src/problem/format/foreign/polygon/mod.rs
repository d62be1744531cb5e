//! Polygon (Codeforces) packages, standard and full.

mod cases;
mod programs;
mod scoring;
mod statement;
mod xml;

use std::path::PathBuf;
use std::time::Duration;

use anyhow::Result;
use sprague_base::diagnostic::{Diagnostic, Document};
use sprague_base::files;
use sprague_base::units::Size;

use crate::{Checker, Mode, NamedFiles, Problem};

struct Package {
    root: PathBuf,
    document: Document,
    xml: xml::Package,
}

pub fn read(problem: &mut Problem) -> Result<()> {
    let root = problem.root.clone();
    let document = Document::read(&files::inside(&root, "problem.xml".as_ref())?)?;
    let mut xml = xml::parse(&document)?;
    xml.judging.testsets.sort_by_key(|testset| testset.name != "tests");
    let package = Package { root, document, xml };
    package.refuse_the_unsupported()?;
    package.limits(problem)?;

    let xml = &package.xml;
    if let Some(name) = &xml.short_name {
        problem.name = name.clone();
    }
    let named_files = NamedFiles {
        input: package.file_name(&xml.judging.input_file)?,
        output: package.file_name(&xml.judging.output_file)?,
    };
    if let Some(checker) = &xml.assets.checker {
        problem.checker = Checker::Program(programs::testlib(&package, checker)?);
    }
    problem.mode = match &xml.assets.interactor {
        Some(interactor) => Mode::Interactive(programs::testlib(&package, interactor)?),
        None => Mode::Batch(named_files),
    };
    for validator in xml.assets.validator.iter().chain(&xml.assets.validators.items) {
        match programs::testlib(&package, validator) {
            Ok(validator) => problem.validators.push(validator),
            Err(error) => problem.warnings.push(format!("a validator is not used: {error:#}")),
        }
    }
    let listed = cases::read(&package, problem)?;
    problem.scoring = scoring::read(&package, &listed);
    programs::solutions(&package, &listed, problem);
    if let Err(error) = statement::read(&package, problem) {
        problem.warnings.push(format!("the statement is not shown: {error:#}"));
    }
    Ok(())
}

impl Package {
    /// An error at the first place where `problem.xml` has some text.
    fn error(&self, text: &str, message: impl Into<String>) -> Diagnostic {
        self.document.error_at_offset(self.document.text.find(text).unwrap_or(0), message)
    }

    /// The name of a file in a program's working directory. `None` means a standard stream.
    fn file_name(&self, name: &str) -> Result<Option<String>, Diagnostic> {
        match name {
            "" | "stdin" | "stdout" => Ok(None),
            _ if NamedFiles::is_plain(name) => Ok(Some(name.into())),
            _ => {
                let error = self.error(name, "this is not the name of a file");
                Err(error.help("leave out any folder, as in input.txt"))
            }
        }
    }

    /// Judging without these would give wrong verdicts.
    fn refuse_the_unsupported(&self) -> Result<(), Diagnostic> {
        let xml::Package { judging, assets, files, .. } = &self.xml;
        let for_solutions =
            |file: &xml::File| file.assets.items.iter().any(|a| a.name == "solution");
        let (text, what) = if judging.run_count.is_some_and(|count| count > 1) {
            ("run-count", "problems that run a solution twice")
        } else if assets.scorer.is_some() {
            ("<scorer", "scorers")
        } else if files.resources.items.iter().any(for_solutions) {
            ("name=\"solution\"", "graders that are built into solutions")
        } else {
            return Ok(());
        };
        Err(self.error(text, format!("{what} are not supported in Polygon packages")))
    }

    fn limits(&self, problem: &mut Problem) -> Result<(), Diagnostic> {
        let limits = |testset: &xml::Testset| (testset.time_limit, testset.memory_limit);
        let [main, others @ ..] = &self.xml.judging.testsets[..] else { return Ok(()) };
        if main.time_limit == 0 || main.memory_limit == 0 {
            let error = self.error("-limit>0", "a limit cannot be zero");
            return Err(error.help("give the time in milliseconds and the memory in bytes"));
        }
        problem.limits.time = Duration::from_millis(main.time_limit.into());
        problem.limits.memory = Size(main.memory_limit).min(Size::mib(1 << 20));
        for other in others.iter().filter(|other| limits(other) != limits(main)) {
            let (own, main) = (&other.name, &main.name);
            let message =
                format!("the test set `{own}` has limits of its own, which is not supported");
            let error = self.error(&format!("name=\"{own}\""), message);
            let help = format!("give it the limits of `{main}`, or remove it");
            problem.refusals.push(error.help(help).to_string());
        }
        Ok(())
    }
}
