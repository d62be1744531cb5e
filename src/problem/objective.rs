//! Problems that have no right answer, only better and worse ones.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// Which way the checker's number is better.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum Objective {
    /// It is a cost.
    Min,
    /// It is a value.
    Max,
}

impl Objective {
    pub fn better(self, one: f64, other: f64) -> f64 {
        match self {
            Self::Min => one.min(other),
            Self::Max => one.max(other),
        }
    }

    /// The ratio of the two, neither of which is negative. It is 1 if `value` is no worse than `best`.
    pub fn share(self, value: f64, best: f64) -> f64 {
        match self {
            _ if self.better(value, best) == value => 1.0,
            Self::Min => best / value,
            Self::Max => value / best,
        }
    }
}
