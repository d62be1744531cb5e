//! The checker of an imported problem. The extension does not send one.

use std::path::Path;

use anyhow::{Context, Result};
use serde::Serialize;
use sprague_problem::{CheckerChoice, Protocol};

const INTERACTOR: &str = "interactor.py";

/// As a spec has it.
#[derive(Clone, Serialize)]
#[serde(untagged)]
pub enum SpecChecker {
    Named(&'static str),
    Tolerance { tolerance: f64 },
    Program { program: String },
    Testlib { testlib: String },
    Interactor { interactor: &'static str },
}

/// With the files that go beside the spec.
#[derive(Default)]
pub struct ImportedChecker {
    pub written: Option<SpecChecker>,
    pub files: Vec<(String, Vec<u8>)>,
}

impl ImportedChecker {
    /// Comparing with an interactive sample would reject right solutions.
    pub fn interactor() -> Self {
        Self {
            written: Some(SpecChecker::Interactor { interactor: INTERACTOR }),
            files: vec![(INTERACTOR.into(), include_bytes!("interactor.py").into())],
        }
    }

    pub fn of(choice: &CheckerChoice) -> Result<Self> {
        let mut files = Vec::new();
        let written = match *choice {
            CheckerChoice::Named(name) => SpecChecker::Named(name),
            CheckerChoice::Tolerance(tolerance) => SpecChecker::Tolerance { tolerance },
            CheckerChoice::Program(ref path, protocol) => {
                let headers = ["testlib.h", "validate.h"].map(|name| path.with_file_name(name));
                for path in [path].into_iter().chain(headers.iter().filter(|it| it.exists())) {
                    let read = std::fs::read(path);
                    files.push((
                        name(path),
                        read.with_context(|| format!("cannot read {}", path.display()))?,
                    ));
                }
                match protocol {
                    Protocol::Testlib => SpecChecker::Testlib { testlib: name(path) },
                    _ => SpecChecker::Program { program: name(path) },
                }
            }
        };
        Ok(Self { written: Some(written), files })
    }
}

fn name(path: &Path) -> String {
    path.file_name().unwrap_or_default().to_string_lossy().into_owned()
}

/// The usual one, if a number in the answers has decimals. Answers that stop at four or five
/// places are no more exact than that. Fewer are exact, or rounded as the statement asks.
pub fn tolerance<'a>(answers: impl Iterator<Item = &'a str>) -> Option<f64> {
    let places = |word: &str| {
        let (whole, decimals) = word.strip_prefix('-').unwrap_or(word).split_once('.')?;
        let is_number = |part: &str| !part.is_empty() && part.bytes().all(|it| it.is_ascii_digit());
        (is_number(whole) && is_number(decimals)).then_some(decimals.len())
    };
    answers.flat_map(str::split_whitespace).filter_map(places).max().map(|places| match places {
        4 => 1e-4,
        5 => 1e-5,
        _ => 1e-6,
    })
}

#[cfg(test)]
mod tests {
    #[test]
    fn only_decimal_numbers_call_for_a_tolerance() {
        for (answer, expected) in [
            ("3\n-2.500000000\n", Some(1e-6)),
            ("0.5 0.3333", Some(1e-4)),
            ("0.50", Some(1e-6)),
            ("1000000007", None),
            ("10.0.0.1 a.b 3. ..# Yes.", None),
        ] {
            assert_eq!(super::tolerance([answer].into_iter()), expected, "{answer}");
        }
    }
}
