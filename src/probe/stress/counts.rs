//! What became of a search's inputs, and the warnings that follow from that.

use std::collections::{BTreeMap, BTreeSet, HashSet};

use anyhow::{Result, ensure};
use sprague_base::terminal::count;
use sprague_base::units::Size;

use super::{Report, Stress};
use crate::learn::InputRange;

/// What became of an input that did not end the search.
pub enum Tally {
    Judged(JudgedInput),
    /// The solution ran out of time only once.
    NearTimeLimit(JudgedInput),
    /// With the reason.
    Illegal(String),
    BruteFailed(String),
    TooSlow,
    /// It was left out, for reasons that say nothing of the programs.
    Unused,
}

pub struct JudgedInput {
    pub hash: u64,
    pub bytes: usize,
    /// The position of the widening that it was drawn from.
    pub widening: Option<usize>,
}

#[derive(Default)]
pub struct Counts {
    pub judged: u64,
    hashes: HashSet<u64>,
    largest: usize,
    widenings: BTreeSet<usize>,
    near_limit: u64,
    illegal: SkippedInputs,
    crashed: SkippedInputs,
    slow: u64,
    /// The number of the next input to count, and the later ones that have ended before it.
    next: u64,
    waiting: BTreeMap<u64, Tally>,
}

#[derive(Default)]
struct SkippedInputs {
    count: u64,
    /// Why the earliest was.
    reason: String,
}

impl SkippedInputs {
    fn add(&mut self, reason: String) {
        self.count += 1;
        if self.count == 1 {
            self.reason = reason;
        }
    }
}

impl Counts {
    pub fn start_round(&mut self) {
        (self.next, self.waiting) = (0, BTreeMap::new());
    }

    /// Inputs are counted in their own order, and only those before `end`.
    pub fn add(&mut self, index: u64, tally: Tally, end: u64) {
        self.waiting.insert(index, tally);
        while self.next < end
            && let Some(tally) = self.waiting.remove(&self.next)
        {
            self.next += 1;
            self.near_limit += u64::from(matches!(tally, Tally::NearTimeLimit(_)));
            match tally {
                Tally::Judged(input) | Tally::NearTimeLimit(input) => {
                    self.judged += 1;
                    self.hashes.insert(input.hash);
                    self.largest = self.largest.max(input.bytes);
                    self.widenings.extend(input.widening);
                }
                Tally::Illegal(reason) => self.illegal.add(reason),
                Tally::BruteFailed(reason) => self.crashed.add(reason),
                Tally::TooSlow => self.slow += 1,
                Tally::Unused => {}
            }
        }
    }

    pub fn passed_over(&self) -> u64 {
        self.illegal.count + self.crashed.count + self.slow
    }

    /// `Err` if every new input was passed over.
    pub fn ensure_useful(&self, stress: &Stress) -> Result<()> {
        ensure!(
            self.judged > stress.inputs.given.len() as u64 || self.passed_over() == 0,
            "the solution was never run{}: {}",
            if self.judged == 0 { "" } else { " but on the samples" },
            self.warnings(stress).join("; ")
        );
        Ok(())
    }

    pub fn report(&self, stress: &Stress, report: &mut Report) {
        (report.iterations, report.distinct_inputs) = (self.judged, self.hashes.len() as u64);
        report.skipped = self.crashed.count + self.slow;
        report.warnings = self.warnings(stress);
        let inputs = &stress.inputs;
        report.searched =
            inputs.range.as_ref().filter(|_| inputs.drawn).map(|it| self.searched(it));
        let [made, distinct] = [self.judged, report.distinct_inputs]
            .map(|all| all.saturating_sub(inputs.given.len() as u64));
        if !inputs.drawn && report.counterexample.is_none() && distinct.max(1) * 4 < made {
            report.warnings.push(format!(
                "the generator repeats itself: {made} runs gave only {}. It should take its seed \
                 from its last argument",
                count(distinct as usize, "new input")
            ));
        }
    }

    fn searched(&self, range: &InputRange) -> String {
        let widenings = self.widenings.iter().map(|&at| range.widenings[at].clone()).collect();
        let within = InputRange { widenings, ..range.clone() }.searched();
        format!("{within}. The largest had {}", Size(self.largest as u64))
    }

    fn warnings(&self, stress: &Stress) -> Vec<String> {
        let (all, mut warnings) = (self.judged + self.passed_over(), Vec::new());
        let other = match stress.brute {
            true if stress.judge.problem.needs_solver() => "solver",
            true => "brute force",
            false => "reference",
        };
        if let SkippedInputs { count: count @ 1.., reason } = &self.illegal {
            warnings.push(format!("{count} of {all} inputs were not legal; the first: {reason}"));
        }
        if let SkippedInputs { count: count @ 1.., reason } = &self.crashed {
            warnings.push(format!(
                "the {other} failed on {count} of {all} inputs; the first: {reason}"
            ));
        }
        if let slow @ 1.. = self.slow {
            warnings.push(format!("{slow} of {all} inputs were too large for the {other}"));
        }
        if let near @ 1.. = self.near_limit {
            warnings.push(format!(
                "on {near} of {all} inputs the solution is so near the time limit that one of two runs missed it"
            ));
        }
        warnings
    }
}
