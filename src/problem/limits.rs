//! What a solution may use on one test.

use std::time::Duration;

use serde::Serialize;
use sprague_base::units::Size;

/// A problem's limits. A language may add to them.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Limits {
    /// CPU time for one test. Where `inference` is set, this stands in until it has run.
    pub time: Duration,
    pub inference: Option<Inference>,
    pub memory: Size,
    pub output: Size,
    /// The least CPU time that one of the problem's own programs gets for a test.
    pub program_time: Duration,
}

impl Default for Limits {
    fn default() -> Self {
        Self {
            time: Duration::from_secs(2),
            inference: None,
            memory: Size::mib(1024),
            output: Size::mib(64),
            program_time: Duration::from_secs(10),
        }
    }
}

/// How a time limit follows from the slowest accepted jury solution.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Inference {
    pub multiplier: f64,
    /// The limit is rounded up to a multiple of this.
    pub resolution: Duration,
}
