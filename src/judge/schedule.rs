//! Runs a solution's tests in parallel, with the result that running them in order would give.

use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use anyhow::Result;
use futures_util::future::try_join_all;
use tokio::sync::{Mutex, watch};

use super::{Event, Judge, Options, TestResult, TestRunner};
use crate::judge::program::Program;

pub async fn run(
    judge: &Judge,
    program: &Arc<Program>,
    chosen: &[usize],
    options: &Options,
    on_event: &(dyn Fn(Event) + Sync),
) -> Result<Vec<TestResult>> {
    let tests = &judge.problem.tests;
    let mut queue = chosen.to_vec();
    queue.sort_by_key(|&index| options.first.as_ref() != Some(&tests[index].name));
    let next = AtomicUsize::new(0);
    let failed = Mutex::new(vec![false; tests.len()]);
    // The tests that failures so far have made pointless.
    let skippable = watch::Sender::new(vec![false; tests.len()]);

    let work = || async {
        let (mut test_runner, mut results) = (None, Vec::new());
        let mut moved = skippable.subscribe();
        while let Some(&index) = queue.get(next.fetch_add(1, Relaxed)) {
            if skippable.borrow()[index] {
                continue;
            }
            let mut current = match test_runner.take() {
                Some(test_runner) => test_runner,
                None => TestRunner::new(judge, program.clone()).await?,
            };
            let result = tokio::select! {
                result = current.test(&tests[index]) => result,
                // The test runner is dropped with the run, which ends its programs.
                () = async { drop(moved.wait_for(|skippable| skippable[index]).await) } => continue,
            };
            test_runner = Some(current);
            if !options.all_tests && result.verdict.is_failure() {
                let mut failed = failed.lock().await;
                failed[index] = true;
                skippable.send_replace(judge.problem.scoring.skippable(&failed));
            }
            on_event(Event::Tested { index, result: result.clone() });
            results.push((index, result));
        }
        anyhow::Ok(results)
    };
    let workers = options.workers.unwrap_or(judge.context.jobs).max(1).min(queue.len());
    let finished = try_join_all((0..workers).map(|_| work())).await?;

    let skippable = skippable.borrow();
    let mut results: Vec<Option<TestResult>> = vec![None; tests.len()];
    for (index, result) in finished.into_iter().flatten().filter(|(index, _)| !skippable[*index]) {
        results[index] = Some(result);
    }
    let take = |&index: &usize| {
        results[index].take().unwrap_or_else(|| TestResult::skipped(&tests[index].name))
    };
    Ok(chosen.iter().map(take).collect())
}
