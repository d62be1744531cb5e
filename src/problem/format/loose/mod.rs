//! A folder of tests and nothing else: `x.in` beside `x.ans`, or any other usual pair of names.

mod pairs;

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use anyhow::{Result, bail};
use sprague_base::files;

use self::pairs::Pairing;
use super::{extension, folder_name};
use crate::{Data, Input, Problem, Test};

pub fn read(folder: &Path) -> Result<Option<Problem>> {
    let (mut found, mut rest) = (Vec::new(), files::walk(folder, folder)?);
    for input in rest.iter().filter(|path| extension(path) == "in") {
        found.extend(answer_beside(folder, input)?.map(|answer| (input.clone(), answer)));
    }
    let stems: HashSet<PathBuf> = found.iter().map(|(input, _)| input.with_extension("")).collect();
    rest.retain(|path| {
        !(matches!(&*extension(path), "in" | "ans" | "out")
            && stems.contains(&path.with_extension("")))
    });
    let rest: Vec<_> =
        rest.iter().flat_map(|path| path.strip_prefix(folder).map(Into::into)).collect();
    let Pairing { pairs, mut unanswered, mut unpaired } = pairs::pair(&rest);
    for (input, answer) in pairs {
        // Beside tests such as `1.in`, an `input.txt` and an `output.txt` are a solution's own.
        if stems.is_empty() || extension(&input) == "in" {
            found.push((folder.join(input), Data::Text(folder.join(answer))));
        } else {
            unpaired.extend([input, answer]);
        }
    }
    if !stems.is_empty() {
        unpaired.append(&mut unanswered);
    }
    if let Some(input) = unanswered.first().or(unpaired.iter().find(|path| extension(path) == "in"))
    {
        let like = match found.first() {
            Some((_, Data::Text(answer))) if stems.is_empty() => {
                format!("one that is named as {} is", answer.display())
            }
            _ => folder.join(input).with_extension("ans").display().to_string(),
        };
        bail!("the test {} has no answer: add {like}", pairs::test_name(input));
    }
    let warnings = unpaired
        .iter()
        .map(|path| {
            format!(
                "{} is no test: no file pairs with it as the others do",
                folder.join(path).display()
            )
        })
        .collect();
    found.sort_by(|(a, _), (b, _)| natord::compare(&a.to_string_lossy(), &b.to_string_lossy()));
    let test = |(input, answer): (PathBuf, Data)| {
        let name = pairs::test_name(input.strip_prefix(folder).unwrap_or(&input));
        let sample = name.split('/').any(|part| part.to_lowercase().starts_with("sample"));
        Test { sample, ..Test::new(name, Input::Given(Data::Text(input)), Some(answer)) }
    };
    let mut tests: Vec<Test> = found.into_iter().map(test).collect();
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
