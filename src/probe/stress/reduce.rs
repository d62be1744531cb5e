//! Turns the failure that the search found into the smallest with the same verdict.

use std::sync::Arc;
use std::time::{Duration, Instant};

use anyhow::Result;
use sprague_base::verdict::Verdict;
use sprague_grammar::{Grammar, Oracle};
use sprague_problem::{Data, Input, Test};

use super::input_checker::{InputChecker, Outcome};
use super::{Counterexample, Failure, OnProgress, Progress, Rounds, Stress, repeat, words};

/// With nothing to shrink by, this many more inputs are made in search of a shorter failure.
const MORE_INPUTS: u64 = 300;
const MORE_TIME: Duration = Duration::from_secs(5);
/// A solution that is too slow on so few bytes probably never ends.
pub const HANG_BYTES: usize = 1024;
/// The smallest input is the likeliest to break a promise that the grammar lacks, such as that no
/// two shapes overlap. So where there is one, an input this short is left as it is.
const READABLE_BYTES: usize = 256;
/// A shrunk input must take this much of the time limit, so that it fails on every run.
const TIME_MARGIN: f64 = 1.2;
const MAX_TIMEOUTS: u32 = 4;

/// `widened` is the grammar that `found` needs, if the narrowest will not do. `next` is the number
/// of the first input that the search did not look at.
pub async fn run(
    rounds: &mut Rounds,
    found: Failure,
    widened: Option<Arc<Grammar>>,
    next: u64,
) -> Result<Counterexample> {
    let Rounds { stress, on_progress, warnings, doubt, .. } = rounds;
    let (found_bytes, is_widened) = (found.input.len(), widened.is_some());
    // A lead may come to nothing, so it is worth less waiting.
    let time = stress.shrink_time / if is_widened { 3 } else { 1 };
    let is_undecided = doubt.is_some() && found.result.verdict == Verdict::WrongAnswer;
    let is_sample = stress.inputs.drawn && (1..=stress.inputs.given.len() as u64).contains(&next);
    let is_test = stress.judge.problem.tests.iter().any(|test| has_input(test, &found.input));
    // A test keeps every promise. A smaller input might not, and would be only a lead.
    let is_kept_whole = (is_sample || is_test) && stress.inputs.has_unmet_promise();
    let mut input_checker = InputChecker::new(stress, is_widened).await?;
    input_checker.confirms_differences = doubt.is_none();
    let mut reducer = Reducer {
        stress,
        grammar: widened.or_else(|| stress.inputs.grammar().cloned()),
        input_checker,
        on_progress,
        best: found,
        narrowest: None,
        time,
        deadline: Instant::now() + time,
        slow: false,
        out_of_time: false,
        timeouts: 0,
        first_error: None,
    };
    on_progress(Progress::Shrinking { bytes: found_bytes });
    // A sample need not fit the grammar that the flags give.
    if !is_kept_whole && reducer.fits() != Some(true) {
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
    let checkable = reducer.fits().unwrap_or(is_validated);
    let may_shrink = found_bytes > READABLE_BYTES || !stress.inputs.has_unmet_promise();
    let mut minimal = false;
    if !checkable && reducer.grammar.is_some() {
        warnings.push("this input does not fit the grammar, so it is not shrunk".into());
    } else if !checkable {
        warnings.push(
            "only legal inputs may be tried: to shrink this, describe them with --input".into(),
        );
    } else if may_shrink && !is_kept_whole {
        minimal = reducer.shrink_as_suits().await;
        // On its way down a lead may pass an input that needs no assumption.
        if let Some(narrowest) = reducer.narrowest.take().filter(|_| is_widened) {
            (reducer.best, reducer.grammar) = (narrowest, stress.inputs.grammar().cloned());
            minimal = reducer.shrink_as_suits().await;
        }
    }
    let Reducer { mut input_checker, grammar, best: mut failure, first_error, out_of_time, .. } =
        reducer;
    warnings.extend(first_error.map(|error| format!("while shrinking, {error:#}")));
    let is_stated = |test: &Test| test.answer.is_some() && has_input(test, &failure.input);
    if failure.result.verdict == Verdict::WrongAnswer
        && !is_undecided
        && !stress.judge.problem.tests.iter().any(is_stated)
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
            grammar.as_deref(),
            crate::learn::layout_of_cases,
            &input,
            &answer,
            evidence,
        );
    }
    let is_known = |test: &Test| has_input(test, &failure.input);
    let is_legal = is_kept_whole || stress.judge.problem.tests.iter().any(is_known);
    let is_guessed = stress.inputs.is_learned() && !is_legal;
    Ok(Counterexample { is_guessed, failure, output, repeats, found_bytes, minimal, out_of_time })
}

fn has_input(test: &Test, input: &[u8]) -> bool {
    let is_it = |data: &Data| data.head(input.len() as u64 + 1).is_ok_and(|head| head == input);
    matches!(&test.input, Input::Given(data) if is_it(data))
}

struct OutOfTime;

struct Reducer<'a> {
    stress: &'a Stress,
    grammar: Option<Arc<Grammar>>,
    input_checker: InputChecker<'a>,
    on_progress: &'a OnProgress,
    best: Failure,
    /// The best that the narrowest grammar admits.
    narrowest: Option<Failure>,
    time: Duration,
    deadline: Instant,
    slow: bool,
    out_of_time: bool,
    timeouts: u32,
    /// The first judge error. It does not undo a failure that was already found.
    first_error: Option<anyhow::Error>,
}

impl Reducer<'_> {
    fn fits(&self) -> Option<bool> {
        self.grammar.as_ref().map(|grammar| grammar.validate(&self.best.input).is_ok())
    }

    /// Whether the result is minimal.
    async fn shrink_as_suits(&mut self) -> bool {
        if self.best.result.verdict == Verdict::TimeLimit {
            return self.shrink_slow_run().await;
        }
        self.deadline = Instant::now() + self.time;
        self.shrink().await && !self.slow
    }

    /// Whether it came to an end in time.
    async fn shrink(&mut self) -> bool {
        let input = self.best.input.clone();
        self.out_of_time = match self.grammar.clone() {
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
            let share = if slow { self.time * 2 / 3 } else { self.time / 3 };
            (self.input_checker.test_runner.limits.time, self.slow) = (time, slow);
            self.deadline = Instant::now() + share;
            let finished = self.shrink().await;
            self.input_checker.test_runner.limits.time = limit;
            let shrunk = std::mem::replace(&mut self.best, found.clone()).input;
            // What failed under another limit says nothing.
            (self.narrowest, self.deadline) = (None, Instant::now() + share);
            if shrunk == found.input || matches!(self.fails(shrunk.to_vec()).await, Ok(true)) {
                return finished && !slow;
            }
        }
        false
    }

    async fn look_further(&mut self, next: u64) -> Result<()> {
        let (inputs, deadline) = (&self.stress.inputs, Instant::now() + MORE_TIME);
        let pool = inputs.pool(&self.stress.judge.problem, [].iter());
        let later = (next..next + MORE_INPUTS).map_while(|index| inputs.source(index, &pool));
        for source in later.take_while(|_| Instant::now() < deadline) {
            let programs = &mut self.input_checker.test_runner.programs;
            let input = inputs.make(source, programs).await?;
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
        match self.input_checker.examine(&input.into()).await {
            Ok(Outcome::Failed(failure)) if failure.result.verdict == self.best.result.verdict => {
                (self.on_progress)(Progress::Shrinking { bytes: failure.input.len() });
                let narrowest = self.stress.inputs.grammar();
                if narrowest.is_some_and(|grammar| grammar.validate(&failure.input).is_ok()) {
                    self.narrowest = Some(Failure::clone(&failure));
                }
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
