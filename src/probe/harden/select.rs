//! Chooses the tests to add.

use std::time::Duration;

use anyhow::Result;
use tokio::time::{Instant, timeout_at};

use super::pool::{Case, SHORT, by_answer};
use super::trial::{Exposed, MutantRunner, Trials};

/// Mutants are only some of the ways to be wrong, so each kind of answer also gets tests of mixed sizes.
const MIXED_TESTS: usize = 18;
const LONG_TESTS: usize = 4;
const LONGEST_EXTRA: usize = 4 << 20;

/// Tests that together reject every exposed mutant. There are none if none was exposed.
pub async fn tests(
    trials: &Trials<'_>,
    exposed: &[Exposed],
    pool: &[Case],
    deadline: Instant,
) -> Result<Vec<Case>> {
    if exposed.is_empty() {
        return Ok(Vec::new());
    }
    let (families, mut chosen) = (by_answer(pool), Vec::<Case>::new());
    for family in &families {
        let mut family = family.clone();
        family.sort_by_key(|case| case.input.len());
        let count = (MIXED_TESTS / families.len()).min(family.len());
        // The shortest are passed over: shrinking gives those.
        let start = (family.len() / 4).min(family.len() - count);
        chosen.extend(
            (1..=count)
                .map(|step| family[start + (family.len() - start) * step / count - 1].clone()),
        );
    }
    let long = pool.iter().filter(|case| (SHORT + 1..=LONGEST_EXTRA).contains(&case.input.len()));
    let mut needed = Vec::<Case>::new();
    for found in exposed {
        if needed.iter().any(|case| case.input == found.case.input) {
            continue;
        }
        let is_rejected = async {
            if Instant::now() >= deadline {
                return Ok(false);
            }
            let mut runner = MutantRunner::new(trials.judge, &found.built).await?;
            for case in needed.iter().filter(|case| case.input.len() <= SHORT) {
                if runner.failure(&case.test(), Duration::MAX).await?.is_some() {
                    return Ok(true);
                }
            }
            anyhow::Ok(false)
        };
        if !timeout_at(deadline, is_rejected).await.unwrap_or(Ok(false))? {
            needed.push(found.case.clone());
        }
    }
    needed.extend(chosen.into_iter().chain(long.take(LONG_TESTS).cloned()));
    needed.sort_by(|a, b| (a.input.len(), &a.input).cmp(&(b.input.len(), &b.input)));
    needed.dedup_by(|a, b| a.input == b.input);
    Ok(needed)
}
