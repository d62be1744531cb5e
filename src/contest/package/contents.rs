//! Which files belong to a problem.

use std::collections::{BTreeSet, HashSet};
use std::path::{Component, Path, PathBuf};

use anyhow::Result;
use sprague_base::files;
use sprague_judge::build::Sources;
use sprague_judge::language::Languages;
use sprague_problem::format::foreign;
use sprague_problem::statement::figures::{self, STATEMENT_FOLDERS};
use sprague_problem::statement::html::markdown;
use sprague_problem::{Checker, Data, Grader, Input, Origin, Problem, Source};

/// A file of a package.
pub struct Entry {
    /// From the problem's folder.
    pub name: PathBuf,
    pub data: Data,
}

/// In byte order, and without `secrets`.
pub fn list(problem: &Problem, languages: &Languages, secrets: &[PathBuf]) -> Result<Vec<Entry>> {
    let root = problem.root.as_path();
    let secrets: Vec<_> = secrets.iter().flat_map(|path| path.canonicalize()).collect();
    if let Some(mut files) = foreign::task_files(problem)? {
        let is_secret = |path: &Path| path.canonicalize().is_ok_and(|it| secrets.contains(&it));
        files.retain(|(_, data)| !data.path().is_some_and(is_secret));
        return Ok(files.into_iter().map(|(name, data)| Entry { name, data }).collect());
    }
    // A package has its folder to itself. A spec or loose tests may lie among anything.
    let named = match problem.spec.is_some() || problem.origin == Origin::Loose {
        true => named_files(problem, languages)?,
        false => None,
    };
    let own = named.map_or_else(|| files::walk(root, root), Ok)?;
    let mut paths: Vec<_> = own.into_iter().map(|path| (root, path)).collect();
    if let Some(shared) = &problem.shared
        && !shared.starts_with(root.canonicalize()?)
    {
        let above = shared.parent().unwrap_or(shared);
        paths.extend(files::walk(shared, shared)?.into_iter().map(|path| (above, path)));
    }
    let mut entries = Vec::new();
    for (base, path) in paths {
        if !secrets.contains(&path.canonicalize()?) {
            entries.push(Entry {
                name: path.strip_prefix(base)?.components().collect(),
                data: Data::Raw(path),
            });
        }
    }
    Ok(entries)
}

/// All that it takes to read, show and judge the problem. `None` if a name passes through `..`,
/// and so needs the folders on its way too.
fn named_files(problem: &Problem, languages: &Languages) -> Result<Option<Vec<PathBuf>>> {
    let root = &problem.root;
    let mut paths = downloads(root)?;
    paths.extend(problem.spec.iter().flat_map(|spec| spec.file_name()).map(|name| root.join(name)));
    let notes = problem.tests.iter().flat_map(|test| &test.note);
    for text in notes.chain([&problem.statement]) {
        markdown(text, |name| {
            paths.extend(figures::find(root, name));
            None
        });
    }
    for test in &problem.tests {
        let input = if let Input::Given(input) = &test.input { Some(input) } else { None };
        paths.extend(input.into_iter().chain(&test.answer).flat_map(|it| Some(it.path()?.into())));
    }
    paths.extend(problem.graders.iter().flat_map(Grader::paths).cloned());
    for source in programs(problem) {
        paths.extend(files_of(source, root, languages)?);
    }
    let mut names = BTreeSet::new();
    for path in &paths {
        let name: PathBuf = path.strip_prefix(root)?.components().collect();
        if name.components().any(|part| part == Component::ParentDir) {
            return Ok(None);
        }
        names.insert(name.into_os_string());
    }
    Ok(Some(names.iter().map(|name| root.join(name)).collect()))
}

fn programs(problem: &Problem) -> HashSet<&Source> {
    let mut sources = HashSet::from_iter(&problem.reference);
    let others = problem.validators.iter().chain(problem.mode.interactor());
    sources.extend(others.map(|program| &program.source));
    sources.extend(problem.game.iter().flat_map(sprague_problem::Game::programs));
    for test in &problem.tests {
        if let Input::Generated { generator, .. } = &test.input {
            sources.insert(generator);
        }
        if let Checker::Program(checker) = problem.checker_of(test) {
            sources.insert(&checker.source);
        }
    }
    sources
}

/// With the headers and modules that it brings in.
fn files_of(source: &Source, root: &Path, languages: &Languages) -> Result<Vec<PathBuf>> {
    if source.path.is_dir() {
        return files::walk(root, &source.path);
    }
    let mut paths = vec![source.path.clone()];
    // One that cannot be loaded is an error only where it has to run, which a validator never does.
    if let Ok(Sources { files, entry, .. }) = Sources::load(source, languages, |_| None) {
        let neighbours = files.keys().filter(|name| **name != entry);
        paths.extend(neighbours.map(|name| source.path.with_file_name(name)));
    }
    Ok(paths)
}

/// The attachments and the statements in PDF of the problem in `root`.
pub fn downloads(root: &Path) -> Result<Vec<PathBuf>> {
    let mut paths = files::children(root, &root.join("attachments"))?;
    for folder in STATEMENT_FOLDERS.map(|folder| root.join(folder)) {
        let entries = folder.read_dir().into_iter().flatten().flatten();
        let names = entries.flat_map(|entry| entry.file_name().into_string());
        let statements = names.filter(|it| it.starts_with("problem.") && it.ends_with(".pdf"));
        for name in BTreeSet::from_iter(statements) {
            paths.push(files::inside(root, &folder.strip_prefix(root)?.join(name))?);
        }
    }
    paths.retain(|path| path.is_file());
    Ok(paths)
}
