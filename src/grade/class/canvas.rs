//! Canvas renames a file whose name the student has used before: `nim-1.py` at first, and
//! `nim-<uuid>.py` from the ninth time on. Older releases put that before the last extension.

use std::sync::LazyLock;

use regex_lite::Regex;
use sprague_source::words;

use super::{ProblemNames, StudentFile, name, stem};

/// Without what only Canvas would write: a UUID, or the counter in `lab.tar-1.gz`.
pub fn original_name(name: &str) -> String {
    static ADDED: LazyLock<[Regex; 2]> = LazyLock::new(|| {
        [r"()-[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}(\.|$)", r"(?i)(\.tar)-\d+(\.gz)$"]
            .map(|it| Regex::new(it).expect("a valid pattern"))
    });
    ADDED.iter().fold(name.into(), |name, added| added.replace_all(&name, "$1$2").into_owned())
}

/// Gives `helper-1.py` the name `helper.py`, unless something shows that the student wrote the
/// number: another file that would have the same name, an import, or a test that is so called.
pub fn restore_names(files: &mut [StudentFile], problems: &[ProblemNames]) {
    let bare: Vec<Option<String>> = files.iter().map(without_counter).collect();
    if bare.iter().all(Option::is_none) {
        return;
    }
    let sources = files.iter().filter(|file| !file.is_output);
    let texts: Vec<String> = sources.map(|file| file.text().unwrap_or_default()).collect();
    let names: Vec<String> = files
        .iter()
        .zip(&bare)
        .map(|(file, bare)| bare.clone().unwrap_or(name(&file.own)))
        .collect();
    for (file, bare) in files.iter_mut().zip(bare) {
        let Some(bare) = bare else { continue };
        let written = stem(&file.own);
        let is_meant = match file.is_output {
            true => {
                let is_tests = |stem: &str| problems.iter().any(|it| it.is_output(stem));
                is_tests(&written) || !is_tests(&stem(bare.as_ref()))
            }
            false => texts.iter().any(|text| words(text).any(|word| word == written)),
        };
        if !is_meant && names.iter().filter(|it| **it == bare).count() == 1 {
            file.name = bare;
        }
    }
}

fn without_counter(file: &StudentFile) -> Option<String> {
    let written = stem(&file.own);
    let (bare, number) = written.rsplit_once('-').filter(|_| file.upload.numbers_repeats)?;
    number.parse::<u8>().ok().filter(|_| !number.starts_with('0'))?;
    Some(format!("{bare}{}", &name(&file.own)[written.len()..]))
}
