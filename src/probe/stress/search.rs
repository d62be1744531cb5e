//! Tries inputs on all cores. The result is the first failure in the inputs' own order, so it does
//! not depend on which worker was quickest.

use std::collections::BTreeSet;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Instant;

use anyhow::{Result, bail};
use futures_util::future::try_join_all;
use tokio::sync::watch;

use super::input_checker::{InputChecker, Outcome};
use super::{Failure, OnProgress, Progress, Stress, job_thread};

/// The search is given up when this many inputs, and no others, were of no use.
const MAX_USELESS_INPUTS: u64 = 1000;

pub struct SearchResult {
    pub iterations: u64,
    /// The number of the first input that was not looked at.
    pub next: u64,
    pub failure: Option<Failure>,
    pub warnings: Vec<String>,
}

#[derive(Default)]
struct Counts {
    next: u64,
    passed: u64,
    /// The numbers of the inputs that were passed over.
    illegal: SkippedInputs,
    crashed: SkippedInputs,
    slow: BTreeSet<u64>,
    /// Those on which the solution ran out of time only once.
    near_limit: BTreeSet<u64>,
    /// The brute force gets no input that is as bulky as one of these.
    too_large: Vec<InputSize>,
    /// The earliest input that failed, or that met a judge error.
    end: Option<(u64, Result<Failure>)>,
}

#[derive(Default)]
struct SkippedInputs {
    numbers: BTreeSet<u64>,
    /// Why the earliest was.
    reason: String,
}

impl SkippedInputs {
    fn add(&mut self, index: u64, reason: String) {
        self.numbers.insert(index);
        if self.numbers.first() == Some(&index) {
            self.reason = reason;
        }
    }
}

/// Long inputs are slow for their length, but short ones may be so for their values.
#[derive(Clone, Copy)]
struct InputSize {
    bytes: usize,
    largest: u64,
}

impl InputSize {
    const SHORT: usize = 256;

    fn of(input: &[u8]) -> Self {
        let value = |digits: &[u8]| {
            let push =
                |sum: u64, digit: &u8| sum.saturating_mul(10).saturating_add((digit - b'0').into());
            digits.iter().fold(0, push)
        };
        let largest = input.split(|byte| !byte.is_ascii_digit()).map(value).max();
        Self { bytes: input.len(), largest: largest.unwrap_or(0) }
    }

    /// What to pass over, once this was too slow.
    fn cutoff(self) -> Self {
        match self.bytes {
            ..=Self::SHORT => self,
            long => Self { bytes: (long / 8).max(Self::SHORT), largest: 0 },
        }
    }

    fn reaches(self, cutoff: &Self) -> bool {
        self.bytes >= cutoff.bytes && self.largest >= cutoff.largest
    }
}

struct Search {
    stress: Arc<Stress>,
    on_progress: OnProgress,
    deadline: Instant,
    counts: Mutex<Counts>,
    /// Inputs from this number on are not needed.
    limit: watch::Sender<u64>,
}

pub async fn run(stress: &Arc<Stress>, on_progress: &OnProgress) -> Result<SearchResult> {
    let search = Arc::new(Search {
        stress: stress.clone(),
        on_progress: on_progress.clone(),
        deadline: Instant::now() + stress.time,
        counts: Mutex::default(),
        limit: watch::Sender::new(stress.iterations),
    });
    let jobs = stress.judge.context.jobs;
    try_join_all((0..jobs).map(|job| job_thread::run(job, jobs, search.clone().work()))).await?;
    let counts = std::mem::take(&mut *search.counts());
    let next = counts.end.as_ref().map_or(counts.next, |(index, _)| index + 1);
    let failure = counts.end.map(|(_, end)| end).transpose()?;
    let [illegal, crashed, slow] = [&counts.illegal.numbers, &counts.crashed.numbers, &counts.slow]
        .map(|numbers| numbers.range(..next).count());
    let mut warnings = Vec::new();
    if illegal > 0 {
        let why = &counts.illegal.reason;
        warnings.push(format!("{illegal} of {next} inputs were not legal; the first: {why}"));
    }
    if crashed > 0 {
        let why = &counts.crashed.reason;
        warnings.push(format!(
            "the {} failed on {crashed} of {next} inputs; the first: {why}",
            if stress.brute { "brute force" } else { "reference" }
        ));
    }
    if slow > 0 {
        warnings.push(format!("{slow} of {next} inputs were too large for the brute force"));
    }
    if let near @ 1.. = counts.near_limit.range(..next).count() {
        warnings.push(format!(
            "on {near} of {next} inputs the solution is so near the time limit that one of two runs missed it"
        ));
    }
    let iterations = next - (illegal + crashed + slow) as u64;
    if iterations == 0
        || (failure.is_none()
            && iterations <= stress.inputs.samples.len() as u64
            && iterations < next)
    {
        bail!(
            "the solution was never run{}: {}",
            if iterations == 0 { "" } else { " but on the samples" },
            warnings.join("; ")
        );
    }
    Ok(SearchResult { iterations, next, failure, warnings })
}

impl Search {
    fn counts(&self) -> MutexGuard<'_, Counts> {
        self.counts.lock().unwrap_or_else(PoisonError::into_inner)
    }

    async fn work(self: Arc<Self>) -> Result<()> {
        let mut input_checker = InputChecker::new(&self.stress).await?;
        let mut limit = self.limit.subscribe();
        while let Some(index) = self.claim() {
            let needless = async { drop(limit.wait_for(|&limit| limit <= index).await) };
            let examined = async {
                let outcome = self.examine(index, &mut input_checker).await?;
                input_checker.doubt_timeout(outcome).await
            };
            tokio::select! {
                outcome = examined => self.record(index, outcome),
                () = needless => break,
            }
        }
        Ok(())
    }

    fn claim(&self) -> Option<u64> {
        let mut counts = self.counts();
        let index = counts.next;
        let hopeless =
            counts.passed <= self.stress.inputs.samples.len() as u64 && index >= MAX_USELESS_INPUTS;
        let late = index > 0 && Instant::now() >= self.deadline;
        (index < *self.limit.borrow() && !hopeless && !late).then(|| {
            counts.next += 1;
            index
        })
    }

    async fn examine(&self, index: u64, input_checker: &mut InputChecker<'_>) -> Result<Outcome> {
        if let Some(sample) = self.stress.inputs.samples.get(index as usize) {
            return input_checker.examine_sample(sample).await;
        }
        let input = self.stress.inputs.make(index, &mut input_checker.test_runner.programs).await?;
        let size = self.stress.brute.then(|| InputSize::of(&input));
        if size
            .is_some_and(|size| self.counts().too_large.iter().any(|cutoff| size.reaches(cutoff)))
        {
            // Nothing else here waits, and a worker is stopped only where it does.
            tokio::task::yield_now().await;
            return Ok(Outcome::TooSlowForBrute);
        }
        let outcome = input_checker.examine(input).await?;
        if let Outcome::TooSlowForBrute = outcome {
            self.counts().too_large.extend(size.map(InputSize::cutoff));
        }
        Ok(outcome)
    }

    fn record(&self, index: u64, outcome: Result<Outcome>) {
        let mut counts = self.counts();
        let end = match outcome {
            Ok(Outcome::Failed(failure)) => Ok(*failure),
            Err(error) => Err(error),
            Ok(outcome @ (Outcome::Passed | Outcome::NearTimeLimit)) => {
                counts
                    .near_limit
                    .extend(matches!(outcome, Outcome::NearTimeLimit).then_some(index));
                counts.passed += 1;
                return (self.on_progress)(Progress::Searching { tried: counts.passed });
            }
            Ok(Outcome::Illegal(reason)) => {
                return counts.illegal.add(index, reason);
            }
            Ok(Outcome::BruteFailed(fault)) => return counts.crashed.add(index, fault),
            Ok(Outcome::TooSlowForBrute) => {
                counts.slow.insert(index);
                return;
            }
        };
        if index < *self.limit.borrow() {
            counts.end = Some((index, end));
            self.limit.send_replace(index);
        }
    }
}
