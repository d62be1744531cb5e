//! What judging yields. As JSON, these are the documents that `judge --format json` prints.

pub mod expectation;
pub mod relative;
pub mod score;

use serde::{Deserialize, Serialize};
use sprague_base::verdict::{Score, Verdict};
use sprague_problem::{Problem, Source};

use crate::JudgeError;
use crate::check::{Award, Mismatch};

/// A solution's result on a problem.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Judgement {
    pub solution: String,
    /// A language id.
    pub language: String,
    pub verdict: Verdict,
    pub score: Score,
    pub max_score: Score,
    /// The compiler's words for `CE`, else the message of the test that gave the verdict.
    pub message: String,
    pub tests: Vec<TestResult>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub groups: Vec<GroupResult>,
}

impl Judgement {
    /// With no tests and no score.
    pub fn unjudged(source: &Source, problem: &Problem, verdict: Verdict, message: String) -> Self {
        Self {
            solution: source.path.to_string_lossy().into_owned(),
            language: source.language.clone().unwrap_or_default(),
            verdict,
            score: Score::ZERO,
            max_score: problem.scoring.max_score(),
            message,
            tests: Vec::new(),
            groups: Vec::new(),
        }
    }

    pub fn first_failure(&self) -> Option<&TestResult> {
        self.tests.iter().find(|test| test.verdict.is_failure())
    }

    /// Where no test failed, the first whose checker said why it is only partly right.
    pub fn first_shortfall(&self) -> Option<(&TestResult, &str)> {
        let first = self.tests.iter().find_map(|test| Some((test, test.shortfall()?)));
        first.filter(|_| self.first_failure().is_none())
    }

    /// Accepted, and with no points lost to a share.
    pub fn is_full(&self) -> bool {
        let is_short = |test: &TestResult| test.award.is_some_and(Award::is_short);
        self.verdict.is_accepted()
            && (self.score >= self.max_score || !self.tests.iter().any(is_short))
    }

    pub fn passed(&self) -> usize {
        self.tests.iter().filter(|test| test.verdict.is_accepted()).count()
    }
}

/// A solution's result on one test.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct TestResult {
    pub name: String,
    pub verdict: Verdict,
    pub cpu_ms: f64,
    pub wall_ms: f64,
    pub memory_kib: u64,
    /// May quote the test and its answer, so contestants see it for samples only.
    pub message: String,
    /// What a checker program wrote for the contestant.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub feedback: String,
    /// What a checker program awarded.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub award: Option<Award>,
    /// The output's cost or value, where the problem has an objective.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub value: Option<f64>,
    /// Kept for failures, and in a debug build for any run that wrote on standard error.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub evidence: Option<Box<Evidence>>,
}

impl TestResult {
    pub fn skipped(name: &str) -> Self {
        Self::unrun(name, Verdict::Skipped, "")
    }

    /// How much of what the test is worth it earns. `None` if it is not accepted.
    pub fn share(&self) -> Option<f64> {
        self.verdict.is_accepted().then_some(match self.award {
            Some(Award::Fraction(share)) => share,
            _ => 1.0,
        })
    }

    /// The first line of what the checker told the contestant, if it gave only part of a share.
    pub fn shortfall(&self) -> Option<&str> {
        self.share().filter(|&share| share < 1.0 && self.value.is_none())?;
        self.feedback.lines().next()
    }

    pub fn cpu(&self) -> std::time::Duration {
        std::time::Duration::from_micros((self.cpu_ms * 1000.0).round() as u64)
    }

    pub fn memory(&self) -> sprague_base::units::Size {
        sprague_base::units::Size::kib(self.memory_kib)
    }

    /// A broken problem gives the test `JE`. Any other error leaves the solution unjudged.
    pub(super) fn of_error(name: &str, error: JudgeError) -> Result<Self, JudgeError> {
        match error {
            JudgeError::BrokenProblem(cause) => Ok(Self::unrun(name, Verdict::JudgeError, cause)),
            other => Err(other),
        }
    }

    /// The result of a test whose solution did not run.
    pub fn unrun(name: &str, verdict: Verdict, message: impl Into<String>) -> Self {
        Self {
            name: name.to_owned(),
            verdict,
            cpu_ms: 0.0,
            wall_ms: 0.0,
            memory_kib: 0,
            message: message.into(),
            feedback: String::new(),
            award: None,
            value: None,
            evidence: None,
        }
    }
}

/// What a person needs to fix a failure. Every text is short, and safe to print.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Evidence {
    /// The head of the input.
    pub input: String,
    pub input_bytes: u64,
    /// The head of the output, where there is no `mismatch` to show.
    pub output: String,
    pub mismatch: Option<Mismatch>,
    /// The head of standard error.
    pub stderr: String,
    /// The end of an interaction: `<` starts the interactor's lines, and `>` the solution's.
    pub transcript: String,
    /// The game that a bot failed in. `transcript` has it as text.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub game: Option<crate::game::GameRecord>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub debug: Option<Finding>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub case: Option<FailedCase>,
    /// What an experiment showed to be the cause.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub cause: Option<String>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub near_miss: Option<NearMiss>,
}

/// The only way in which a wrong output differs from the answer.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum NearMiss {
    LastDigits {
        tolerance: f64,
    },
    /// Of its lines, or of a function's list.
    Order,
    OrderOfWords,
    /// It has prompts, or words around the answer.
    ExtraText,
}

impl NearMiss {
    pub const EXTRA_TEXT: &str = "right answer, with extra text";
}

/// The case of a many-case input whose answer is the first wrong one.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct FailedCase {
    /// From 1.
    pub number: usize,
    pub count: usize,
    /// The head of its lines.
    pub input: String,
}

/// What a run with sanitizers or assertions found.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Finding {
    pub report: String,
    /// The first line of the solution that the report names, and its text.
    pub line: Option<usize>,
    pub source: String,
}

/// A solution's result on one scored group.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct GroupResult {
    pub name: String,
    pub verdict: Verdict,
    pub score: Score,
    pub max_score: Score,
}

/// One step of judging a solution, for whoever shows progress.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum Event {
    /// `toolchain` reads as in `Python 3.11`.
    Building {
        toolchain: String,
    },
    Testing {
        total: usize,
    },
    /// Tests finish in any order. `index` is the position in the problem's tests.
    Tested {
        index: usize,
        result: TestResult,
    },
}
