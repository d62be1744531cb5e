//! What a solution may use.

use std::time::Duration;

use serde::Serialize;
use sprague_base::diagnostic::Document;
use sprague_base::units::Size;
use sprague_base::yaml;

/// A problem's limits. A language may add to them.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Limits {
    /// CPU time for one test. Where `inference` is set, this stands in until it has run.
    pub time: Duration,
    pub inference: Option<Inference>,
    /// `time` is neither stated nor inferred, so going over it gives no verdict.
    pub is_time_guessed: bool,
    /// The wall time for one test, as a multiple of `time`. `None` leaves that to the judge.
    pub wall_factor: Option<f64>,
    pub memory: Size,
    pub output: Size,
    /// The size of all of a solution's files.
    pub code: Option<Size>,
    /// The least CPU time that one of the problem's own programs gets for a test.
    pub program_time: Duration,
}

impl Default for Limits {
    fn default() -> Self {
        Self {
            time: Duration::from_secs(2),
            inference: None,
            is_time_guessed: false,
            wall_factor: None,
            code: None,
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

/// The only languages that solutions may be in, by any name that `--lang` takes.
#[derive(Clone, Debug)]
pub struct LanguageList {
    pub names: Vec<String>,
    /// The file and line that list them, where a name that is no language here is a mistake.
    /// `None` for a list that was made for another judge or machine.
    pub written_at: Option<String>,
}

impl LanguageList {
    /// The list at `key` in a file that the user wrote for Sprague.
    pub fn at(document: &Document, key: &[&str], names: Vec<String>) -> Self {
        let (line, _) = yaml::locate(document, key);
        Self { names, written_at: Some(format!("{}:{line}", document.path.display())) }
    }
}

impl Limits {
    /// Replaces whatever was inferred or guessed.
    pub fn set_time(&mut self, time: Duration) {
        (self.time, self.inference, self.is_time_guessed) = (time, None, false);
    }
}
