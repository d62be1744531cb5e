//! Turns the failure that the search found into the smallest with the same verdict.

use std::time::{Duration, Instant};

use anyhow::Result;
use sprague_base::verdict::Verdict;
use sprague_grammar::Oracle;
use sprague_problem::{Data, Input, Test};

use super::input_checker::{InputChecker, Outcome};
use super::{Counterexample, Failure, OnProgress, Progress, Stress, repeat, words};

const SHRINK_DEADLINE: Duration = Duration::from_secs(30);
/// With nothing to shrink by, this many more inputs are made in search of a shorter failure.
const MORE_INPUTS: u64 = 300;
const MORE_TIME: Duration = Duration::from_secs(5);
/// A solution that is too slow on so few bytes probably never ends.
const HANG_BYTES: usize = 1024;
/// A shrunk input must take this much of the time limit, so that it fails on every run.
const TIME_MARGIN: f64 = 1.2;
const MAX_TIMEOUTS: u32 = 4;

/// `next` is the number of the first input that the search did not look at.
pub async fn run(
    stress: &Stress,
    found: Failure,
    next: u64,
    on_progress: &OnProgress,
    warnings: &mut Vec<String>,
) -> Result<Counterexample> {
    let found_bytes = found.input.len();
    let (input_checker, deadline) =
        (InputChecker::new(stress).await?, Instant::now() + SHRINK_DEADLINE);
    let mut reducer = Reducer {
        stress,
        input_checker,
        on_progress,
        best: found,
        deadline,
        slow: false,
        out_of_time: false,
        timeouts: 0,
        first_error: None,
    };
    on_progress(Progress::Shrinking { bytes: found_bytes });
    // A sample need not fit the grammar that the flags give.
    let fits = |failure: &Failure| {
        stress.inputs.grammar.as_ref().map(|grammar| grammar.validate(&failure.input).is_ok())
    };
    if fits(&reducer.best) != Some(true) {
        reducer.look_further(next).await?;
    }
    let InputChecker { legality, test_runner, .. } = &mut reducer.input_checker;
    legality
        .objection(&mut test_runner.programs, &Data::Inline(reducer.best.input.clone()))
        .await?;
    warnings
        .extend(legality.unchecked.iter().map(|why| format!("a validator was not asked: {why}")));
    let is_validated =
        legality.has_validators(&stress.judge.problem) && legality.unchecked.is_none();
    let checkable = fits(&reducer.best).unwrap_or(is_validated);
    let mut minimal = false;
    if !checkable && stress.inputs.grammar.is_some() {
        warnings.push("this input does not fit the grammar, so it is not shrunk".into());
    } else if !checkable {
        warnings.push(
            "only legal inputs may be tried: to shrink this, describe them with --input".into(),
        );
    } else if reducer.best.result.verdict == Verdict::TimeLimit {
        minimal = reducer.shrink_slow_run().await;
    } else {
        minimal = reducer.shrink().await && !reducer.slow;
    }
    let Reducer { mut input_checker, best: mut failure, first_error, out_of_time, .. } = reducer;
    warnings.extend(first_error.map(|error| format!("while shrinking, {error:#}")));
    let is_stated = |sample: &Test| sample.answer.is_some() && has_input(sample, &failure.input);
    if failure.result.verdict == Verdict::WrongAnswer
        && !stress.inputs.samples.iter().any(is_stated)
    {
        repeat::reference(&mut input_checker.test_runner, &failure).await?;
    }
    let (repeats, output) = repeat::solution(&mut input_checker.test_runner, &mut failure).await?;
    // A smaller input may have passed by chance.
    minimal &= !repeats.is_intermittent();
    let (input, answer) =
        (Data::Inline(failure.input.clone()), Data::Inline(failure.answer.clone()));
    if let Some(evidence) = &mut failure.result.evidence {
        stress.judge.find_case(
            stress.inputs.grammar.as_deref(),
            crate::learn::layout_of_cases,
            &input,
            &answer,
            evidence,
        );
    }
    let is_known = |test: &Test| has_input(test, &failure.input);
    let is_doubtful = stress.inputs.is_learned && !stress.judge.problem.tests.iter().any(is_known);
    Ok(Counterexample { is_doubtful, failure, output, repeats, found_bytes, minimal, out_of_time })
}

fn has_input(test: &Test, input: &[u8]) -> bool {
    let is_it = |data: &Data| data.head(input.len() as u64 + 1).is_ok_and(|head| head == input);
    matches!(&test.input, Input::Given(data) if is_it(data))
}

struct OutOfTime;

struct Reducer<'a> {
    stress: &'a Stress,
    input_checker: InputChecker<'a>,
    on_progress: &'a OnProgress,
    best: Failure,
    deadline: Instant,
    slow: bool,
    out_of_time: bool,
    timeouts: u32,
    /// The first judge error. It does not undo a failure that was already found.
    first_error: Option<anyhow::Error>,
}

impl Reducer<'_> {
    /// Whether it came to an end in time.
    async fn shrink(&mut self) -> bool {
        let input = self.best.input.clone();
        self.out_of_time = match &self.stress.inputs.grammar {
            Some(grammar) => grammar.shrink(&input, self).await.is_err(),
            None => words::shrink(&input, self).await.is_err(),
        };
        !self.out_of_time
    }

    /// Each failing run costs the whole time limit. A hang shows under a far shorter one, so that
    /// is tried first; otherwise the input is shrunk only roughly.
    async fn shrink_slow_run(&mut self) -> bool {
        let (found, limit) = (self.best.clone(), self.input_checker.test_runner.limits.time);
        let brief = (limit / 10).max(Duration::from_millis(100)).min(limit);
        let ways = [(brief, false), (limit.mul_f64(TIME_MARGIN), true)];
        for (time, slow) in ways.into_iter().skip((found.input.len() > HANG_BYTES).into()) {
            let share = if slow { SHRINK_DEADLINE * 2 / 3 } else { SHRINK_DEADLINE / 3 };
            (self.input_checker.test_runner.limits.time, self.slow) = (time, slow);
            self.deadline = Instant::now() + share;
            let finished = self.shrink().await;
            self.input_checker.test_runner.limits.time = limit;
            let shrunk = std::mem::replace(&mut self.best, found.clone()).input;
            self.deadline = Instant::now() + share;
            if shrunk == found.input || matches!(self.fails(shrunk.to_vec()).await, Ok(true)) {
                return finished && !slow;
            }
        }
        false
    }

    async fn look_further(&mut self, next: u64) -> Result<()> {
        let deadline = Instant::now() + MORE_TIME;
        for index in (next..next + MORE_INPUTS).take_while(|_| Instant::now() < deadline) {
            let input = self
                .stress
                .inputs
                .make(index, &mut self.input_checker.test_runner.programs)
                .await?;
            if input.len() < self.best.input.len() && self.fails(input).await.is_err() {
                break;
            }
        }
        Ok(())
    }
}

impl Oracle for Reducer<'_> {
    type Stop = OutOfTime;

    async fn fails(&mut self, input: Vec<u8>) -> Result<bool, OutOfTime> {
        self.pause().await?;
        match self.input_checker.examine(input).await {
            Ok(Outcome::Failed(failure)) if failure.result.verdict == self.best.result.verdict => {
                (self.on_progress)(Progress::Shrinking { bytes: failure.input.len() });
                self.best = *failure;
                return Ok(true);
            }
            // Between here and a crash may lie many inputs that each cost the whole time limit.
            Ok(Outcome::Failed(failure)) if failure.result.verdict == Verdict::TimeLimit => {
                self.timeouts += 1;
                self.slow |= self.timeouts == MAX_TIMEOUTS;
            }
            Ok(_) => {}
            Err(error) => drop(self.first_error.get_or_insert(error)),
        }
        Ok(false)
    }

    async fn pause(&mut self) -> Result<(), OutOfTime> {
        tokio::task::yield_now().await;
        if Instant::now() < self.deadline { Ok(()) } else { Err(OutOfTime) }
    }

    fn is_slow(&self) -> bool {
        self.slow
    }
}
