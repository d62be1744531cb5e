//! Tries one round's inputs on all cores. The result is the first failure in the inputs' own order,
//! so it does not depend on which worker was quickest.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use anyhow::Result;
use futures_util::future::{join_all, try_join_all};
use sprague_base::verdict::Verdict;
use sprague_grammar::{Grammar, Rng};
use sprague_judge::program::Program;
use tokio::sync::{Notify, watch};

use super::counts::{Counts, JudgedInput, Tally};
use super::feedback::{Feedback, Observation};
use super::input_checker::{InputChecker, Outcome};
use super::inputs::{self, InputSource};
use super::reduce::HANG_BYTES;
use super::{Failure, OnProgress, Progress, Rounds, Stress, job_thread};
use crate::pool::{self, Recipe};
use crate::trace::Tracer;

/// The search is given up when this many inputs, and no others, were of no use.
const MAX_USELESS_INPUTS: u64 = 1000;
/// Most bugs show before this input, and so cost no traced build.
const FIRST_TRACED: u64 = 160;
/// So many of the short inputs that seem too large for the brute force are tried all the same.
const RETRIED_ONE_IN: u64 = 13;
/// How often an input that has been tried is made anew, before it is tried once more.
const TRIES_FOR_NEW_INPUT: u32 = 4;

pub struct Round {
    /// The grammars to draw from, likeliest first. With none, the search's own inputs are tried.
    pub widened: Vec<Arc<Grammar>>,
    pub time: Duration,
    pub iterations: u64,
    /// It ends when it has run out of different inputs.
    pub may_end_early: bool,
}

pub struct SearchResult {
    /// The number of the first input that was not looked at.
    pub next: u64,
    /// How long it searched.
    pub time: Duration,
    pub failure: Option<Failure>,
    /// The first different output, where that is no failure.
    pub difference: Option<Failure>,
}

/// Long inputs are slow for their length, but short ones may be so for their values.
#[derive(Clone, Copy)]
struct InputSize {
    bytes: usize,
    largest: u64,
}

impl InputSize {
    const SHORT: usize = 256;

    fn of(input: &[u8]) -> Self {
        let value = |digits: &[u8]| {
            let push =
                |sum: u64, digit: &u8| sum.saturating_mul(10).saturating_add((digit - b'0').into());
            digits.iter().fold(0, push)
        };
        let largest = input.split(|byte| !byte.is_ascii_digit()).map(value).max();
        Self { bytes: input.len(), largest: largest.unwrap_or(0) }
    }

    /// What to pass over, once this was too slow.
    fn cutoff(self) -> Self {
        match self.bytes {
            ..=Self::SHORT => self,
            long => Self { bytes: (long / 8).max(Self::SHORT), largest: 0 },
        }
    }

    fn reaches(self, cutoff: &Self) -> bool {
        self.bytes >= cutoff.bytes && self.largest >= cutoff.largest
    }
}

struct Search {
    stress: Arc<Stress>,
    round: Round,
    on_progress: OnProgress,
    /// The solution and the reference.
    programs: Vec<Arc<Program>>,
    /// A different output does not end the search.
    doubts_answers: bool,
    started: Instant,
    state: Mutex<State>,
    /// Inputs from this number on are not needed.
    limit: watch::Sender<u64>,
    input_ended: Notify,
}

struct State {
    next: u64,
    counts: Counts,
    feedback: Feedback,
    /// The brute force gets no input that is as bulky as one of these.
    too_large: Vec<InputSize>,
    /// What all jobs together have spent on inputs that are not small, or too slow.
    time_on_large: Duration,
    /// The traced builds took this long, which does not count as searching.
    time_building: Duration,
    /// The earliest input that failed, or that met a judge error.
    end: Option<(u64, Result<Failure>)>,
    difference: Option<(u64, Failure)>,
}

/// One job's means to try inputs.
struct Job<'a> {
    input_checker: InputChecker<'a>,
    /// They are made when they are first needed.
    tracers: Option<Vec<Tracer<'a>>>,
}

pub async fn run(rounds: &mut Rounds, round: Round) -> Result<SearchResult> {
    let stress = rounds.stress.clone();
    let programs: Vec<_> =
        [&stress.solution].into_iter().chain(&rounds.reference).cloned().collect();
    rounds.counts.start_round();
    let state = State {
        next: 0,
        counts: std::mem::take(&mut rounds.counts),
        feedback: Feedback::new(stress.inputs.pool(&stress.judge.problem, programs.iter())),
        too_large: Vec::new(),
        time_on_large: Duration::ZERO,
        time_building: Duration::ZERO,
        end: None,
        difference: None,
    };
    let jobs = stress.jobs;
    let search = Arc::new(Search {
        stress,
        limit: watch::Sender::new(round.iterations),
        round,
        on_progress: rounds.on_progress.clone(),
        programs,
        doubts_answers: rounds.doubt.is_some(),
        started: Instant::now(),
        state: state.into(),
        input_ended: Notify::new(),
    });
    try_join_all((0..jobs).map(|job| job_thread::run(job, jobs, search.clone().work()))).await?;
    let mut state = search.state();
    rounds.counts = std::mem::take(&mut state.counts);
    Ok(SearchResult {
        next: state.end.as_ref().map_or(state.next, |(index, _)| index + 1),
        time: search.elapsed(&state),
        failure: state.end.take().map(|(_, end)| end).transpose()?,
        difference: state.difference.take().map(|(_, failure)| failure),
    })
}

impl Search {
    fn state(&self) -> MutexGuard<'_, State> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn elapsed(&self, state: &State) -> Duration {
        self.started.elapsed().saturating_sub(state.time_building)
    }

    fn is_widened(&self) -> bool {
        !self.round.widened.is_empty()
    }

    /// The position of the grammar that input `index` is drawn from. The likelier get more inputs.
    fn widening(&self, index: u64) -> Option<usize> {
        let (mut rng, count) =
            (Rng::new(self.stress.inputs.seed, !index), self.round.widened.len());
        self.is_widened().then(|| rng.below(count as u64).min(rng.below(count as u64)) as usize)
    }

    fn judged(&self, index: u64, input: &[u8]) -> JudgedInput {
        JudgedInput { hash: pool::hash(input), bytes: input.len(), widening: self.widening(index) }
    }

    async fn work(self: Arc<Self>) -> Result<()> {
        let mut input_checker = InputChecker::new(&self.stress, self.is_widened()).await?;
        input_checker.confirms_differences = !self.doubts_answers;
        let (mut job, mut limit) = (Job { input_checker, tracers: None }, self.limit.subscribe());
        while let Some((index, source)) = self.claim().await {
            let (started, mut observation) = (Instant::now(), None);
            let is_large = matches!(&source, InputSource::Drawn(recipe) if !recipe.is_small());
            let needless = async { drop(limit.wait_for(|&limit| limit <= index).await) };
            let examined = tokio::select! {
                examined = self.examine(index, source, &mut job, &mut observation) => examined,
                () = needless => break,
            };
            let mut state = self.state();
            if is_large {
                state.time_on_large += started.elapsed();
            }
            state.feedback.end(index, observation);
            self.record(&mut state, index, examined);
            self.input_ended.notify_waiters();
        }
        Ok(())
    }

    async fn claim(&self) -> Option<(u64, InputSource<'_>)> {
        loop {
            let input_ended = self.input_ended.notified();
            {
                let mut state = self.state();
                let index = state.next;
                if self.is_over(&state) {
                    return None;
                }
                if state.feedback.catch_up() {
                    if self.round.may_end_early && state.feedback.is_exhausted() {
                        return None;
                    }
                    let pool = &state.feedback.pool;
                    let source = match self.is_widened() {
                        true => InputSource::Drawn(pool.recipe(index)),
                        false => self.stress.inputs.source(index, pool)?,
                    };
                    state
                        .feedback
                        .start(matches!(&source, InputSource::Drawn(it) if it.is_small()));
                    state.next += 1;
                    return Some((index, source));
                }
            }
            input_ended.await;
        }
    }

    fn is_over(&self, state: &State) -> bool {
        let is_hopeless = state.counts.judged <= self.stress.inputs.given.len() as u64
            && state.counts.passed_over() >= MAX_USELESS_INPUTS;
        let is_late = state.next > 0 && self.elapsed(state) >= self.round.time;
        state.next >= *self.limit.borrow() || is_hopeless || is_late
    }

    /// The inner error is an input that ends the search or differs.
    async fn examine<'a>(
        &'a self,
        index: u64,
        source: InputSource<'a>,
        job: &mut Job<'a>,
        observation: &mut Option<Observation>,
    ) -> Result<Result<Tally, Box<Failure>>> {
        let (inputs, programs) = (&self.stress.inputs, &mut job.input_checker.test_runner.programs);
        let wants_trace =
            index >= FIRST_TRACED && matches!(&source, InputSource::Drawn(it) if it.wants_trace);
        let given = if let InputSource::Given(test) = source { Some(test) } else { None };
        let input = match source {
            InputSource::Drawn(recipe) => self.draw(index, recipe).await?,
            source => Some(inputs.make(source, programs).await?),
        };
        let Some(input) = input.map(Arc::<[u8]>::from) else {
            // Nothing else here waits, and a worker is stopped only where it does.
            tokio::task::yield_now().await;
            return Ok(Ok(Tally::Unused));
        };
        let outcome = match given {
            Some(test) => job.input_checker.examine_given(test, &input).await?,
            None => self.examine_new(index, &input, &mut job.input_checker).await?,
        };
        let outcome = job.input_checker.doubt_timeout(outcome).await?;
        let (mut answer, mut branches) = (None, Vec::new());
        if let Outcome::Passed(passed) = &outcome {
            answer = Some(passed.clone());
            if wants_trace && input.len() <= pool::SHORT {
                branches = self.trace(&input, &mut job.tracers).await;
            }
        }
        let judged = self.judged(index, &input);
        *observation = Some(Observation { input, answer, branches });
        Ok(Ok(match outcome {
            Outcome::Failed(failure) => return Ok(Err(failure)),
            Outcome::Passed(_) => Tally::Judged(judged),
            Outcome::NearTimeLimit => Tally::NearTimeLimit(judged),
            Outcome::Illegal(reason) => Tally::Illegal(reason),
            Outcome::BruteFailed(reason) => Tally::BruteFailed(reason),
            Outcome::TooSlowForBrute => Tally::TooSlow,
            Outcome::TooLargeToGuess => Tally::Unused,
        }))
    }

    /// `None` if this input is left out.
    async fn draw(&self, index: u64, mut recipe: Recipe) -> Result<Option<Vec<u8>>> {
        let (inputs, widened) = (&self.stress.inputs, &self.round.widened);
        if !recipe.is_small() && self.has_had_enough_large() {
            return Ok(None);
        }
        let grammar = self.widening(index).map(|at| &widened[at]).or(inputs.grammar());
        let grammar = grammar.expect("inputs are drawn");
        let mut tries = if recipe.is_small() { TRIES_FOR_NEW_INPUT } else { 0 };
        loop {
            let input = match inputs::draw(recipe.clone(), grammar).await {
                Err(_) if inputs.is_learned() => return Ok(None),
                drawn => drawn?,
            };
            if tries == 0 || !self.state().feedback.is_repeat(index, &input) {
                return Ok(Some(input));
            }
            (recipe, tries) = (recipe.another(), tries - 1);
        }
    }

    /// A brute force may take as long on one large input as on a thousand small ones, which show
    /// more bugs. So large ones get a third of the time, and a little in advance.
    fn has_had_enough_large(&self) -> bool {
        let state = self.state();
        let share = (self.elapsed(&state) + self.round.time / 5) / 3;
        (self.stress.brute || self.is_widened())
            && state.time_on_large / self.stress.jobs as u32 > share
    }

    async fn examine_new(
        &self,
        index: u64,
        input: &Arc<[u8]>,
        input_checker: &mut InputChecker<'_>,
    ) -> Result<Outcome> {
        let size = (self.stress.brute || self.is_widened()).then(|| InputSize::of(input));
        let reaches = |size: InputSize| self.state().too_large.iter().any(|it| size.reaches(it));
        // A short input may have been slow for another reason than its size, such as a busy machine.
        let is_short = input.len() <= InputSize::SHORT;
        let is_retried = is_short && index.is_multiple_of(RETRIED_ONE_IN);
        if size.is_some_and(reaches) && (!is_retried || self.has_had_enough_large()) {
            tokio::task::yield_now().await;
            return Ok(Outcome::TooSlowForBrute);
        }
        let started = Instant::now();
        let outcome = match input_checker.examine(input).await? {
            // Any solution is too slow at some size.
            Outcome::Failed(failure)
                if self.is_widened()
                    && failure.result.verdict == Verdict::TimeLimit
                    && input.len() > HANG_BYTES =>
            {
                Outcome::TooLargeToGuess
            }
            outcome => outcome,
        };
        let Some(size) = size else { return Ok(outcome) };
        let mut state = self.state();
        match outcome {
            Outcome::TooSlowForBrute | Outcome::TooLargeToGuess => {
                state.too_large.push(size.cutoff());
                state.time_on_large += if is_short { started.elapsed() } else { Duration::ZERO };
            }
            Outcome::Passed(_) if is_short => state.too_large.retain(|it| !size.reaches(it)),
            _ => {}
        }
        Ok(outcome)
    }

    /// The branches that `input` reaches in either program.
    async fn trace<'a>(&'a self, input: &Arc<[u8]>, own: &mut Option<Vec<Tracer<'a>>>) -> Vec<u64> {
        if own.is_none() {
            let started = Instant::now();
            let new = self.programs.iter().map(|it| Tracer::new(&self.stress.judge, it));
            *own = Some(join_all(new).await.into_iter().flatten().collect());
            let mut state = self.state();
            state.time_building = state.time_building.max(started.elapsed());
        }
        let mut branches = Vec::new();
        for tracer in own.iter_mut().flatten() {
            branches.extend(tracer.trace(input).await.into_iter().flat_map(|it| it.branches));
        }
        branches
    }

    fn record(&self, state: &mut State, index: u64, examined: Result<Result<Tally, Box<Failure>>>) {
        let (tally, end) = match examined {
            Ok(Ok(tally)) => (tally, None),
            Err(error) => (Tally::Unused, Some(Err(error))),
            Ok(Err(failure)) => {
                let tally = Tally::Judged(self.judged(index, &failure.input));
                if !self.doubts_answers || failure.result.verdict != Verdict::WrongAnswer {
                    (tally, Some(Ok(*failure)))
                } else {
                    if state.difference.as_ref().is_none_or(|(first, _)| index < *first) {
                        state.difference = Some((index, *failure));
                    }
                    (tally, None)
                }
            }
        };
        if let Some(end) = end.filter(|_| index < *self.limit.borrow()) {
            state.end = Some((index, end));
            self.limit.send_replace(index);
        }
        state.counts.add(index, tally, self.limit.borrow().saturating_add(1));
        let tried = state.counts.judged;
        (self.on_progress)(match self.is_widened() {
            true => Progress::Widening { tried },
            false => Progress::Searching { tried },
        });
    }
}
