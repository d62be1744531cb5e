//! Tests that lie by a spec which does not list them, such as `my1.in` and `my1.out`.

use std::cell::OnceCell;
use std::collections::HashSet;
use std::path::{Path, PathBuf};

use anyhow::Result;
use globset::Glob;
use serde::Deserialize;
use serde::de::IgnoredAny;
use sprague_base::diagnostic::Document;
use sprague_base::{files, yaml};

use super::spec::Text;
use crate::format::{extension, loose};
use crate::{Data, Input, Problem, Test};

/// Folders beside a spec that can only be meant for its tests.
const TEST_FOLDERS: [&str; 13] = [
    "cases",
    "data",
    "in",
    "input",
    "out",
    "output",
    "sample",
    "samples",
    "secret",
    "test",
    "testcases",
    "testdata",
    "tests",
];

/// Those beside the spec run after the samples. Where it takes the author to say whether and how
/// a test counts, as in a folder that the spec may have chosen from, the problem is refused.
pub fn add(spec: &Path, problem: &mut Problem) -> Result<()> {
    let root = problem.root.clone();
    let has_own_folder = owns_a_folder(spec);
    let (mut paths, yaml_files) = candidates(&root, has_own_folder);
    let listed: HashSet<&Path> = (problem.tests.iter())
        .flat_map(|test| [input_of(test), test.answer.as_ref().and_then(|it| it.path())])
        .flatten()
        .collect();
    // A solution that is run by hand leaves its own input and output.
    let io = problem.mode.named_files().cloned().unwrap_or_default();
    let is_scratch = |path: &PathBuf| {
        let name = path.strip_prefix(&root).unwrap_or(path).to_string_lossy();
        let plain = name.strip_suffix(".txt").unwrap_or(&name);
        [&io.input, &io.output].into_iter().flatten().any(|own| *own == name)
            || ["in", "input", "out", "output"].contains(&plain)
    };
    paths.retain(|path| !listed.contains(&**path) && !is_scratch(path));
    let found = loose::find(&root, &paths)?;

    let (mut added, others) = (Vec::new(), OnceCell::new());
    for test in found.tests.into_iter().chain(found.unlike) {
        let Some(input) = input_of(&test) else { continue };
        let others: &[OtherSpec] = match has_own_folder {
            true => &[],
            false => others.get_or_init(|| other_specs(spec, &yaml_files)),
        };
        let specs = others.iter().map(|other| &*other.path).chain([spec]);
        let owner = owner(input, specs).or(others.is_empty().then_some(spec));
        let (shown, own) = (input.display(), input.strip_prefix(&root).unwrap_or(input).display());
        let unlisted = format!("{shown} is not among the tests of {}", spec.display());
        if owner.is_none() && !others.iter().any(|other| other.takes(input)) {
            let stem = spec.file_stem().unwrap_or_default().display();
            problem.refusals.push(format!(
                "{unlisted}, and may be another spec's: list `{{files: {own}}}` in its spec, name \
                 it for its spec, as in {stem}-{own}, or move it away"
            ));
        } else if owner != Some(spec) {
            continue;
        } else if input.parent() != Some(&root) || !problem.scoring.is_pass_fail() {
            let group = if problem.scoring.is_pass_fail() { "" } else { ", group: …" };
            let remedy = format!("list `{{files: {own}{group}}}` under `tests`, or move it away");
            problem.refusals.push(format!("{unlisted}: {remedy}"));
        } else {
            let is_taken = problem.tests.iter().any(|listed| listed.name == test.name);
            let name = if is_taken { own.to_string() } else { test.name.clone() };
            added.push(Test { name, sample: false, ..test });
        }
    }
    for input in found.unanswered.iter().filter(|_| has_own_folder) {
        let input = root.join(input);
        let name = loose::test_name(&root, &input);
        if name.starts_with(Test::OWN) {
            problem.unanswered.push(Test::new(name, Input::Given(Data::Text(input)), None));
        } else {
            problem.warnings.push(format!("{} is no test: it has no answer", input.display()));
        }
    }
    problem.unanswered.sort_by(|a, b| natord::compare(&a.name, &b.name));
    let start = problem.samples().count();
    problem.unlisted = start..start + added.len();
    problem.tests.splice(start..start, added);
    Ok(())
}

fn owns_a_folder(spec: &Path) -> bool {
    spec.file_stem() == Some("spec".as_ref())
}

fn input_of(test: &Test) -> Option<&Path> {
    if let Input::Given(data) = &test.input { data.path() } else { None }
}

/// The files that may be tests, and the YAML files beside the spec. What cannot be read is neither.
fn candidates(root: &Path, has_own_folder: bool) -> (Vec<PathBuf>, Vec<PathBuf>) {
    let (mut paths, mut specs) = (Vec::new(), Vec::new());
    for entry in root.read_dir().into_iter().flatten().flatten() {
        let (path, name) = (entry.path(), entry.file_name().to_string_lossy().to_lowercase());
        if name.starts_with('.') {
            continue;
        } else if matches!(&*extension(&path), "yaml" | "yml") {
            specs.push(path);
        } else if path.is_dir() {
            if has_own_folder && TEST_FOLDERS.contains(&&*name) {
                paths.extend(files::walk(root, &path).unwrap_or_default());
            }
        } else if !path.is_symlink() || files::inside(root, entry.file_name().as_ref()).is_ok() {
            paths.push(path);
        }
    }
    paths.sort();
    (paths, specs)
}

/// A spec in the same folder. It is not read in full, as that would read this one again.
#[derive(Deserialize)]
struct OtherSpec {
    #[serde(skip)]
    path: PathBuf,
    title: Option<Text>,
    /// Only a contest has them.
    problems: Option<IgnoredAny>,
    samples: Option<Vec<Listed>>,
    tests: Option<Vec<Listed>>,
}

#[derive(Deserialize)]
struct Listed {
    files: Option<Text>,
}

impl OtherSpec {
    /// Whether it lists the file, or has the whole folder.
    fn takes(&self, input: &Path) -> bool {
        let lists = |Text(pattern): &Text| {
            let glob = Glob::new(pattern.trim_start_matches("./"));
            glob.is_ok_and(|it| {
                it.compile_matcher().is_match(input.file_name().unwrap_or_default())
            })
        };
        let entries = self.samples.iter().chain(&self.tests).flatten();
        owns_a_folder(&self.path) || entries.flat_map(|it| &it.files).any(lists)
    }
}

fn other_specs(spec: &Path, yaml_files: &[PathBuf]) -> Vec<OtherSpec> {
    let read = |path: &PathBuf| {
        let other: OtherSpec = yaml::parse(&Document::read(path).ok()?).ok()?;
        let is_spec = other.title.is_some() && other.problems.is_none();
        is_spec.then(|| OtherSpec { path: path.clone(), ..other })
    };
    yaml_files.iter().filter(|path| path.file_name() != spec.file_name()).filter_map(read).collect()
}

/// The one-file spec that a test is named for, as `week1-big.in` is for `week1.yaml`.
fn owner<'a>(input: &Path, specs: impl Iterator<Item = &'a Path>) -> Option<&'a Path> {
    let name = input.file_name()?.to_str()?;
    let fit = |spec: &'a Path| {
        let stem = spec.file_stem()?.to_str()?;
        let (last, next) = (stem.chars().last()?, name.strip_prefix(stem)?.chars().next()?);
        let goes_on = next.is_alphanumeric() && next.is_numeric() == last.is_numeric();
        (!goes_on).then_some((stem.len(), spec))
    };
    specs.filter_map(fit).max().map(|(_, spec)| spec)
}
