//! Kattis (ICPC) problem packages: the legacy format, 2025-09, and the drafts between them.

mod cases;
mod data;
mod declared;
mod generators;
mod keys;
mod metadata;
mod programs;
mod scoring;
mod statement;
mod submissions;

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Result, ensure};
use sprague_base::diagnostic::Document;
use sprague_base::files;

use self::metadata::{Domjudge, Kind};
use super::optional;
use super::table::Table;
use crate::{Included, Mode, Problem};

/// Folders that a package may have, and that judging does without.
const UNUSED: [&str; 5] = [
    "answer_validators",
    "data/invalid_answer",
    "input_visualizer",
    "output_visualizer",
    "static_validator",
];

struct Package {
    root: PathBuf,
    metadata: Table,
    kind: Kind,
    constants: Arc<BTreeMap<String, String>>,
}

pub fn read(problem: &mut Problem) -> Result<()> {
    read_with(problem, true)
}

/// Without `declared_tests`, it has only those that are on disk.
pub fn read_with(problem: &mut Problem, declared_tests: bool) -> Result<()> {
    let root = problem.root.clone();
    let table = Table::parse(match optional(&root, "problem.yaml")? {
        Some(path) => Document::read(&path)?,
        None => Document::new(root.join("problem.yaml"), ""),
    })?;
    let (mut kind, constants) = (Kind::read(&table)?, Arc::new(metadata::constants(&table)?));
    let domjudge = Domjudge::read(&root, kind)?;
    kind.custom |= domjudge.custom;
    keys::check(&table.top(), keys::PROBLEM, problem)?;
    keys::check(&table.get("limits"), keys::LIMITS, problem)?;
    problem.languages.extend(metadata::languages(&table)?.filter(|_| !kind.submit_answer));
    // Kattis runs Python on PyPy, and juries set their limits to suit.
    problem.preferred_languages = &[("python", "pypy")];
    problem.limits = metadata::limits(&table, kind, &domjudge)?;
    problem.title = metadata::title(table.get("name"))?.or(domjudge.name).unwrap_or_default();
    if kind.submit_answer {
        problem.mode = Mode::SubmitAnswer;
    } else if kind.multi_pass {
        let passes = table.get("limits").get("validation_passes").positive()?;
        let max_passes = passes.map_or(2, |passes| passes as u32);
        problem.mode = Mode::MultiPass { max_passes, interactor: None };
    }
    for folder in UNUSED.into_iter().filter(|folder| root.join(folder).is_dir()) {
        problem.warnings.push(format!("{folder}/ is not supported, and is not used"));
    }

    let package = Package { root, metadata: table, kind, constants };
    let data::Folders { data, self_tests } = data::read(&package, problem, declared_tests)?;
    if let Err(error) = generators::check(&package, &data) {
        ensure!(!data.tests().is_empty(), error);
        // The other faults may well follow from this one.
        problem.refusals.insert(0, format!("{error:#}"));
    }
    ensure!(
        !data.tests().is_empty(),
        "{} has no tests: put each as NAME.in and NAME.ans in data/secret/",
        package.root.display()
    );
    cases::read(&package, &data, &self_tests, problem)?;
    let writing = package.metadata.get("allow_file_writing");
    if writing.text()?.as_deref() == Some("true") && problem.tests.iter().any(|t| t.files.is_some())
    {
        let error = writing.error("solutions that change a test's own files are not supported");
        let help = "remove this key if they only write new files, which they always may here";
        problem.refusals.push(error.help(help).to_string());
    }
    problem.scoring = scoring::read(&package, &data, problem)?;
    problem.included = Included {
        folders: programs::included(&package)?,
        substitutions: package.constants.clone(),
    };
    submissions::read(&package, problem)?;
    statement::read(&package, &data, problem);
    Ok(())
}

impl Package {
    /// The path from the package's folder, for messages.
    fn relative<'a>(&self, path: &'a Path) -> &'a Path {
        path.strip_prefix(&self.root).unwrap_or(path)
    }

    fn optional(&self, path: impl AsRef<Path>) -> Result<Option<PathBuf>> {
        optional(&self.root, path)
    }

    /// What is in one of its folders. The format has us ignore names that start with a dash.
    fn children(&self, folder: &Path) -> Result<Vec<PathBuf>> {
        let mut children = files::children(&self.root, folder)?;
        children.retain(|path| !super::file_name(path).starts_with('-'));
        Ok(children)
    }

    fn substitute(&self, text: &str) -> String {
        self.constants.iter().fold(text.into(), |text, (name, value)| text.replace(name, value))
    }

    fn table(&self, path: &Path) -> Result<Table> {
        let document = Document::read(path)?;
        Table::parse(Document { text: self.substitute(&document.text), ..document })
    }
}
