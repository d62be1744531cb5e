//! Runs a solution's tests in parallel, with the result that running them in order would give.

use std::sync::Arc;
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;

use futures_util::future::{BoxFuture, try_join_all};
use sprague_problem::Problem;
use tokio::sync::{Mutex, watch};

use crate::error::Result;
use crate::program::Program;
use crate::{Event, Judge, Options, TestResult, TestRunner};

const MANY_TESTS: usize = 24;

#[inline(never)]
pub fn run<'b>(
    judge: &'b Judge,
    program: &'b Arc<Program>,
    chosen: &'b [usize],
    options: &'b Options,
    on_event: &'b (dyn Fn(Event) + Sync),
) -> BoxFuture<'b, Result<Vec<TestResult>>> {
    Box::pin(async move {
        let run_test = |runner: Option<_>, index: usize| async move {
            let mut runner = match runner {
                Some(runner) => runner,
                None => TestRunner::new(judge, program.clone()).await?,
            };
            let test = &judge.problem.tests[index];
            let result =
                runner.test(test).await.or_else(|error| TestResult::of_error(&test.name, error))?;
            tracing::trace!("{} on {}: {}", program.name, test.name, result.verdict);
            Ok((runner, result))
        };
        // One more runner than slots gets the next test ready. Its sandbox must pay for itself.
        let is_light =
            |&&index: &&usize| super::runner::is_light(&judge.problem, &judge.problem.tests[index]);
        let has_spare = chosen.iter().filter(is_light).nth(MANY_TESTS).is_some();
        let jobs = options.workers.unwrap_or(judge.context.jobs + usize::from(has_spare));
        in_parallel(&judge.problem, chosen, options, jobs, run_test, on_event).await
    })
}

/// `run_test` gets back the runner that it gave for the job's last test. A run that is no longer
/// needed is dropped, and its runner with it, which ends its programs.
async fn in_parallel<R, F: Future<Output = Result<(R, TestResult)>>>(
    problem: &Problem,
    chosen: &[usize],
    options: &Options,
    jobs: usize,
    run_test: impl Fn(Option<R>, usize) -> F,
    on_event: &(dyn Fn(Event) + Sync),
) -> Result<Vec<TestResult>> {
    let tests = &problem.tests;
    let mut queue = chosen.to_vec();
    queue.sort_by_key(|&index| options.first.as_ref() != Some(&tests[index].name));
    let next = AtomicUsize::new(0);
    let failed = Mutex::new(vec![false; tests.len()]);
    // The tests that failures so far have made pointless.
    let skippable = watch::Sender::new(vec![false; tests.len()]);

    let job = || async {
        let (mut runner, mut results) = (None, Vec::new());
        let mut changes = skippable.subscribe();
        while let Some(&index) = queue.get(next.fetch_add(1, Relaxed)) {
            if skippable.borrow()[index] {
                continue;
            }
            let (used, result) = tokio::select! {
                finished = run_test(runner.take(), index) => finished?,
                () = async { drop(changes.wait_for(|skippable| skippable[index]).await) } => continue,
            };
            runner = Some(used);
            if !options.all_tests && result.verdict.is_failure() {
                let mut failed = failed.lock().await;
                failed[index] = true;
                skippable.send_replace(problem.scoring.skippable(&failed));
            }
            on_event(Event::Tested { index, result: result.clone() });
            results.push((index, result));
        }
        Result::<_>::Ok(results)
    };
    let finished = try_join_all((0..jobs.max(1).min(queue.len())).map(|_| job())).await?;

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

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use sprague_base::verdict::Verdict::{
        Accepted, Skipped, WrongAnswer, {self},
    };
    use sprague_problem::{Data, Input, Test};

    use super::*;
    use crate::JudgeError;

    /// Each test takes some turns of the event loop, and ends in a verdict or a failing machine.
    fn verdicts(
        tests: &[(usize, Option<Verdict>)],
        options: &Options,
        jobs: usize,
    ) -> Result<Vec<Verdict>> {
        let test =
            |index: usize| Test::new(index.to_string(), Input::Given(Data::inline("")), None);
        let problem = Problem { tests: (0..tests.len()).map(test).collect(), ..Problem::default() };
        let run_test = |_, index: usize| async move {
            let (turns, verdict) = tests[index];
            for _ in 0..turns {
                tokio::task::yield_now().await;
            }
            Ok(((), TestResult::unrun("", verdict.ok_or(anyhow::anyhow!("no disk"))?, "")))
        };
        let chosen: Vec<usize> = (0..tests.len()).collect();
        let runtime = tokio::runtime::Builder::new_current_thread().build()?;
        let results =
            runtime.block_on(in_parallel(&problem, &chosen, options, jobs, run_test, &|_| ()))?;
        Ok(results.iter().map(|result| result.verdict).collect())
    }

    #[test]
    fn a_failure_cancels_a_later_test_and_waits_for_an_earlier_one() {
        let tests = [(50, Some(Accepted)), (1, Some(WrongAnswer)), (100_000, None)];
        let got = verdicts(&tests, &Options::default(), 3).unwrap();
        assert_eq!(got, [Accepted, WrongAnswer, Skipped]);
    }

    #[test]
    fn a_failing_machine_gives_no_verdict() {
        let got = verdicts(&[(1, Some(Accepted)), (1, None)], &Options::default(), 2);
        assert!(matches!(got, Err(JudgeError::Machine(_))), "{got:?}");
    }

    proptest! {
        #[test]
        fn any_timing_gives_the_result_of_a_run_in_order(
            tests in prop::collection::vec((0usize..8, prop::bool::weighted(0.2)), 1..12),
            (jobs, first, all_tests) in (1usize..5, 0usize..20, any::<bool>()),
        ) {
            let verdict = |fails| if fails { WrongAnswer } else { Accepted };
            let mut expected: Vec<_> = tests.iter().map(|&(_, fails)| verdict(fails)).collect();
            if let Some(failure) = tests.iter().position(|(_, fails)| *fails && !all_tests) {
                expected[failure + 1..].fill(Skipped);
            }
            let tests: Vec<_> = tests.iter().map(|&(turns, fails)| (turns, Some(verdict(fails)))).collect();
            let options = Options { first: Some(first.to_string()), all_tests, ..Options::default() };
            prop_assert_eq!(verdicts(&tests, &options, jobs).unwrap(), expected);
        }
    }
}
