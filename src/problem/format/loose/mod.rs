//! A folder of tests and nothing else: `x.in` beside `x.ans`, or any other usual pair of names.

mod judging_files;
mod pairs;

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use anyhow::{Result, bail};
use sprague_base::files;

use self::pairs::Pairing;
use super::{extension, folder_name};
use crate::{Checker, Data, Input, Problem, Test};

pub fn read(folder: &Path) -> Result<Option<Problem>> {
    let paths = files::walk(folder, folder)?;
    let Found { mut tests, unanswered, unpaired, lost, unlike, like } = find(folder, &paths)?;
    if let Some(input) = unanswered.first() {
        let like = match like {
            Some(answer) => format!("one that is named as {} is", answer.display()),
            None => folder.join(input).with_extension("ans").display().to_string(),
        };
        bail!("the test {} has no answer: add {like}", pairs::test_name(input));
    }
    if tests.is_empty() {
        return Ok(None);
    }
    let shown = |path: &PathBuf| folder.join(path).display().to_string();
    let warnings = (unpaired.iter().map(shown))
        .map(|path| format!("{path} is no test: no file pairs with it as the others do"))
        .collect();
    let lost = (lost.iter().map(shown))
        .map(|path| format!("{path} is an answer with no input: add the input, or remove it"));
    tests.sort_by_key(|test| !test.sample);
    let unlisted = tests.len()..tests.len() + unlike.len();
    tests.extend(unlike);
    let checker = Checker::by_answers(&tests);
    let refusal = judging_files::refusal_in_package(folder, &checker)
        .or_else(|| judging_files::refusal(folder, &paths, &tests));
    let refusals = refusal.into_iter().chain(lost).collect();
    let name = folder_name(folder);
    Ok(Some(Problem {
        title: name.clone(),
        name,
        root: folder.to_owned(),
        checker,
        tests,
        unlisted,
        warnings,
        refusals,
        ..Problem::default()
    }))
}

/// The tests among some files, and by their paths from the folder, what is left of others.
pub struct Found {
    pub tests: Vec<Test>,
    pub unanswered: Vec<PathBuf>,
    /// Named as the tests' answers are, with no input.
    lost: Vec<PathBuf>,
    /// Numbered tests that pair in another way, beside tests such as `1.in`.
    pub unlike: Vec<Test>,
    /// Other files that are named as part of a test.
    unpaired: Vec<PathBuf>,
    /// An answer, unless tests are named as `1.in` and `1.ans` are.
    like: Option<PathBuf>,
}

/// `paths` start with `folder`.
pub fn find(folder: &Path, paths: &[PathBuf]) -> Result<Found> {
    let mut found = Vec::new();
    for input in paths.iter().filter(|path| extension(path) == "in") {
        let answer = answer_beside(folder, input)?;
        found.extend(answer.map(|answer| (input.clone(), answer)));
    }
    let stems: HashSet<PathBuf> = found.iter().map(|(input, _)| input.with_extension("")).collect();
    let is_used = |path: &Path| {
        matches!(&*extension(path), "in" | "ans" | "out")
            && stems.contains(&path.with_extension(""))
    };
    let relative = |path: &Path| path.strip_prefix(folder).unwrap_or(path).to_owned();
    let rest: Vec<_> = paths.iter().filter(|it| !is_used(it)).map(|it| relative(it)).collect();
    let Pairing { pairs, mut unanswered, mut unpaired } = pairs::pair(&rest);
    let mut unlike = Vec::new();
    for (input, answer) in pairs {
        // Beside tests such as `1.in`, an `input.txt` and an `output.txt` are a solution's own.
        if stems.is_empty() || extension(&input) == "in" {
            found.push((folder.join(input), Data::Text(folder.join(answer))));
        } else if pairs::shape(&input).contains('#') {
            unlike.push((folder.join(input), Data::Text(folder.join(answer))));
        } else {
            unpaired.extend([input, answer]);
        }
    }
    if !stems.is_empty() {
        unpaired.append(&mut unanswered);
    }
    unanswered.extend(unpaired.extract_if(.., |path| extension(path) == "in"));
    let answers = || found.iter().filter_map(|(_, answer)| answer.path());
    let shapes: HashSet<String> = answers().map(|path| pairs::shape(&relative(path))).collect();
    let lost = unpaired.extract_if(.., |path| shapes.contains(&pairs::shape(path))).collect();
    let like = answers().next().filter(|_| stems.is_empty()).map(Path::to_owned);
    let test = |(input, answer): (PathBuf, Data)| {
        let name = pairs::test_name(input.strip_prefix(folder).unwrap_or(&input));
        let sample = name.split('/').any(|part| part.to_lowercase().starts_with("sample"));
        Test { sample, ..Test::new(name, Input::Given(Data::Text(input)), Some(answer)) }
    };
    let [tests, unlike] = [found, unlike].map(|mut pairs| {
        pairs.sort_by(|a, b| natord::compare(&a.0.to_string_lossy(), &b.0.to_string_lossy()));
        pairs.into_iter().map(test).collect()
    });
    Ok(Found { tests, unanswered, lost, unlike, unpaired, like })
}

/// Sorted so that `2` comes before `10`.
pub fn naturally(mut paths: Vec<PathBuf>) -> Vec<PathBuf> {
    paths.sort_by(|a, b| natord::compare(&a.to_string_lossy(), &b.to_string_lossy()));
    paths
}

pub fn test_name(root: &Path, input: &Path) -> String {
    input.strip_prefix(root).unwrap_or(input).with_extension("").to_string_lossy().into_owned()
}

pub fn answer_beside(root: &Path, input: &Path) -> Result<Option<Data>> {
    let candidates = ["ans", "out", "ANS", "OUT"].map(|extension| input.with_extension(extension));
    let Some(answer) = candidates.into_iter().find(|path| path.is_file()) else { return Ok(None) };
    if answer.is_symlink() {
        files::inside(root, answer.strip_prefix(root)?)?;
    }
    Ok(Some(Data::Text(answer)))
}
