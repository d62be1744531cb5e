//! Finds the problem that a short name means, or that a solution's file is for.
//!
//! A name that fits several problems is an error, never a choice among them.

mod names;
pub mod own_tests;
pub mod started;

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use futures_util::future::LocalBoxFuture;
use sprague_base::terminal::style::warn;
use sprague_judge::language::Languages;
use sprague_problem::Problem;
use sprague_problem::format::{self, bundled};

use crate::practice::{Practice, PracticeHistory};
use crate::{Contest, ContestProblem};

/// Names that say nothing of the problem, so their folder's does.
const PLAIN_STEMS: [&str; 4] = ["main", "sol", "solution", "solve"];

/// A problem, and the way to it.
pub struct Found {
    pub problem: Problem,
    pub address: Address,
}

impl Found {
    pub fn is_bundled(&self) -> bool {
        matches!(&self.address, Address::Reference(name) if is_bundled(&name.to_string_lossy()) && self.problem.spec.is_none())
    }
}

/// What reads a problem again.
#[derive(Clone)]
pub enum Address {
    /// A path, a name under `problems/`, or a bundled name.
    Reference(PathBuf),
    /// As it is on disk now, with the practice's limits.
    Practice(Box<ContestProblem>),
}

impl Address {
    pub fn load(&self) -> Result<Problem> {
        match self {
            Self::Reference(reference) => format::load(reference),
            Self::Practice(listed) => listed.load().with_context(|| {
                format!(
                    "cannot read the practice's problem {}; `show` and `submit` use their own copy",
                    listed.label
                )
            }),
        }
    }

    /// What names it in a command that is run here.
    pub fn argument(&self) -> String {
        match self {
            Self::Reference(path) => {
                let short = path.strip_prefix("problems").ok().filter(|name| !name.exists());
                short.unwrap_or(path).to_string_lossy().into_owned()
            }
            Self::Practice(listed) => listed.label.clone(),
        }
    }

    fn found(self) -> Result<Found> {
        Ok(Found { problem: self.load()?, address: self })
    }
}

/// `name` is a path, a name under `problems/` or a bundled name. Else it is in the running practice,
/// starts a name under `problems/`, or is in the latest practice.
pub fn problem_named(name: &Path) -> LocalBoxFuture<'_, Result<Found>> {
    Box::pin(async move {
        let (address, text) = (Address::Reference(name.into()), name.to_string_lossy());
        if let Some(problem) = format::load_own(Path::new(""), name)? {
            return Ok(Found { problem, address });
        }
        if name.components().count() != 1 || is_bundled(&text) {
            return address.found();
        }
        let practice = latest_practice().await;
        let listed = practice.as_ref().and_then(|it| in_practice(it, &text));
        let is_running = practice.is_some_and(|it| it.time_left().is_some());
        let local = names::fitting(&text, format::local(Path::new("")));
        match (listed, &local[..]) {
            (Some(listed), _) if is_running || local.is_empty() => listed.found(),
            (_, []) => address.found(),
            (_, [only]) => Address::Reference(only.clone()).found(),
            _ => bail!("`{text}` starts the names of {}: write more of it", list(&local, None)),
        }
    })
}

/// For a command that reads problems and contests itself: `name`, or the path that it is short for.
pub async fn expand(name: &Path) -> Result<PathBuf> {
    if name.exists() || name.components().count() != 1 || Contest::is_at(name) {
        return Ok(name.into());
    }
    Ok(match problem_named(name).await? {
        Found { address: Address::Reference(reference), .. } => reference,
        Found { address: Address::Practice(listed), problem } => {
            let is_bundled =
                problem.spec.is_none() && is_bundled(&listed.reference.to_string_lossy());
            if is_bundled { listed.reference } else { problem.path().into() }
        }
    })
}

/// The problem that `import` started the file for, or that its name or its folder tells.
pub fn problem_for(solution: &Path) -> LocalBoxFuture<'_, Result<Option<Found>>> {
    Box::pin(async move { told_by(solution, running_practice().await.as_ref()) })
}

/// Of the source files here that tell a problem, or that tell `wanted`, the one that was saved last.
pub fn newest_solution(
    wanted: Option<&Problem>,
) -> LocalBoxFuture<'_, Result<Option<(PathBuf, Found)>>> {
    Box::pin(async move {
        let (languages, practice) = (Languages::load()?, running_practice().await);
        let mut files = Vec::new();
        for entry in Path::new(".").read_dir().context("cannot read this folder")?.flatten() {
            let name = PathBuf::from(entry.file_name());
            if name.is_file()
                && !name.to_string_lossy().starts_with('.')
                && languages.of_file(&name).is_ok()
            {
                files.push((std::cmp::Reverse(name.metadata()?.modified()?), name));
            }
        }
        files.sort();
        for (_, file) in files {
            match (told_by(&file, practice.as_ref()), wanted) {
                (Ok(Some(found)), _) if wanted.is_none_or(|it| is_same(it, &found.problem)) => {
                    return Ok(Some((file, found)));
                }
                (Err(error), None) => return Err(error),
                _ => {}
            }
        }
        Ok(None)
    })
}

fn told_by(solution: &Path, practice: Option<&Practice>) -> Result<Option<Found>> {
    let whole = std::path::absolute(solution)?;
    let folder = whole.parent().unwrap_or(&whole);
    let folder = &folder.canonicalize().unwrap_or(folder.into());
    let here = std::env::current_dir().unwrap_or_default();
    let at = |path: &Path| {
        let path = path.strip_prefix(&here).unwrap_or(path);
        if path == "" { ".".into() } else { path.to_owned() }
    };
    let stem = solution.file_stem().unwrap_or_default().to_string_lossy();
    let is_plain = PLAIN_STEMS.contains(&&*stem.to_lowercase());
    // `oj download` leaves `test/sample-1.in`.
    let is_in_problem =
        folder.join("test/sample-1.in").exists() || is_plain && folder.join("spec.yaml").exists();
    if let Some(path) = started::problem_of(solution).or(is_in_problem.then(|| folder.clone())) {
        return Address::Reference(at(&path)).found().map(Some);
    }

    // `solutions/<problem>/accepted/dp.py` is for that problem, whatever else `dp` names.
    let filed =
        folder.parent().filter(|it| it.parent().is_some_and(|it| it.ends_with("solutions")));
    let filed = filed.filter(|_| folder.file_name().is_some_and(names::is_of_a_verdict));
    let name = match filed.or(is_plain.then_some(&**folder)).and_then(Path::file_name) {
        Some(name) => name.to_string_lossy(),
        None => stem,
    };
    let nearest = folder.ancestors().find(|above| above.join("problems").is_dir());
    let mut fits =
        nearest.into_iter().chain([&*here]).map(|base| names::fitting(&name, format::local(base)));
    let local: Vec<PathBuf> =
        fits.find(|it| !it.is_empty()).unwrap_or_default().iter().map(|it| at(it)).collect();
    let listed = practice.and_then(|it| in_practice(it, &name)).map(Address::found).transpose()?;
    let is_listed = |found: &Found| {
        let is_it =
            |path: &PathBuf| format::load(path).is_ok_and(|it| is_same(&it, &found.problem));
        local.is_empty() || local.iter().any(is_it)
    };
    match (listed, &local[..]) {
        (Some(found), _) if is_listed(&found) => Ok(Some(found)),
        (None, [only]) => Address::Reference(only.clone()).found().map(Some),
        (None, []) if is_bundled(&name) => {
            let problem = bundled::load(&name)?;
            let address = Address::Reference((&*name).into());
            Ok(problem.map(|problem| Found { problem, address }))
        }
        (None, []) => Ok(None),
        (listed, _) => bail!(
            "{} may be for {}: name the problem before it",
            solution.display(),
            list(&local, listed.as_ref())
        ),
    }
}

/// A history that cannot be read must not stop all judging.
async fn latest_practice() -> Option<Practice> {
    let read = async {
        let Some(history) = PracticeHistory::existing().await? else { return anyhow::Ok(None) };
        let practice = match history.is_empty().await? {
            true => None,
            false => Some(history.practice(None).await?),
        };
        history.close().await;
        Ok(practice)
    };
    read.await
        .inspect_err(|error| warn(format!("no practice's labels are known: {error:#}")))
        .ok()?
}

pub fn running_practice() -> LocalBoxFuture<'static, Option<Practice>> {
    Box::pin(async { latest_practice().await.filter(|it| it.time_left().is_some()) })
}

/// By its label or its whole name.
fn in_practice(practice: &Practice, name: &str) -> Option<Address> {
    practice.problem(name).ok().map(|listed| Address::Practice(Box::new(listed.clone())))
}

fn is_bundled(name: &str) -> bool {
    bundled::names().any(|bundled| bundled == name)
}

fn is_same(one: &Problem, other: &Problem) -> bool {
    one.path().canonicalize().ok() == other.path().canonicalize().ok()
}

/// As in `b-books, b-cows or nim (B in the practice)`.
fn list(local: &[PathBuf], listed: Option<&Found>) -> String {
    const MOST: usize = 12;
    let name = |path: &PathBuf| Address::Reference(path.clone()).argument();
    let mut all: Vec<String> = local.iter().take(MOST).map(name).collect();
    all.extend((local.len() > MOST).then(|| format!("{} more", local.len() - MOST)));
    all.extend(listed.map(|Found { problem, address }| {
        format!("{} ({} in the practice)", problem.name, address.argument())
    }));
    let last = all.pop().unwrap_or_default();
    format!("{} or {last}", all.join(", "))
}
