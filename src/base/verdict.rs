//! Verdicts and scores.

use std::fmt;
use std::iter::Sum;

use serde::{Deserialize, Deserializer, Serialize, Serializer};

/// The result of a test, or of a whole solution.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Verdict {
    #[serde(rename = "AC")]
    Accepted,
    #[serde(rename = "WA")]
    WrongAnswer,
    #[serde(rename = "TLE")]
    TimeLimit,
    #[serde(rename = "MLE")]
    MemoryLimit,
    #[serde(rename = "OLE")]
    OutputLimit,
    #[serde(rename = "RTE")]
    RunTimeError,
    #[serde(rename = "CE")]
    CompileError,
    /// A fault that is not the solution's.
    #[serde(rename = "JE")]
    JudgeError,
    /// The test was not run.
    #[serde(rename = "SKIP")]
    Skipped,
}

impl Verdict {
    pub fn code(self) -> &'static str {
        self.names().0
    }

    pub fn words(self) -> &'static str {
        self.names().1
    }

    /// The verdict that a folder under `solutions/` stands for.
    pub fn of_folder(name: &str) -> Option<Self> {
        Some(match name {
            "accepted" => Self::Accepted,
            "wrong_answer" => Self::WrongAnswer,
            "time_limit_exceeded" => Self::TimeLimit,
            "memory_limit_exceeded" => Self::MemoryLimit,
            "output_limit_exceeded" => Self::OutputLimit,
            "run_time_error" => Self::RunTimeError,
            "compile_error" => Self::CompileError,
            _ => return None,
        })
    }

    pub fn is_accepted(self) -> bool {
        self == Self::Accepted
    }

    pub fn is_failure(self) -> bool {
        !matches!(self, Self::Accepted | Self::Skipped)
    }

    fn names(self) -> (&'static str, &'static str) {
        match self {
            Self::Accepted => ("AC", "accepted"),
            Self::WrongAnswer => ("WA", "wrong answer"),
            Self::TimeLimit => ("TLE", "time limit exceeded"),
            Self::MemoryLimit => ("MLE", "memory limit exceeded"),
            Self::OutputLimit => ("OLE", "output limit exceeded"),
            Self::RunTimeError => ("RTE", "run-time error"),
            Self::CompileError => ("CE", "compile error"),
            Self::JudgeError => ("JE", "judge error"),
            Self::Skipped => ("SKIP", "not run"),
        }
    }
}

impl fmt::Display for Verdict {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.pad(self.code())
    }
}

/// Points, held in millionths so that sums such as 33.33 + 33.33 + 33.34 are exact.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Score(i64);

impl Score {
    const SCALE: i64 = 1_000_000;
    pub const ZERO: Self = Self(0);
    /// What an accepted solution gets where the problem has no scored groups.
    pub const FULL: Self = Self(100 * Self::SCALE);

    pub fn new(points: f64) -> Self {
        Self((points * Self::SCALE as f64).round() as i64)
    }

    pub fn points(self) -> f64 {
        self.0 as f64 / Self::SCALE as f64
    }

    /// To two decimals, as marks are shown.
    pub fn rounded(self) -> Self {
        const HUNDREDTH: i64 = Score::SCALE / 100;
        Self(self.0.saturating_add(HUNDREDTH / 2).div_euclid(HUNDREDTH).saturating_mul(HUNDREDTH))
    }

    /// The same share of `new_max` as this is of `max`.
    pub fn rescaled(self, max: Self, new_max: Self) -> Self {
        match max {
            Self::ZERO => self,
            _ => Self::new(self.points() / max.points() * new_max.points()),
        }
    }
}

impl Sum for Score {
    fn sum<I: Iterator<Item = Self>>(scores: I) -> Self {
        Self(scores.fold(0, |total, score| total.saturating_add(score.0)))
    }
}

impl fmt::Display for Score {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.pad(&self.points().to_string())
    }
}

impl Serialize for Score {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        if self.0 % Self::SCALE == 0 {
            serializer.serialize_i64(self.0 / Self::SCALE)
        } else {
            serializer.serialize_f64(self.points())
        }
    }
}

impl<'de> Deserialize<'de> for Score {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        f64::deserialize(deserializer).map(Self::new)
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    proptest! {
        #[test]
        fn hundredths_add_up_exactly(cents in prop::collection::vec(0u32..10_000, 0..200)) {
            let total: Score = cents.iter().map(|&c| Score::new(f64::from(c) / 100.0)).sum();
            let expected = f64::from(cents.iter().sum::<u32>()) / 100.0;
            prop_assert_eq!(serde_json::to_string(&total).unwrap(), expected.to_string());
        }
    }
}
