//! Polygon (Codeforces) packages, standard and full.

mod cases;
mod programs;
mod scoring;
mod statement;
mod xml;

use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Result, bail};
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
    if package.xml.assets.scorer.is_some() {
        bail!(package.error("<scorer", "scorers are not supported in Polygon packages"));
    }
    package.limits(problem)?;

    let xml = &package.xml;
    if let Some(name) = &xml.short_name {
        problem.name = name.clone();
    }
    if let Some(checker) = &xml.assets.checker {
        problem.checker = Checker::Program(programs::testlib(&package, checker)?);
    }
    problem.mode = package.mode()?;
    problem.graders = programs::graders(&package)?;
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

    fn mode(&self) -> Result<Mode> {
        let xml::Package { judging, assets, .. } = &self.xml;
        let runs = judging.run_count.unwrap_or(1);
        let Some(program) = &assets.interactor else {
            if runs > 1 {
                let message =
                    "problems that run a solution twice with no interactor are not supported";
                bail!(self.error("run-count", message));
            }
            return Ok(Mode::Batch(NamedFiles {
                input: self.file_name(&judging.input_file)?,
                output: self.file_name(&judging.output_file)?,
            }));
        };
        let interactor = programs::testlib(self, program)?;
        match (runs, &program.runs.items.iter().map(|run| run.number).collect::<Vec<_>>()[..]) {
            (0 | 1, _) => Ok(Mode::Interactive(interactor)),
            (2, with @ ([] | [1] | [1, 2])) => {
                Ok(Mode::RunTwice { interactor, is_second_interactive: with.contains(&2) })
            }
            _ => {
                let error = self.error("run-count", "these runs are not supported");
                bail!(error.help(
                    "a solution may run twice, with an interactor in its first run or in both"
                ))
            }
        }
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
