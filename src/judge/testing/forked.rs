//! Tests a solution in a fork, which is quick, and tells its own failures from those that forking causes.

use std::time::Instant;

use futures_util::future::BoxFuture;
use sprague_base::verdict::Verdict;
use sprague_problem::{Data, Test};

use crate::check::CheckResult;
use crate::error::Result;
use crate::program::Forked;
use crate::testing::{assess, awards};
use crate::{Evidence, TestResult, TestRunner};

/// Forking is to blame if this many more forks fail, and as many fresh processes pass.
const COMPARISONS: u32 = 8;

enum InFork {
    Passed,
    Failed(Box<TestResult>),
    Stalled,
    Unknown,
}

impl TestRunner<'_> {
    /// How the solution fails `test`, if it does. A failure that comes and goes counts.
    #[inline(never)]
    pub fn failure<'b>(&'b mut self, test: &'b Test) -> BoxFuture<'b, Result<Option<TestResult>>> {
        Box::pin(async move {
            let input = self.programs.input(test).await?;
            let answer = self.programs.answer(test, &input).await?;
            let in_fork = self.test_in_fork(test, &input, &answer).await?;
            if let InFork::Passed = in_fork {
                return Ok(None);
            }
            let (program, mut fresh) =
                (self.runner.program.clone(), self.test_for(test, true).await?);
            match in_fork {
                _ if fresh.verdict.is_failure() => {}
                InFork::Failed(seen) => {
                    for _ in 0..COMPARISONS {
                        self.programs.forks.iter_mut().for_each(|forks| forks.restart(&program));
                        // Two runs that are alike in every way ended differently.
                        if let InFork::Passed = self.test_in_fork(test, &input, &answer).await? {
                            return Ok(Some(*seen));
                        }
                        fresh = self.test_for(test, true).await?;
                        if fresh.verdict.is_failure() {
                            return Ok(Some(fresh));
                        }
                    }
                    self.programs.forks.iter_mut().for_each(|forks| forks.give_up(&program));
                }
                // Only a fresh process tells a hang from a busy machine. The search for one costs what the stall did.
                InFork::Stalled => {
                    let deadline = Instant::now() + self.limits.time;
                    while !fresh.verdict.is_failure() && Instant::now() + fresh.cpu() * 2 < deadline
                    {
                        fresh = self.test_for(test, true).await?;
                    }
                }
                InFork::Passed | InFork::Unknown => {}
            }
            Ok(fresh.verdict.is_failure().then_some(fresh))
        })
    }

    async fn test_in_fork(&mut self, test: &Test, input: &Data, answer: &Data) -> Result<InFork> {
        let (judge, program) = (self.programs.judge, &self.runner.program);
        let mode = &judge.problem.mode;
        let is_plain = !mode.is_interactive()
            && mode.max_passes() == 1
            && mode.named_files().is_none()
            && test.files.is_none();
        let Some(forks) = self.programs.forks.as_mut().filter(|_| is_plain) else {
            return Ok(InFork::Unknown);
        };
        let options = assess::run_options(&self.limits, program, test)?;
        let (verdict, checked, output) =
            match forks.run(judge.context.sandbox(), program, &options, input).await {
                Forked::Unknown => return Ok(InFork::Unknown),
                Forked::Stalled => return Ok(InFork::Stalled),
                Forked::Crashed(status) => {
                    let checked = CheckResult::rejected(format!("ended with {status}"));
                    (Verdict::RunTimeError, checked, String::new())
                }
                Forked::Printed(output) => {
                    let checked = self.programs.check(test, input, answer, &output).await?;
                    let checked = awards::demand_full_share(&judge.problem, checked);
                    if checked.accepted {
                        return Ok(InFork::Passed);
                    }
                    (Verdict::WrongAnswer, checked, assess::head(&output)?)
                }
            };
        let evidence = Evidence {
            input: assess::head(input)?,
            input_bytes: input.size().0,
            output,
            mismatch: checked.mismatch,
            ..Evidence::default()
        };
        let result = TestResult::unrun(&test.name, verdict, checked.message);
        Ok(InFork::Failed(TestResult { evidence: Some(evidence.into()), ..result }.into()))
    }
}
