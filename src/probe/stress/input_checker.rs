//! Tries the solution on one input at a time. Its programs keep their sandbox instances throughout.

use std::sync::Arc;
use std::time::{Duration, Instant};

use anyhow::Result;
use sprague_base::printable::printable_bytes;
use sprague_base::verdict::Verdict;
use sprague_judge::program::Forks;
use sprague_judge::{JudgeError, ProblemPrograms, TestRunner};
use sprague_problem::{Checker, Data, Test};

use super::doubt::Sanitized;
use super::{Failure, Stress};
use crate::answers;
use crate::legality::{Legality, judged_like};

/// A brute force gets at least this long, however often it has been too slow.
const LEAST_WAIT: Duration = Duration::from_millis(150);
/// How many new forks of a reference are asked whether forking changed its answer.
const COMPARISONS: u32 = 4;

pub enum Outcome {
    /// With the answer.
    Passed(Arc<[u8]>),
    /// It ran out of time, and then passed in not much less.
    NearTimeLimit,
    Failed(Box<Failure>),
    /// With the reason.
    Illegal(String),
    TooSlowForBrute,
    /// The solution is too slow on it, and nothing says that inputs get so large.
    TooLargeToGuess,
    /// With what went wrong.
    BruteFailed(String),
}

pub struct InputChecker<'a> {
    stress: &'a Stress,
    pub test_runner: TestRunner<'a>,
    pub legality: Legality,
    /// Whether a different output is looked into before it is given as a failure.
    pub confirms_differences: bool,
    /// Whether the reference is given up on after `wait`.
    may_be_slow: bool,
    /// It is built for the first failure on a guessed input.
    sanitized: Option<Option<Sanitized<'a>>>,
    /// How long the brute force gets. That halves each time that it runs out, so that waiting takes
    /// only a part of the search.
    wait: Duration,
    /// Its quickest run so far.
    quickest: Option<Duration>,
}

impl<'a> InputChecker<'a> {
    pub async fn new(stress: &'a Stress, is_widened: bool) -> Result<Self> {
        let problem = &stress.judge.problem;
        let mut test_runner = TestRunner::new(&stress.judge, stress.solution.clone()).await?;
        test_runner.programs.forks = Some(Forks::varying(&stress.solution));
        test_runner.keeps_output = true;
        let wait = problem
            .limits
            .time
            .min(stress.time / 10)
            .clamp(Duration::from_secs(1), Duration::from_secs(5));
        Ok(Self {
            stress,
            test_runner,
            legality: Legality::new(problem),
            confirms_differences: true,
            may_be_slow: stress.brute || is_widened,
            sanitized: None,
            wait,
            quickest: None,
        })
    }

    /// A sample is legal whatever the flags say, and may be too large for a brute force.
    pub async fn examine_given(&mut self, test: &Test, input: &Arc<[u8]>) -> Result<Outcome> {
        let Some(answer) = &test.answer else { return self.examine(input).await };
        Ok(self.judge_against(test, input, answer.read()?.into()).await?)
    }

    /// `Err` is a judge error, and shows the input.
    pub async fn examine(&mut self, input: &Arc<[u8]>) -> Result<Outcome> {
        self.judge(input).await.map_err(|error| {
            let JudgeError::BrokenProblem(cause) = error else { return error.into() };
            answers::broken_on(&cause, input).into()
        })
    }

    async fn judge(&mut self, input: &Arc<[u8]>) -> Result<Outcome, JudgeError> {
        let data = Data::Inline(input.clone());
        let Stress { inputs, judge, .. } = self.stress;
        // What was drawn from the flag's grammar fits it, but what a generator printed may not.
        if let Some(grammar) = inputs.grammar().filter(|_| !inputs.drawn)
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
        let has_judging_program = judge.problem.mode.is_interactive()
            || matches!(judge.problem.checker_of(&test), Checker::Program(_));
        let outcome = match self.compare(&test, input, answer).await {
            // A checker may rely on every rule of the input.
            Err(JudgeError::BrokenProblem(cause)) if inputs.is_learned() && has_judging_program => {
                Outcome::Illegal(cause)
            }
            outcome => outcome?,
        };
        if let Outcome::Failed(failure) = &outcome
            && inputs.is_learned()
        {
            // A solution that crashes gives the checker nothing to crash on.
            let answer = Data::Inline(failure.answer.clone());
            if matches!(judge.problem.checker_of(&test), Checker::Program(_))
                && answers::are_comparable(&judge.problem)
                && let Err(JudgeError::BrokenProblem(cause)) =
                    self.test_runner.programs.check(&test, &data, &answer, &answer).await
            {
                return Ok(Outcome::Illegal(cause));
            }
            if self.sanitized.is_none() {
                self.sanitized = Some(Sanitized::new(judge).await);
            }
            if let Some(Some(sanitized)) = &mut self.sanitized
                && let Some(objection) = sanitized.objection(&failure.test).await
            {
                return Ok(Outcome::BruteFailed(objection));
            }
        }
        Ok(outcome)
    }

    async fn compare(
        &mut self,
        test: &Test,
        input: &Arc<[u8]>,
        answer: Arc<[u8]>,
    ) -> Result<Outcome, JudgeError> {
        match self.judge_against(test, input, answer).await? {
            Outcome::Failed(failure)
                if failure.result.verdict == Verdict::WrongAnswer
                    && self.confirms_differences
                    && answers::are_comparable(&self.stress.judge.problem) =>
            {
                self.doubt_answer(failure).await
            }
            outcome => Ok(outcome),
        }
    }

    async fn judge_against(
        &mut self,
        like: &Test,
        input: &Arc<[u8]>,
        answer: Arc<[u8]>,
    ) -> Result<Outcome, JudgeError> {
        let test =
            judged_like(like, Data::Inline(input.clone()), Some(Data::Inline(answer.clone())));
        Ok(match self.test_runner.failure(&test).await? {
            Some(result) => {
                Outcome::Failed(Failure { input: input.clone(), answer, test, result }.into())
            }
            None => Outcome::Passed(answer),
        })
    }

    /// A wrong answer stands only if a fresh process of the reference agrees with what it said before.
    async fn doubt_answer(&mut self, failure: Box<Failure>) -> Result<Outcome, JudgeError> {
        let Stress { brute, inputs, .. } = self.stress;
        let (programs, test) = (&mut self.test_runner.programs, &failure.test);
        let answer = Data::Inline(failure.answer.clone());
        if (*brute || inputs.is_learned())
            && let Checker::Program(_) = self.stress.judge.problem.checker_of(test)
        {
            let input = Data::Inline(failure.input.clone());
            let checked = programs.check(test, &input, &answer, &answer).await?;
            if !checked.accepted {
                let cause = format!("the checker rejects its output too: {}", checked.message);
                return Ok(Outcome::BruteFailed(cause));
            }
        }
        let fresh = match answers::fresh(programs, test).await {
            Err(JudgeError::BrokenProblem(cause)) if *brute || inputs.is_learned() => {
                return Ok(Outcome::BruteFailed(cause));
            }
            fresh => fresh?,
        };
        let Some(cause) = answers::contradiction(programs, test, &answer, &fresh).await? else {
            return Ok(Outcome::Failed(failure));
        };
        if self.is_changed_by_forking(&failure, &fresh).await? {
            return self.judge_against(test, &failure.input, fresh.read()?.into()).await;
        }
        // A guessed input may be one that the reference need not cope with.
        if inputs.is_learned() {
            Ok(Outcome::BruteFailed(cause))
        } else {
            Err(JudgeError::BrokenProblem(cause))
        }
    }

    /// Whether no fork of the reference gives the `fresh` answer. If so, it is forked no more.
    async fn is_changed_by_forking(
        &mut self,
        failure: &Failure,
        fresh: &Data,
    ) -> Result<bool, JudgeError> {
        let (judge, programs) = (&self.stress.judge, &mut self.test_runner.programs);
        let Some(source) = &judge.problem.reference else { return Ok(false) };
        let reference = judge.problem_program(source, "reference").await?;
        if !Forks::suit(&reference) {
            return Ok(false);
        }
        for _ in 0..COMPARISONS {
            programs.forks.iter_mut().for_each(|forks| forks.restart(&reference));
            let forked =
                programs.solve(&failure.test, &Data::Inline(failure.input.clone()), None).await?;
            if answers::contradiction(programs, &failure.test, fresh, &forked).await?.is_none() {
                return Ok(false);
            }
        }
        programs.forks.iter_mut().for_each(|forks| forks.give_up(&reference));
        Ok(true)
    }

    /// A busy machine slows a run, so one that is near its limit must miss it twice to be blamed.
    pub async fn doubt_timeout(&mut self, outcome: Outcome) -> Result<Outcome> {
        if let Outcome::Failed(failure) = &outcome
            && failure.result.verdict == Verdict::TimeLimit
        {
            let again = self.test_runner.test(&failure.test).await?;
            let limit = self.stress.solution.time_allowed(self.test_runner.limits.time);
            if !again.verdict.is_failure() && again.cpu() > limit / 2 {
                return Ok(Outcome::NearTimeLimit);
            }
        }
        Ok(outcome)
    }

    /// The inner error is why the input must be passed over.
    async fn answer(
        &mut self,
        test: &Test,
        input: &Data,
    ) -> Result<Result<Arc<[u8]>, Outcome>, JudgeError> {
        let Stress { judge, brute, inputs, .. } = self.stress;
        let (programs, started) = (&mut self.test_runner.programs, Instant::now());
        let wait = if self.may_be_slow { self.wait } else { Duration::MAX };
        match tokio::time::timeout(wait, answers::solve(programs, test, input)).await {
            Ok(Ok(answer)) => {
                self.quickest = Some(started.elapsed().min(self.quickest.unwrap_or(Duration::MAX)));
                Ok(Ok(answer.read()?.into()))
            }
            // A brute force need not cope with every legal input, nor a reference with a guessed one.
            Ok(Err(JudgeError::BrokenProblem(cause))) if *brute || inputs.is_learned() => {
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
