//! From an output to a verdict.

mod cms;
mod compare;
mod cursor;
mod lines;
mod number;
mod program;
mod prompts;
mod terry;
mod testlib;
mod unordered;

pub use compare::compare;
pub use lines::lines;
pub use program::CheckerRunner;
pub use prompts::{AnswerWords, MAX_PROMPTED, has_words, prompts};
use serde::{Deserialize, Serialize};
use sprague_problem::Data;
pub use unordered::unordered;

/// What a checker or an interactor made of an output.
#[derive(Clone, Debug, Default)]
pub struct CheckResult {
    pub accepted: bool,
    pub message: String,
    /// The part that a contestant may see.
    pub feedback: String,
    pub award: Option<Award>,
    /// The output's cost or value, where the problem has an objective.
    pub value: Option<f64>,
    /// The output is only partly right, so it fails a test that has no points of its own.
    pub partial: bool,
    pub mismatch: Option<Mismatch>,
    /// The solution must run again, on this.
    pub next_input: Option<Data>,
}

impl CheckResult {
    pub fn accepted() -> Self {
        Self { accepted: true, ..Self::default() }
    }

    pub fn rejected(message: impl Into<String>) -> Self {
        Self { message: message.into(), ..Self::default() }
    }

    /// A share of nothing rejects.
    fn with_share(share: f64) -> Self {
        match share {
            0.0 => Self::default(),
            1.0 => Self::accepted(),
            _ => Self { award: Some(Award::Fraction(share)), ..Self::accepted() },
        }
    }

    /// Accepted, and with no less than a full share.
    pub fn is_full(&self) -> bool {
        self.accepted && !self.award.is_some_and(Award::is_short)
    }
}

impl From<Option<Mismatch>> for CheckResult {
    fn from(mismatch: Option<Mismatch>) -> Self {
        let message = mismatch.as_ref().map(|found| found.message.clone()).unwrap_or_default();
        Self { accepted: mismatch.is_none(), mismatch, ..Self::rejected(message) }
    }
}

/// A checker program's score for one test.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Award {
    Points(f64),
    /// Of what the test is worth.
    Fraction(f64),
}

impl Award {
    /// Whether it is less than a full share.
    pub fn is_short(self) -> bool {
        matches!(self, Self::Fraction(share) if share < 1.0)
    }
}

/// The first place where an output and its answer differ.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Mismatch {
    pub message: String,
    pub expected: Excerpt,
    pub got: Excerpt,
}

/// A few lines around a token, safe to print.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Excerpt {
    /// Where the token is, counting from 1.
    pub line: u64,
    pub column: u64,
    pub before: String,
    /// Empty at the end of the text.
    pub token: String,
    pub after: String,
}

impl Excerpt {
    /// The most bytes that it has on each side of the token.
    pub const REACH: usize = 400;
}
