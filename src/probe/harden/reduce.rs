//! Makes the failures few and small: the tests that reject them all, and inputs that can be read.

use std::rc::Rc;

use anyhow::Result;
use sprague_base::verdict::Verdict;
use sprague_grammar::{Grammar, Oracle};
use tokio::time::{Instant, timeout_at};

use super::cases::{Case, CaseMaker};
use super::mutants::Mutant;
use super::runs::Patience;
use super::search::Failure;

const SHRINK_TRIALS: u32 = 60;

/// Cases of which each mutant fails one. `failures` are in the order of the search's cases.
pub async fn cover(
    failures: &[&Failure],
    job: &mut CaseMaker<'_>,
    deadline: Instant,
) -> Result<Vec<Rc<Case>>> {
    let mut tests = Vec::<Rc<Case>>::new();
    // A mutant that held out longer needs a rarer input, which may well do for others too.
    for Failure { mutant, case, .. } in failures.iter().rev() {
        let is_covered = tests.iter().any(|test| test.hash == case.hash)
            || Instant::now() < deadline
                && timeout_at(deadline, fails_one(mutant, &tests, job))
                    .await
                    .unwrap_or(Ok(false))?;
        if !is_covered {
            tests.push(case.clone());
        }
    }
    Ok(tests)
}

async fn fails_one(mutant: &Mutant, tests: &[Rc<Case>], job: &mut CaseMaker<'_>) -> Result<bool> {
    for test in tests.iter().filter(|it| it.is_short()) {
        let verdict = job.runner.failure(mutant, test, Patience::Brief).await?;
        if verdict.is_some_and(|it| it != Verdict::TimeLimit) {
            return Ok(true);
        }
    }
    Ok(false)
}

/// Gives the failure a simpler case, where there is time.
pub async fn shrink(
    failure: &mut Failure,
    grammar: &Grammar,
    job: &mut CaseMaker<'_>,
    deadline: Instant,
) -> Result<()> {
    // Each step on a slow mutant would cost the whole limit.
    if failure.verdict != Verdict::TimeLimit && Instant::now() < deadline {
        let input = failure.case.input.read()?;
        let mut shrinker = Shrinker { job, failure, trials: 0 };
        let _cut_short = timeout_at(deadline, grammar.shrink(&input, &mut shrinker)).await;
    }
    Ok(())
}

struct Shrinker<'a, 'b> {
    job: &'a mut CaseMaker<'b>,
    failure: &'a mut Failure,
    trials: u32,
}

impl Oracle for Shrinker<'_, '_> {
    type Stop = ();

    async fn fails(&mut self, input: Vec<u8>) -> Result<bool, ()> {
        let Self { job, failure, trials } = self;
        *trials += 1;
        let Some(case) =
            job.unvalidated_case(input.into(), failure.case.assumes).await.map_err(drop)?
        else {
            return Ok(false);
        };
        let verdict =
            job.runner.failure(&failure.mutant, &case, Patience::Brief).await.map_err(drop)?;
        let fails = verdict == Some(failure.verdict) && job.is_sound(&case).await.map_err(drop)?;
        if fails {
            failure.case = case;
        }
        Ok(fails)
    }

    async fn pause(&mut self) -> Result<(), ()> {
        tokio::task::yield_now().await;
        if self.trials < SHRINK_TRIALS { Ok(()) } else { Err(()) }
    }
}
