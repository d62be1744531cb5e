//! Runs a failure again, to tell one that is steady from one that comes and goes.

use std::time::{Duration, Instant};

use anyhow::Result;
use serde::Serialize;
use sprague_base::verdict::Verdict;
use sprague_judge::TestRunner;

use super::Failure;
use crate::answers;

/// So many runs that agree, or as many as this time allows, show a program to be steady.
const STEADY: (u32, Duration) = (5, Duration::from_millis(500));
/// How long one that is not is run, to count its failures.
const COUNTED: (u32, Duration) = (100, Duration::from_secs(5));

/// What more runs on a counterexample gave, each in a fresh process.
#[derive(Clone, Copy, Default, Serialize)]
pub struct Repeats {
    pub runs: u32,
    pub failures: u32,
}

impl Repeats {
    pub fn is_intermittent(self) -> bool {
        self.failures < self.runs
    }

    fn add(&mut self, verdict: Verdict) {
        self.runs += 1;
        self.failures += u32::from(verdict.is_failure());
    }
}

/// `Err` if the reference does not keep to the answer that it gave.
pub async fn reference(runner: &mut TestRunner<'_>, failure: &Failure) -> Result<()> {
    let ((runs, time), started) = (STEADY, Instant::now());
    for _ in (0..runs).take_while(|_| started.elapsed() < time) {
        answers::confirm(&mut runner.programs, &failure.test).await?;
    }
    Ok(())
}

/// Also gives what the solution printed when it failed.
pub async fn solution(
    runner: &mut TestRunner<'_>,
    failure: &mut Failure,
) -> Result<(Repeats, String)> {
    let (mut repeats, mut whole_output, started) = (Repeats::default(), None, Instant::now());
    let verdict = failure.result.verdict;
    if verdict != Verdict::TimeLimit {
        let trial = runner.trial(&failure.test).await?;
        repeats.add(trial.result.verdict);
        whole_output = Some(trial.output).filter(|_| trial.result.verdict == verdict);
    }
    let wants_more = |repeats: Repeats| {
        let (runs, time) = if repeats.is_intermittent() { COUNTED } else { STEADY };
        repeats.runs < runs && started.elapsed() < time
    };
    while wants_more(repeats) {
        let result = runner.test(&failure.test).await?;
        repeats.add(result.verdict);
        // A fork's failure lacks standard error.
        if result.verdict == verdict && repeats.is_intermittent() {
            failure.result = result;
        }
    }
    let mut head = String::new();
    if let Some(evidence) = &mut failure.result.evidence {
        head.clone_from(&evidence.output);
        if evidence.mismatch.is_some() {
            evidence.output.clear();
        }
    }
    Ok((repeats, whole_output.filter(|_| !repeats.is_intermittent()).unwrap_or(head)))
}
