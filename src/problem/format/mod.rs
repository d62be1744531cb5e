//! One reader per problem format.

pub mod bundled;

pub mod foreign;
mod loose;
pub mod native;
pub mod script;

use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Context, Result, bail, ensure};
use sprague_base::diagnostic::nearest;
use sprague_base::{archive, files, private};

use crate::Problem;

/// The extensions of a problem that is one file under `problems/`.
const FILE_KINDS: [&str; 3] = ["yaml", "yml", "zip"];

/// `reference` is a path, else a name under `problems/`, else the name of a bundled problem.
pub fn load(reference: &Path) -> Result<Problem> {
    load_from(Path::new(""), reference)
}

/// As [`load`], with paths taken from `base`.
pub fn load_from(base: &Path, reference: &Path) -> Result<Problem> {
    let name = reference.to_string_lossy();
    if let Some(problem) = load_own(base, reference)? {
        return Ok(problem);
    }
    if let Some(problem) = bundled::load(&name)? {
        return Ok(problem);
    }
    if let Some(path) = places(base, reference).next() {
        bail!(
            "{} is not a problem: name a spec, a zip, or a folder with spec.yaml, problem.yaml, \
             problem.xml, task.yaml, another judge's settings, or tests such as 1.in and 1.ans{}",
            path.display(),
            some_files(&path)
        );
    }
    let here = std::path::absolute(Path::new(".").join(base))?;
    let mut above = here.ancestors().map(|folder| folder.join("problems").join(reference));
    if let Some(path) = above.find(|path| path.is_dir()) {
        let path = if path == here { Path::new(".") } else { &path };
        bail!("there is no problem `{name}` under this folder: did you mean `{}`?", path.display());
    }
    let local = local(base);
    let local = local.iter().filter_map(|path| path.file_name()?.to_str());
    match nearest(&name, local.chain(bundled::names().map(|name| name as &str))) {
        Some(near) => bail!("there is no problem `{name}`: did you mean `{near}`?"),
        None => bail!("there is no problem `{name}`: give a path, or a name from `sprague list`"),
    }
}

/// Names a few of a folder's files, none of which could be paired as a test.
fn some_files(folder: &Path) -> String {
    let files = files::walk(folder, folder).unwrap_or_default();
    let names: Vec<_> = files
        .iter()
        .take(4)
        .flat_map(|path| path.strip_prefix(folder))
        .map(Path::to_string_lossy)
        .collect();
    if folder.is_dir() && !names.is_empty() {
        format!(". It has {}", names.join(", "))
    } else {
        String::new()
    }
}

/// The problem that `reference` names on disk, if any.
pub fn load_own(base: &Path, reference: &Path) -> Result<Option<Problem>> {
    let problem = read_own(base, reference)?;
    match problem.as_ref().and_then(|problem| problem.refusals.first()) {
        Some(refusal) => bail!("{refusal}"),
        None => Ok(problem),
    }
}

fn read_own(base: &Path, reference: &Path) -> Result<Option<Problem>> {
    // A folder of solutions, or a built program, may well have the problem's name.
    places(base, reference).find_map(|path| read(&path).transpose()).transpose()
}

/// As [`load_from`], with no more refused than by [`load_stored`].
pub fn load_taken(base: &Path, reference: &Path) -> Result<Problem> {
    read_own(base, reference)?.map_or_else(|| load_from(base, reference), Ok)
}

/// A copy that a contest keeps. It was taken then, so it opens even if it would now be refused.
pub fn load_stored(path: &Path) -> Result<Problem> {
    read(path)?.with_context(|| format!("{} is not a problem", path.display()))
}

/// As [`load_stored`], for a copy that was taken for just the tests in its folder, with no regard to
/// `generators.yaml` or to another judge's settings. A contest keeps the tests that it began with.
pub fn load_stored_tests(folder: &Path) -> Result<Option<Problem>> {
    let problem = match foreign::read_made_tests(folder)? {
        None => loose::read(folder)?,
        package => package,
    };
    problem.iter().for_each(|it| private::hide_all([folder].into_iter().chain(it.private_paths())));
    Ok(problem)
}

/// The paths that `reference` may mean and that exist, the likeliest first.
fn places(base: &Path, reference: &Path) -> impl Iterator<Item = PathBuf> {
    let under_problems = base.join("problems").join(reference);
    let files =
        reference.file_name().map(|_| FILE_KINDS.map(|it| under_problems.with_added_extension(it)));
    let places = [base.join(reference), under_problems].into_iter();
    places.chain(files.into_iter().flatten()).filter(|path| path.exists())
}

/// What is under `problems/` that may be a problem.
pub fn local(base: &Path) -> Vec<PathBuf> {
    let entries = base.join("problems").read_dir().into_iter().flatten().flatten();
    let mut paths: Vec<PathBuf> = entries
        .filter(|entry| !entry.file_name().as_encoded_bytes().starts_with(b"."))
        .map(|entry| entry.path())
        .filter(|path| path.is_dir() || FILE_KINDS.contains(&&*extension(path)))
        .collect();
    paths.sort();
    paths
}

fn read(path: &Path) -> Result<Option<Problem>> {
    let folder = path.parent().filter(|folder| *folder != "").unwrap_or(Path::new("."));
    let problem = match &*extension(path) {
        _ if path.is_dir() => read_folder(path)?,
        _ if ["problem.yaml", "problem.xml", "info.toml"]
            .iter()
            .any(|name| path.ends_with(name)) =>
        {
            foreign::read(folder)?
        }
        _ if foreign::is_settings(folder, path) => foreign::read(folder)?,
        "yaml" | "yml" => Some(native::read(path)?),
        "zip" | "kpp" => {
            let archive::Unpacked { folder, root, .. } = archive::unpack(path)?;
            let name = path.file_stem().unwrap_or_default().to_string_lossy().into_owned();
            let (unpacked, archive) = (Some(Arc::new(folder)), Some(path.to_owned()));
            let problem = read_folder(&root).with_context(|| format!("in {}", path.display()))?;
            problem.map(|problem| Problem { name, spec: None, unpacked, archive, ..problem })
        }
        _ => None,
    };
    if let Some(problem) = &problem {
        ensure!(!problem.tests.is_empty(), "{} has no tests: add one", path.display());
        private::hide_all([path].into_iter().chain(problem.private_paths()));
    }
    Ok(problem)
}

fn read_folder(folder: &Path) -> Result<Option<Problem>> {
    let specs = ["spec.yaml", "spec.yml"].map(|name| folder.join(name));
    if let Some(spec) = specs.into_iter().find(|spec| spec.exists()) {
        return native::read(&spec).map(Some);
    }
    match foreign::read(folder)? {
        None => loose::read(folder),
        package => Ok(package),
    }
}

pub(crate) fn extension(path: &Path) -> String {
    path.extension().unwrap_or_default().to_string_lossy().to_lowercase()
}

/// The last part of a folder's path, also where that is written as `.`.
fn folder_name(folder: &Path) -> String {
    let folder = match folder.file_name() {
        Some(_) => folder.to_owned(),
        None => Path::new(".").join(folder).canonicalize().unwrap_or_default(),
    };
    folder.file_name().unwrap_or_default().to_string_lossy().into_owned()
}
