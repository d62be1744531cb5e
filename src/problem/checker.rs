//! How a problem decides that an output is right.

use serde::Serialize;

use super::Source;
use super::signature::{Leeway, Signature};

/// What compares an output with the answer.
#[derive(Clone, Debug, Serialize)]
pub enum Checker {
    Compare(Comparison),
    /// Compares what a function returned.
    Value(Signature, Leeway),
    Program(ProblemProgram),
    /// Compares lines as the default does, in any order.
    UnorderedLines,
}

impl Default for Checker {
    fn default() -> Self {
        Self::Compare(Comparison::default())
    }
}

/// The default compares tokens, and ignores ASCII case and white space.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize)]
pub struct Comparison {
    pub case_sensitive: bool,
    pub space_sensitive: bool,
    /// A number that is within either tolerance is right.
    pub absolute: Option<f64>,
    pub relative: Option<f64>,
}

impl Comparison {
    pub const EXACT: Self =
        Self { case_sensitive: true, space_sensitive: true, absolute: None, relative: None };
}

/// A checker, interactor or validator.
#[derive(Clone, Debug, Serialize)]
pub struct ProblemProgram {
    #[serde(serialize_with = "by_name")]
    pub source: Source,
    pub protocol: Protocol,
    pub args: Vec<String>,
}

/// How a problem's program is called, and what its exit status means.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub enum Protocol {
    /// `checker input answer feedback/ < output`; exit 42 accepts and 43 rejects.
    Kattis,
    /// `checker input output answer`; exit 0 accepts, and 1 and 2 reject.
    Testlib,
}

/// Where a problem lies on disk must not change its fingerprint.
fn by_name<S: serde::Serializer>(source: &Source, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.serialize_str(&source.file_name())
}
