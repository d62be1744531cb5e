//! Searches for an input that breaks a solution, and makes it small.

mod input_checker;
mod inputs;
mod job_thread;
mod overrides;
mod reduce;
mod repeat;
mod search;
pub mod view;
mod words;

use std::sync::Arc;
use std::time::Duration;

use anyhow::Result;
pub use inputs::Inputs;
pub use overrides::{Overrides, read_grammar};
pub use repeat::Repeats;
use sprague_judge::program::Program;
use sprague_judge::{Judge, TestResult};

/// One search for a counterexample.
pub struct Stress {
    pub judge: Judge,
    pub solution: Arc<Program>,
    pub inputs: Inputs,
    /// The reference is a brute force, so inputs that it takes too long on are passed over.
    pub brute: bool,
    /// How long to search, and how many inputs to try at most.
    pub time: Duration,
    pub iterations: u64,
}

/// What a search is doing.
pub enum Progress {
    Searching { tried: u64 },
    Shrinking { bytes: usize },
}

/// Hears of each step, from any thread.
pub type OnProgress = Arc<dyn Fn(Progress) + Send + Sync>;

/// How a search ended.
pub struct Report {
    /// The inputs that the solution ran on, up to the first that broke it.
    pub iterations: u64,
    pub counterexample: Option<Counterexample>,
    pub warnings: Vec<String>,
}

/// The smallest failing input that was found.
pub struct Counterexample {
    pub failure: Failure,
    /// What the solution printed, safe to show.
    pub output: String,
    pub repeats: Repeats,
    /// It comes from a learned grammar, and is none of the problem's tests.
    pub is_doubtful: bool,
    /// The size of the input that was first found.
    pub found_bytes: usize,
    /// No step of shrinking is left that keeps the failure.
    pub minimal: bool,
    /// Shrinking was cut short.
    pub out_of_time: bool,
}

/// An input, its answer, and how the solution failed on it.
#[derive(Clone)]
pub struct Failure {
    pub input: Arc<[u8]>,
    pub answer: Arc<[u8]>,
    /// Both, with the settings of the group that takes them.
    test: sprague_problem::Test,
    pub result: TestResult,
}

impl Stress {
    /// Builds the reference and the generators, so that the search's time goes on searching.
    pub async fn build_programs(&self) -> Result<()> {
        if let Some(reference) = &self.judge.problem.reference {
            self.judge.problem_program(reference, "reference").await?;
        }
        for (generator, _) in &self.inputs.generators {
            self.judge.problem_program(generator, "generator").await?;
        }
        Ok(())
    }
    /// `Err` is a judge error: one of the problem's own programs failed.
    pub async fn run(self: Arc<Self>, on_progress: OnProgress) -> Result<Report> {
        let search::SearchResult { iterations, next, failure, mut warnings } =
            search::run(&self, &on_progress).await?;
        let counterexample = match failure {
            Some(found) => {
                Some(reduce::run(&self, found, next, &on_progress, &mut warnings).await?)
            }
            None => None,
        };
        Ok(Report { iterations, counterexample, warnings })
    }
}
