//! A folder of tests and nothing else: `x.in` beside `x.ans` or `x.out`.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

use super::{extension, folder_name};
use crate::base::files;
use crate::problem::{Data, Input, Problem, Test};

pub fn read(folder: &Path) -> Result<Option<Problem>> {
    let mut tests = Vec::new();
    let (inputs, others): (Vec<_>, Vec<_>) =
        files::walk(folder, folder)?.into_iter().partition(|path| extension(path) == "in");
    let stems: HashSet<PathBuf> = inputs.iter().map(|input| input.with_extension("")).collect();
    let orphans = others.iter().filter(|path| {
        matches!(&*extension(path), "ans" | "out")
            && !path.ends_with("a.out")
            && !stems.contains(&path.with_extension(""))
    });
    let warnings = orphans
        .map(|path| format!("{} is no test: there is no .in file beside it", path.display()))
        .collect();
    for input in naturally(inputs) {
        let name = test_name(folder, &input);
        let answer = answer_beside(folder, &input)?.with_context(|| {
            let answer = input.with_extension("ans");
            format!("the test {name} has no answer: add {}", answer.display())
        })?;
        let sample = name.split('/').any(|part| part.to_lowercase().starts_with("sample"));
        tests.push(Test {
            sample,
            ..Test::new(name, Input::Given(Data::Text(input)), Some(answer))
        });
    }
    tests.sort_by_key(|test| !test.sample);
    let name = folder_name(folder);
    Ok((!tests.is_empty()).then(|| Problem {
        title: name.clone(),
        name,
        root: folder.to_owned(),
        tests,
        warnings,
        ..Problem::default()
    }))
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
