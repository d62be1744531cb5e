//! Tries the solution on one input at a time. Its programs keep their sandbox instances throughout.

use std::sync::Arc;
use std::time::{Duration, Instant};

use anyhow::Result;
use sprague_base::printable::printable_bytes;
use sprague_base::verdict::Verdict;
use sprague_judge::program::Forks;
use sprague_judge::{JudgeError, ProblemPrograms, TestRunner};
use sprague_problem::{Data, Protocol, Test};

use super::{Failure, Stress};
use crate::legality::{Legality, judged_like};

/// A brute force gets at least this long, however often it has been too slow.
const LEAST_WAIT: Duration = Duration::from_millis(150);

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
    pub legality: Legality,
    /// How long the brute force gets. That halves each time that it runs out, so that waiting takes
    /// only a part of the search.
    wait: Duration,
    /// Its quickest run so far.
    quickest: Option<Duration>,
}

impl<'a> InputChecker<'a> {
    pub async fn new(stress: &'a Stress) -> Result<Self> {
        let problem = &stress.judge.problem;
        let mut test_runner = TestRunner::new(&stress.judge, stress.solution.clone()).await?;
        test_runner.programs.forks = Some(Forks::default());
        let wait = problem
            .limits
            .time
            .min(stress.time / 10)
            .clamp(Duration::from_secs(1), Duration::from_secs(5));
        Ok(Self { stress, test_runner, legality: Legality::new(problem), wait, quickest: None })
    }

    /// A sample is legal whatever the flags say, and may be too large for a brute force.
    pub async fn examine_sample(&mut self, sample: &Test) -> Result<Outcome> {
        let input = self.test_runner.programs.input(sample).await?.read()?;
        let Some(answer) = &sample.answer else { return self.examine(input).await };
        Ok(self.judge_afresh(sample, &input.into(), answer.read()?.into()).await?)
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
        let data = Data::Inline(input.clone());
        let Stress { inputs, judge, .. } = self.stress;
        // What was drawn from the flag's grammar fits it, but what a generator printed may not.
        if let Some(grammar) = inputs.grammar.as_ref().filter(|_| !inputs.drawn)
            && let Err(fault) = grammar.validate(input)
        {
            return Ok(Outcome::Illegal(printable_bytes(fault.to_string().as_bytes())));
        }
        if let Some(reason) = self.legality.objection(&mut self.test_runner.programs, &data).await?
        {
            return Ok(Outcome::Illegal(reason));
        }
        let test = judged_like(self.legality.group(), data.clone(), None);
        let answer = match self.answer(&test, &data).await? {
            Ok(answer) => answer,
            Err(outcome) => return Ok(outcome),
        };
        if self.test_runner.passes_in_fork(&test, &data, &Data::Inline(answer.clone())).await? {
            return Ok(Outcome::Passed);
        }
        let outcome = self.judge_afresh(&test, input, answer.clone()).await?;
        let (Outcome::Failed(_), Some(reference)) = (&outcome, &judge.problem.reference) else {
            return Ok(outcome);
        };
        if !Forks::suit(&*judge.problem_program(reference, "reference").await?) {
            return Ok(outcome);
        }
        // The answer came from a fork, so a fresh process must give it too.
        let forks = self.test_runner.programs.forks.take();
        let fresh = self.answer(&test, &data).await;
        self.test_runner.programs.forks = forks;
        match fresh? {
            Ok(fresh) if fresh == answer => Ok(outcome),
            Ok(fresh) => self.judge_afresh(&test, input, fresh).await,
            Err(outcome) => Ok(outcome),
        }
    }

    async fn judge_afresh(
        &mut self,
        like: &Test,
        input: &Arc<[u8]>,
        answer: Arc<[u8]>,
    ) -> Result<Outcome, JudgeError> {
        let test =
            judged_like(like, Data::Inline(input.clone()), Some(Data::Inline(answer.clone())));
        let result = self.test_runner.test(&test).await?;
        match result.verdict {
            Verdict::Accepted => Ok(Outcome::Passed),

            _ => Ok(Outcome::Failed(Failure { input: input.clone(), answer, test, result }.into())),
        }
    }

    /// The inner error is why the input must be passed over.
    async fn answer(
        &mut self,
        test: &Test,
        input: &Data,
    ) -> Result<Result<Arc<[u8]>, Outcome>, JudgeError> {
        let Stress { judge, brute, inputs, .. } = self.stress;
        if judge.problem.mode.interactor().is_some_and(|one| one.protocol == Protocol::Kattis) {
            return Ok(Ok(Arc::default()));
        }
        let (programs, started) = (&mut self.test_runner.programs, Instant::now());
        let wait = if *brute { self.wait } else { Duration::MAX };
        match tokio::time::timeout(wait, programs.solve(test, input, None)).await {
            Ok(Ok(answer)) => {
                self.quickest = Some(started.elapsed().min(self.quickest.unwrap_or(Duration::MAX)));
                Ok(Ok(answer.read()?.into()))
            }
            // A brute force need not cope with every legal input, nor a reference with a guessed one.
            Ok(Err(JudgeError::BrokenProblem(cause))) if *brute || inputs.is_learned => {
                Ok(Err(Outcome::BruteFailed(cause)))
            }
            Ok(Err(error)) => Err(error),
            Err(_) => {
                // Dropping its programs ends the run.
                let forks = programs.forks.take();
                *programs = ProblemPrograms::new(judge);
                programs.forks = forks;
                let least =
                    self.quickest.map_or(self.wait, |quickest| (quickest * 10).max(LEAST_WAIT));
                self.wait = (self.wait / 2).max(least).min(self.wait);
                Ok(Err(Outcome::TooSlowForBrute))
            }
        }
    }
}
