//! The problems that a class was set.

use std::path::{Path, PathBuf};

use anyhow::{Result, bail};

use super::class::{Class, Names, Search};
use crate::base::printable::printable_line;
use crate::base::terminal::style::warn;
use crate::contest::{Contest, ProblemSet};
use crate::judge::language::Languages;
use crate::problem::{Problem, format};

/// One problem, or those of a contest file.
pub struct Assignment {
    pub name: String,
    pub problems: Vec<Problem>,
    /// What students may call each problem.
    pub names: Vec<Names>,
}

impl Assignment {
    pub fn read(path: &Path) -> Result<Self> {
        let names = |problem: &Problem, label| Names {
            id: problem.name.clone(),
            title: problem.title.clone(),
            label,
            is_function: problem.mode.signature().is_some(),
        };
        if !Contest::is_at(path) {
            let problem = format::load(path)?;
            problem.warnings.iter().for_each(warn);
            let (name, names) = (problem.name.clone(), vec![names(&problem, None)]);
            return Ok(Self { name, names, problems: vec![problem] });
        }
        let set = ProblemSet::read(path)?;
        set.warnings.iter().for_each(warn);
        let mut assignment = Self { name: set.name, problems: Vec::new(), names: Vec::new() };
        for listed in set.problems {
            let problem = listed.load()?;
            problem.warnings.iter().for_each(warn);

            assignment.names.push(names(&problem, Some(listed.label)));
            assignment.problems.push(problem);
        }
        Ok(assignment)
    }

    /// Reads the class at `path`, without the teacher's `own` files that may lie in it.
    pub fn class(&self, path: &Path, own: &[&PathBuf], languages: &Languages) -> Result<Class> {
        let Self { problems, names, .. } = self;
        let own = own.iter().copied().chain(problems.iter().map(|problem| &problem.root));
        let excluded: Vec<PathBuf> = own.filter_map(|path| path.canonicalize().ok()).collect();
        let takes_answers = problems.iter().any(|problem| problem.mode.is_submit_answer());
        let is_source = |path: &Path| {
            let is_answer =
                ["txt", "out", "ans"].iter().any(|it| path.extension() == Some(it.as_ref()));
            languages.of_file(path).is_ok() || takes_answers && is_answer
        };
        let search =
            Search { problems: names, is_source: &is_source, excluded: &excluded, languages };
        let class = Class::read(path, &search)?;
        if class.students.is_empty() {
            let seen =
                class.skipped.iter().take(10).map(|it| format!("\n  {}: {}", it.file, it.reason));
            bail!(
                "{} holds no student's work: give it a source file or a folder for each student{}",
                path.display(),
                seen.collect::<String>()
            );
        }
        if let [only] = &class.students[..]
            && only.work.iter().any(|attempts| attempts.len() > 1)
        {
            warn(printable_line(&format!(
                "all the work was taken as attempts by one student, {}: if it is a class, name \
                 the folder that has a file or a folder for each student",
                only.name
            )));
        }
        Ok(class)
    }
}
