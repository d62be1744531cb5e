//! The keys of a spec that make an olympiad's kinds of task, and which of them go together.

use std::path::PathBuf;

use sprague_base::diagnostic::Diagnostic;

use super::Reader;
use super::spec::{Checker, Spec, Text};
use crate::{Communication, Grader, Mode, Problem};

impl Reader {
    /// After the problem's programs have been read.
    pub(super) fn kind(&self, spec: &Spec, problem: &mut Problem) -> Result<(), Diagnostic> {
        self.refuse_clashes(spec)?;
        if let Some(max_passes) = spec.passes {
            let interactor = problem.mode.interactor().cloned();
            problem.mode = Mode::MultiPass { max_passes, interactor };
        } else if spec.output_only {
            problem.mode = Mode::SubmitAnswer;
        }
        problem.scoring = std::mem::take(&mut problem.scoring).with_objective(spec.objective);
        problem.graders = self.graders(spec)?;
        Ok(())
    }

    fn refuse_clashes(&self, spec: &Spec) -> Result<(), Diagnostic> {
        let has_manager = matches!(spec.checker, Some(Checker::Manager(_)));
        let talks = has_manager || matches!(spec.checker, Some(Checker::Interactor(_)));
        let leaves_files = talks || matches!(spec.checker, Some(Checker::Program(_)));
        let (has_grader, has_passes) = (!spec.grader.is_empty(), spec.passes.is_some());
        let runs_code = [
            ("`function`", spec.function.is_some()),
            ("`io`", spec.io.is_some()),
            ("`passes`", has_passes),
            ("`grader`", has_grader),
            ("`languages`", spec.languages.is_some()),
            ("an interactor or a manager", talks),
        ];
        let clashes = [
            ("output_only", spec.output_only, &runs_code[..]),
            ("grader", has_grader, &runs_code[..1]),
            ("passes", has_passes, &runs_code[..2]),
            ("passes", has_passes, &[("a manager", has_manager)]),
            ("passes", has_passes, &[("`objective`", spec.objective.is_some())]),
        ];
        for (key, is_given, others) in clashes {
            if let Some((other, _)) = others.iter().find(|(_, is_too)| is_given && *is_too) {
                let error = self.error(&[key], format!("`{key}` does not go with {other}"));
                return Err(error.help("remove one of the two"));
            }
        }
        let most = Communication::MOST_COPIES;
        let (key, message, help) = if spec.copies.is_some() && !has_manager {
            (
                "copies",
                "only a manager talks with copies",
                "add `checker: {manager: manage.py}`".into(),
            )
        } else if spec.copies.is_some_and(|copies| !(1..=most).contains(&copies)) {
            ("copies", "the number of copies is out of range", format!("use 1 to {most}"))
        } else if spec.passes.is_some_and(|passes| passes < 2) {
            ("passes", "this is not several passes", "use 2 or more, or leave the key out".into())
        } else if has_passes && !leaves_files {
            let help = "add `checker: {program: check.py}`, which writes it in nextpass.in";
            ("passes", "nothing makes the next pass's input", help.into())
        } else if spec.objective.is_some() && !leaves_files {
            let help = "add `checker: {program: check.py}`, which writes that in score.txt";
            ("objective", "nothing tells an output's cost or value", help.into())
        } else {
            return Ok(());
        };
        Err(self.error(&[key], message).help(help))
    }

    fn graders(&self, spec: &Spec) -> Result<Vec<Grader>, Diagnostic> {
        let stubs = spec.stub.keys().map(|language| ("stub", language));
        let samples = spec.sample_grader.keys().map(|language| ("sample_grader", language));
        if let Some((key, language)) =
            stubs.chain(samples).find(|(_, language)| !spec.grader.contains_key(*language))
        {
            let error =
                self.error(&[key, language], format!("there is no grader for `{language}`"));
            return Err(error.help("list its files under `grader`, by the same name"));
        }
        let grader = |(language, names): (&String, &Vec<Text>)| {
            let files = |key, names: &[Text]| -> Result<Vec<PathBuf>, Diagnostic> {
                names.iter().map(|name| self.file(&[key, language], name)).collect()
            };
            if names.is_empty() {
                let error = self.error(&["grader", language], "this grader has no files");
                return Err(error.help("list them, as in [grader.cpp, task.h]"));
            }
            let sample = spec.sample_grader.get(language).map_or(&[][..], Vec::as_slice);
            Ok(Grader {
                shares_all_headers: false,
                language: language.clone(),
                files: files("grader", names)?,
                module: None,
                stub: files("stub", spec.stub.get(language).cloned().as_slice())?.pop(),
                sample: files("sample_grader", sample)?,
            })
        };
        spec.grader.iter().map(grader).collect()
    }

    fn file(&self, key: &[&str], Text(name): &Text) -> Result<PathBuf, Diagnostic> {
        let path = self.program(key, name)?.path;
        if path.is_dir() {
            return Err(self.error(key, format!("`{name}` is a folder")).help("list its files"));
        }
        Ok(path)
    }
}
