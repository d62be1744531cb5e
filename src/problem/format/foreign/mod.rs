//! Other people's formats. Each has a reader that fills in a [`Problem`].

mod cms;
mod dmoj;
mod hydro;
mod kattis;
mod latex;
mod library_checker;
mod polygon;
mod table;
mod task;
mod terry;
mod tps;

use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use sprague_base::diagnostic::Document;
use sprague_base::files;
use sprague_base::text::decode;

use self::table::Setting;
use crate::{Data, Origin, Problem};

/// `None` means that the folder is not a package.
pub fn read(folder: &Path) -> Result<Option<Problem>> {
    let has = |name: &str| folder.join(name).symlink_metadata().is_ok();
    let (origin, read): (_, fn(&mut Problem) -> Result<()>) = match settings(folder) {
        // Hydro's exports have a `problem.yaml` of their own.
        Some((Origin::Hydro, _)) if !has("data") && !has("problem.xml") => {
            (Origin::Hydro, hydro::read)
        }
        _ if has("problem.yaml") => (Origin::Kattis, kattis::read),
        _ if has("problem.xml") => (Origin::Polygon, polygon::read),
        _ if has("domjudge-problem.ini") && has("data") => (Origin::Kattis, kattis::read),
        _ if has("info.toml") && has("gen") => (Origin::LibraryChecker, library_checker::read),
        Some((Origin::Cms, _)) => (Origin::Cms, cms::read),
        Some((Origin::Terry, _)) => (Origin::Terry, terry::read),
        Some((Origin::Tps, _)) => (Origin::Tps, tps::read),
        Some((Origin::Dmoj, _)) => (Origin::Dmoj, dmoj::read),
        _ => return Ok(None),
    };
    read_as(origin, folder, read).map(Some)
}

/// A Kattis package with only the tests that are on disk. `None` for any other folder.
pub(super) fn read_made_tests(folder: &Path) -> Result<Option<Problem>> {
    let read = || read_as(Origin::Kattis, folder, |problem| kattis::read_with(problem, false));
    folder.join("problem.yaml").exists().then(read).transpose()
}

/// The folder's name stands in for a name or a title that `read` does not find.
fn read_as(origin: Origin, folder: &Path, read: fn(&mut Problem) -> Result<()>) -> Result<Problem> {
    let name = file_name(&folder.canonicalize()?);
    let mut problem = Problem { name, origin, root: folder.to_owned(), ..Problem::default() };
    read(&mut problem)?;
    if problem.title.trim().is_empty() {
        problem.title = problem.name.clone();
    }
    Ok(problem)
}

/// The format and the settings file of another judge's task. Other tools use those files' names too.
fn settings(folder: &Path) -> Option<(Origin, &'static str)> {
    let first = |names: &[&'static str]| names.iter().copied().find(|it| folder.join(it).is_file());
    let has_any = |names: &[&str]| names.iter().any(|name| folder.join(name).exists());
    // The file may be broken, and then its reader should say how.
    let has_keys = |name: &&str, wanted: &str, unwanted: &str| {
        let text = prose(&folder.join(name)).unwrap_or_default();
        let own: Vec<_> = text.lines().filter_map(|line| line.split_once(':')).collect();
        // A key that any tool might use counts only with its value, as in `type=interactive`.
        let has = |entry: &str| {
            let (key, value) = entry.split_once('=').unwrap_or((entry, ""));
            own.iter().any(|own| own.0 == key && own.1.contains(value))
        };
        let has_one = |entries: &str| entries.split_whitespace().any(has);
        has_one(wanted) && !has_one(unwanted)
    };
    let terry = first(&[terry::SETTINGS]).filter(|name| {
        has_any(&["managers"]) && has_keys(name, "name max_score", "tests samples limits")
    });
    let cms = first(&cms::SETTINGS).filter(|name| {
        has_any(&["gen", "input", "sol"])
            && has_keys(name, "name nome_breve time_limit timeout n_input", "tests samples limits")
    });
    let tps = first(&["problem.json"]).filter(|_| has_any(&["subtasks.json", "solutions.json"]));
    let dmoj = first(&["init.yml"]).filter(|name| has_keys(name, "test_cases archive", ""));
    let hydro = first(&hydro::SETTINGS).filter(|name| {
        name.starts_with("testdata") && has_any(&["problem.yaml"])
            || has_keys(name, hydro::SIGNS, "tests samples limits title")
    });
    let all = [
        (Origin::Terry, terry),
        (Origin::Cms, cms),
        (Origin::Tps, tps),
        (Origin::Dmoj, dmoj),
        (Origin::Hydro, hydro),
    ];
    all.into_iter().find_map(|(origin, name)| Some((origin, name?)))
}

/// Whether `path` stands for the task in `folder`.
pub(super) fn is_settings(folder: &Path, path: &Path) -> bool {
    settings(folder).is_some_and(|(_, name)| path.ends_with(name))
}

/// For a task that may link to other parts of its repository: its files by their names, such that
/// a copy of them stands alone.
pub fn task_files(problem: &Problem) -> Result<Option<Vec<(PathBuf, Data)>>> {
    let copy = || task::Task::at(&problem.root)?.copy(problem.test_list.as_ref());
    matches!(problem.origin, Origin::Cms | Origin::Terry | Origin::Tps).then(copy).transpose()
}

/// The test's file that an entry names. With no name, it is empty.
fn given_file(entry: &Setting, folder: &Path) -> Result<Data> {
    match entry.text()?.as_deref() {
        None | Some("" | "/dev/null") => Ok(Data::inline("")),
        Some(_) => entry.file_in(folder).map(Data::Text),
    }
}

/// Whether `word` is `known`, or a slip for it.
fn is_like(word: &str, known: &str) -> bool {
    word.len() < 40 && distance(word, known) <= known.len() / 4
}

fn distance(word: &str, known: &str) -> usize {
    strsim::damerau_levenshtein(&word.to_lowercase().replace('-', "_"), known)
}

fn file_name(path: &Path) -> String {
    path.file_name().unwrap_or_default().to_string_lossy().into_owned()
}

/// A path within the package, if anything is there.
fn optional(root: &Path, path: impl AsRef<Path>) -> Result<Option<PathBuf>> {
    let present = root.join(&path).symlink_metadata().is_ok();
    present.then(|| files::inside(root, path.as_ref())).transpose()
}

/// Reads prose, where a stray byte is no reason to refuse the package.
fn prose(path: &Path) -> Result<String> {
    let mut bytes = Vec::new();
    File::open(path)
        .and_then(|file| file.take(Document::MAX_SIZE.0).read_to_end(&mut bytes))
        .with_context(|| format!("cannot read {}", path.display()))?;
    Ok(decode(&bytes).text.replace("\r\n", "\n").replace('\r', "\n"))
}
