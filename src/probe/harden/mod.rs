//! Looks for wrong programs that a problem's tests accept, and for tests that would reject them.
//!
//! `mutate` makes [`Mutant`]s of the right solutions. A `pool` of legal inputs gets its answers
//! once. `trial` runs each mutant on the tests and then on the pool, and `select` picks the new tests.

mod mutants;
mod mutate;
mod pool;
mod select;
mod trial;
pub mod view;

use std::sync::Arc;
use std::time::Duration;

use anyhow::{Result, ensure};
use futures_util::{StreamExt, stream};
use serde::Serialize;
use sprague_base::verdict::Verdict;
use sprague_grammar::Grammar;
use sprague_judge::{Judge, ProblemPrograms};
use sprague_problem::Input;
use tokio::time::{Instant, timeout_at};

use self::mutants::Mutant;
use self::pool::Case;
use self::trial::{MutantResult, Trials};
use super::legality::Legality;
use super::save::{NewTest, Place};
use super::{answers, learn};

/// The shares of the time by which the pool is full, and by which the last mutant is given up.
const POOL_SHARE: f64 = 0.25;
const TRIAL_SHARE: f64 = 0.92;

/// One attempt to find what the tests miss.
pub struct Hardening<'a> {
    pub judge: &'a Judge,
    pub seed: u64,
    pub time: Duration,
    pub on_progress: &'a (dyn Fn(Progress) + Sync),
}

/// What `harden` is doing.
pub enum Progress {
    Drawing { inputs: usize },
    Trying { done: usize, total: usize, exposed: usize },
    Selecting,
}

/// What `harden` found. As JSON, this is the document that it prints.
#[derive(Default, Serialize)]
pub struct Report {
    pub problem: String,
    pub seed: u64,
    /// Those that compile and were tried: the sum of the next three.
    pub mutants: usize,
    pub caught: usize,
    pub exposed: usize,
    pub undecided: usize,
    /// Those for which no time was left.
    pub untried: usize,
    pub inputs: usize,
    pub exposures: Vec<Exposure>,
    /// The names of the tests that were added.
    pub saved: Vec<String>,
    pub warnings: Vec<String>,
    #[serde(skip)]
    new_tests: Vec<Case>,
}

/// A wrong program that the tests accept, and an input on which it fails.
#[derive(Serialize)]
pub struct Exposure {
    pub source: String,
    pub diff: Option<mutate::Diff>,
    pub verdict: Verdict,
    /// The heads of the input and its answer.
    pub input: String,
    pub expected: String,
}

impl Hardening<'_> {
    pub async fn run(&self) -> Result<Report> {
        let problem = &self.judge.problem;
        ensure!(!problem.mode.is_submit_answer(), "{} takes answers, not programs", problem.name);
        ensure!(
            problem.reference.is_some(),
            "{} has no reference: add one, or an accepted solution",
            problem.name
        );
        let mut report =
            Report { problem: problem.name.clone(), seed: self.seed, ..Report::default() };
        let grammar = self.grammar(&mut report.warnings).await?;
        let originals = mutants::originals(self.judge, &mut report.warnings).await?;
        let mutants = mutants::all(self.judge, &originals, self.seed).await?;
        let started = Instant::now();
        let by = |share: f64| started + self.time.mul_f64(share);
        let pool = pool::fill(
            self,
            grammar.clone(),
            &originals,
            [by(POOL_SHARE), by(2.0 * POOL_SHARE)],
            &mut report,
        )
        .await?;
        report.inputs = pool.len();
        let trials =
            Trials::new(self.judge, grammar.as_deref(), &pool, &originals, by(TRIAL_SHARE)).await?;

        let mut results = stream::iter(mutants.iter().enumerate())
            .map(async |(at, mutant)| (at, trials.run(mutant).await))
            .buffer_unordered(self.judge.context.jobs);
        let (mut done, mut exposed) = (0, Vec::new());
        while let Ok(Some((at, result))) = timeout_at(by(TRIAL_SHARE), results.next()).await {
            done += 1;
            match result? {
                MutantResult::Unbuilt => {}
                MutantResult::Caught => report.caught += 1,
                MutantResult::Undecided => report.undecided += 1,
                MutantResult::Exposed(found) => exposed.push((at, found)),
            }
            (self.on_progress)(Progress::Trying {
                done,
                total: mutants.len(),
                exposed: exposed.len(),
            });
        }
        drop(results);
        ensure!(
            done > 0 || mutants.is_empty(),
            "there was no time for any mutant: give more with --for"
        );
        exposed.sort_by_key(|(at, _)| *at);
        (report.exposed, report.untried) = (exposed.len(), mutants.len() - done);
        report.mutants = report.caught + report.exposed + report.undecided;
        for (at, found) in &exposed {
            let Mutant { name, diff, .. } = &mutants[*at];
            let head = |bytes: &[u8]| {
                String::from_utf8_lossy(&bytes[..bytes.len().min(4096)]).into_owned()
            };
            report.exposures.push(Exposure {
                source: name.clone(),
                diff: diff.clone(),
                verdict: found.verdict,
                input: head(&found.case.input),
                expected: head(&found.case.answer),
            });
        }
        (self.on_progress)(Progress::Selecting);
        let exposed: Vec<_> = exposed.into_iter().map(|(_, found)| found).collect();
        report.new_tests = select::tests(&trials, &exposed, &pool, by(1.0)).await?;
        // A wrong answer would expose a harmless mutant, and once saved, fail right solutions.
        let mut programs = ProblemPrograms::new(self.judge);
        for case in &report.new_tests {
            answers::confirm(&mut programs, &case.test()).await?;
        }
        Ok(report)
    }

    /// `None` where an author's own generators are all that is known to be legal.
    async fn grammar(&self, warnings: &mut Vec<String>) -> Result<Option<Arc<Grammar>>> {
        let problem = &self.judge.problem;
        let has_validators = Legality::new(problem).has_validators(problem);
        let has_generators =
            problem.tests.iter().any(|test| matches!(test.input, Input::Generated { .. }));
        if problem.grammar.is_some() || (has_generators && !has_validators) {
            return Ok(problem.grammar.clone());
        }
        let learned = match learn::learn(self.judge).await {
            Err(error) if has_generators => {
                warnings.push(format!("{error:#}"));
                return Ok(None);
            }
            learned => learned?,
        };
        warnings.extend(learned.warnings);
        if !has_validators {
            warnings.push("the inputs come from a learned grammar, and no validator checks them: see `sprague grammar`".into());
        }
        Ok(Some(learned.grammar.into()))
    }

    /// Adds the tests that `report` chose.
    pub async fn save(&self, place: &Place, report: &mut Report) -> Result<()> {
        let (mut programs, mut tests) = (ProblemPrograms::new(self.judge), Vec::new());
        for Case { input, answer, .. } in &report.new_tests {
            match place.group_for(&mut programs, input).await? {
                Some(group) => tests.push(NewTest { input, answer, group }),
                None => report.warnings.push("an input is left out, as it fits no group".into()),
            }
        }
        let saved = place.save(&self.judge.problem, "harden", &tests)?;
        report.saved.extend(saved.into_iter().filter(|it| it.path.is_some()).map(|it| it.test));
        Ok(())
    }
}
