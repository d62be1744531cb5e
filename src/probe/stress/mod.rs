//! Searches for an input that breaks a solution, and makes it small.
//!
//! A [`Stress`] searches its [`Inputs`] in rounds: the narrowest grammar first, where a failure is
//! a [`Counterexample`], and then its widenings, where one is only a [`Lead`]. In a round, `search`
//! shares the inputs among the jobs, `feedback` tells the pool what they did, and `input_checker`
//! judges each. `reduce` shrinks a failure.

mod counts;
mod doubt;
mod feedback;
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
use futures_util::future::BoxFuture;
pub use inputs::Inputs;
pub use overrides::{Overrides, read_grammar};
pub use repeat::Repeats;
use sprague_judge::program::Program;
use sprague_judge::{Judge, TestResult};

use self::counts::Counts;
use self::search::Round;
use crate::learn::{InputRange, RULES};

/// One search for a counterexample.
pub struct Stress {
    pub judge: Arc<Judge>,
    pub solution: Arc<Program>,
    pub inputs: Inputs,
    /// The reference is a brute force, so inputs that it takes too long on are passed over.
    pub brute: bool,
    /// How long to search, and how many inputs to try at most.
    pub time: Duration,
    pub iterations: u64,
    pub shrink_time: Duration,
    /// How many inputs are tried at once.
    pub jobs: usize,
}

/// What a search is doing.
pub enum Progress {
    Searching {
        tried: u64,
    },
    /// The narrowest grammar gave nothing, and wider ones are being tried.
    Widening {
        tried: u64,
    },
    Shrinking {
        bytes: usize,
    },
}

/// Hears of each step, from any thread.
pub type OnProgress = Arc<dyn Fn(Progress) + Send + Sync>;

/// How a search ended. It has at most one of a counterexample, a lead and an undecided difference.
#[derive(Default)]
pub struct Report {
    /// The inputs that the solution ran on, up to the first that broke it.
    pub iterations: u64,
    pub distinct_inputs: u64,
    /// The inputs that the brute force could not answer.
    pub skipped: u64,
    /// The range of the inputs in words, if they were drawn.
    pub searched: Option<String>,
    /// Only this may blame the solution.
    pub counterexample: Option<Counterexample>,
    pub lead: Option<Lead>,
    pub undecided: Option<Undecided>,
    pub warnings: Vec<String>,
}

/// The smallest failing input that was found.
pub struct Counterexample {
    pub failure: Failure,
    /// What the solution printed, safe to show.
    pub output: String,
    pub repeats: Repeats,
    /// It comes from a learned grammar, and is none of the problem's tests.
    pub is_guessed: bool,
    /// The size of the input that was first found.
    pub found_bytes: usize,
    /// No step of shrinking is left that keeps the failure.
    pub minimal: bool,
    /// Shrinking was cut short.
    pub out_of_time: bool,
}

/// A failure on an input that is legal only if an assumption holds.
pub struct Lead {
    pub example: Counterexample,
    /// What `--confirm` and `--deny` take.
    pub id: String,
    pub assumes: String,
    pub how_to_settle: String,
}

/// An output that differs from the answer, and may be right all the same.
pub struct Undecided {
    pub example: Counterexample,
    /// With what would settle it.
    pub reason: String,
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
    /// Against the problem's reference, for ten seconds, with all of the jobs.
    pub fn new(judge: Arc<Judge>, solution: Arc<Program>, inputs: Inputs) -> Self {
        Self {
            jobs: judge.context.jobs,
            brute: judge.problem.needs_solver(),
            judge,
            solution,
            inputs,
            time: Duration::from_secs(10),
            iterations: u64::MAX,
            shrink_time: Duration::from_secs(30),
        }
    }

    /// `Err` is a judge error: one of the problem's own programs failed.
    pub fn run(self: Arc<Self>, on_progress: OnProgress) -> BoxFuture<'static, Result<Report>> {
        Box::pin(async move {
            let reference = self.build_programs().await?;
            let doubt = doubt::of_answers(&self).await?;
            let counts = Counts::default();
            let mut rounds =
                Rounds { stress: self, on_progress, reference, doubt, counts, warnings: vec![] };
            let mut report = rounds.run().await?;
            rounds.counts.report(&rounds.stress, &mut report);
            report.warnings.append(&mut rounds.warnings);
            Ok(report)
        })
    }

    /// Builds the generators and the reference, so that the search's time goes on searching.
    async fn build_programs(&self) -> Result<Option<Arc<Program>>> {
        for (generator, _) in &self.inputs.generators {
            self.judge.problem_program(generator, "generator").await?;
        }
        let Some(reference) = &self.judge.problem.reference else { return Ok(None) };
        Ok(Some(self.judge.problem_program(reference, "reference").await?))
    }
}

/// What the rounds of one search share.
struct Rounds {
    stress: Arc<Stress>,
    on_progress: OnProgress,
    reference: Option<Arc<Program>>,
    /// Why a different output may not be a wrong one.
    doubt: Option<String>,
    counts: Counts,
    warnings: Vec<String>,
}

impl Rounds {
    async fn run(&mut self) -> Result<Report> {
        let stress = self.stress.clone();
        let Stress { inputs, time, iterations, .. } = &*stress;
        let to_widen = inputs.range.as_ref().filter(|it| inputs.drawn && !it.widenings.is_empty());
        let shares = 1 + u32::from(to_widen.is_some());
        let round = Round {
            widened: Vec::new(),
            time: *time / shares,
            iterations: iterations.div_ceil(shares.into()),
            may_end_early: to_widen.is_some(),
        };
        let first = search::run(self, round).await?;
        if let Some(failure) = first.failure {
            let example = reduce::run(self, failure, None, first.next).await?;
            return Ok(self.conclude(example));
        }
        self.counts.ensure_useful(&stress)?;
        if let Some((failure, reason)) = first.difference.zip(self.doubt.clone()) {
            let example = reduce::run(self, failure, None, first.next).await?;
            return Ok(Report {
                undecided: Some(Undecided { example, reason }),
                ..Report::default()
            });
        }
        let Some(range) = to_widen else { return Ok(Report::default()) };
        let left = (time.saturating_sub(first.time), iterations - first.next);
        let Some(failure) = self.widen(range, left).await? else { return Ok(Report::default()) };
        let widened = range.needed_by(&failure.input).map(|it| it.grammar.clone());
        let example = reduce::run(self, failure, widened, 0).await?;
        Ok(self.conclude(example))
    }

    /// A failure under the likeliest widening that gives one. An unlikely widening often makes any
    /// two programs differ, so the search goes on with those before it.
    async fn widen(
        &mut self,
        range: &InputRange,
        (mut time, mut iterations): (Duration, u64),
    ) -> Result<Option<Failure>> {
        let (mut likelier, mut best) = (&range.widenings[..], None);
        while !likelier.is_empty() && !time.is_zero() && iterations > 0 {
            let widened = likelier.iter().map(|it| it.grammar.clone()).collect();
            let round = Round { widened, time, iterations, may_end_early: true };
            let searched = search::run(self, round).await?;
            let Some(failure) = searched.failure else { break };
            (time, iterations) = (time.saturating_sub(searched.time), iterations - searched.next);
            let needed = range.needed_by(&failure.input);
            let at = needed.and_then(|needed| likelier.iter().position(|it| it.id == needed.id));
            (likelier, best) = (&likelier[..at.unwrap_or(0)], Some(failure));
        }
        Ok(best)
    }

    /// A counterexample, unless its input rests on an assumption.
    fn conclude(&self, example: Counterexample) -> Report {
        let range = self.stress.inputs.range.as_ref().filter(|_| example.is_guessed);
        let unmet = range.map(|range| range.unmet.join(". ")).filter(|it| !it.is_empty());
        let promise = unmet.map(|unmet| format!("the input keeps this promise: {unmet}"));
        let widened = range.and_then(|range| range.needed_by(&example.failure.input));
        let (id, assumes, how_to_settle) = match (widened, promise) {
            (None, None) => return Report { counterexample: Some(example), ..Report::default() },
            (Some(widened), promise) => {
                let assumes = Vec::from_iter([widened.assumes.clone()].into_iter().chain(promise));
                (widened.id.clone(), assumes.join(", and "), widened.how_to_settle())
            }
            (None, Some(promise)) => {
                let how_to_settle = format!(
                    "If it does, it is a counterexample, and if every input would, add --confirm \
                     {RULES}. If not, try another --seed, or state the promise with --where"
                );
                (RULES.into(), promise, how_to_settle)
            }
        };
        let lead = Lead { example, id, assumes, how_to_settle };
        Report { lead: Some(lead), ..Report::default() }
    }
}
