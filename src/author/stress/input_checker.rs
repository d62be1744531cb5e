//! Tries the solution on one input at a time. Its programs keep their sandbox instances throughout.

use std::sync::Arc;
use std::time::Duration;

use anyhow::Result;

use super::{Failure, Stress};
use crate::base::printable::printable_bytes;
use crate::base::verdict::Verdict;
use crate::judge::{JudgeError, ProblemPrograms, TestRunner};
use crate::problem::{Data, Input, Protocol, Test};

pub enum Outcome {
    Passed,
    Failed(Box<Failure>),
    /// With the reason.
    Illegal(String),
    TooSlowForBrute,
    /// With what went wrong.
    BruteFailed(String),
}

pub struct InputChecker<'a> {
    stress: &'a Stress,
    pub test_runner: TestRunner<'a>,
}

impl<'a> InputChecker<'a> {
    pub async fn new(stress: &'a Stress) -> Result<Self> {
        Ok(Self {
            stress,
            test_runner: TestRunner::new(&stress.judge, stress.solution.clone()).await?,
        })
    }

    /// It is judged like the problem's last test, which is in the widest group.
    pub fn test(&self, input: &Arc<[u8]>, answer: Option<&Arc<[u8]>>) -> Test {
        let given = Input::Given(Data::Inline(input.clone()));
        let test = Test::new("this input", given, answer.cloned().map(Data::Inline));
        let Some(last) = self.stress.judge.problem.tests.last() else { return test };
        Test {
            checker: last.checker.clone(),
            interactor_args: last.interactor_args.clone(),
            validators: last.validators.clone(),
            ..test
        }
    }

    /// `Err` is a judge error, and shows the input.
    pub async fn examine(&mut self, input: Vec<u8>) -> Result<Outcome> {
        let input: Arc<[u8]> = input.into();
        self.judge(&input).await.map_err(|error| {
            let JudgeError::BrokenProblem(cause) = error else { return error.into() };
            let head = printable_bytes(&input[..input.len().min(400)]);
            let mut lines: Vec<_> = head.lines().take(12).collect();
            if input.len() > 400 || head.lines().count() > lines.len() {
                lines.push("…");
            }
            JudgeError::BrokenProblem(format!("{cause}\n\nThe input:\n{}", lines.join("\n"))).into()
        })
    }

    async fn judge(&mut self, input: &Arc<[u8]>) -> Result<Outcome, JudgeError> {
        let (test, data) = (self.test(input, None), Data::Inline(input.clone()));
        if let Some(reason) = self.test_runner.programs.rejection_reason(&test, &data).await? {
            return Ok(Outcome::Illegal(reason));
        }
        let answer = match self.answer(&test, &data).await {
            Ok(Some(answer)) => answer,
            Ok(None) => return Ok(Outcome::TooSlowForBrute),
            // A brute force need not cope with every legal input, as a reference must.
            Err(JudgeError::BrokenProblem(cause)) if self.stress.brute => {
                return Ok(Outcome::BruteFailed(cause));
            }
            Err(error) => return Err(error),
        };
        let answer = answer.into();
        let result = self.test_runner.test(&self.test(input, Some(&answer))).await?;
        match result.verdict {
            Verdict::Accepted => Ok(Outcome::Passed),

            _ => Ok(Outcome::Failed(Failure { input: input.clone(), answer, result }.into())),
        }
    }

    async fn answer(&mut self, test: &Test, input: &Data) -> Result<Option<Vec<u8>>, JudgeError> {
        let Stress { judge, brute, .. } = self.stress;
        if judge.problem.mode.interactor().is_some_and(|one| one.protocol == Protocol::Kattis) {
            return Ok(Some(Vec::new()));
        }
        let solving =
            async { Ok(self.test_runner.programs.solve(test, input, None).await?.read()?) };
        if !brute {
            return solving.await.map(Some);
        }
        let deadline =
            judge.problem.limits.time.clamp(Duration::from_secs(1), Duration::from_secs(5));
        let solved = tokio::time::timeout(deadline, solving).await;
        if solved.is_err() {
            // Dropping its programs ends the run.
            self.test_runner.programs = ProblemPrograms::new(judge);
        }
        solved.ok().transpose()
    }
}
