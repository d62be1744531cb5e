//! Searches for the slowest legal input.
//!
//! Shapes are compared at a moderate size, where runs are quick: first the classics, and then the
//! neighbours of the slowest. Those that stand out are run at the largest size, under the real limits.

use std::collections::HashSet;
use std::sync::Arc;
use std::time::Duration;

use anyhow::{Result, anyhow};
use sprague_base::units::milliseconds;
use sprague_grammar::{Grammar, HashTable, InputShape, Scale};
use sprague_judge::Judge;
use sprague_judge::program::Program;

use super::curve::{Curve, longest_run_ms};
use super::timer::{Candidate, Ending, Run, Timer};

/// A moderate input costs no more than this beyond the start, and has no more values.
const MODERATE_MS: f64 = 12.0;
const MODERATE_VALUES: f64 = 40_000.0;
/// A shape must cost this many times another to count as slower.
pub(super) const SLOWER: f64 = 1.2;
/// One that costs this many times what has been run at the largest size is run there at once.
const FAR_SLOWER: f64 = 4.0;
/// This many of the classics are run at the largest size, where a small square term may show.
const FINALISTS: usize = 3;
const MOST_NEIGHBOURS: usize = 100;
/// A run that is over the limit by less than this factor may be within it another time.
const NEAR_LIMIT: f64 = 1.3;
/// A run that may be an endless loop gets this many times the limit to show that it is none.
const LONGEST_WAIT: f64 = 4.0;

pub struct Search<'a> {
    pub timer: Timer<'a>,
    pub limit_ms: f64,
    /// The slowest of the runs that were given the whole limit.
    pub slowest: Option<Run>,
    /// The shapes that were run.
    pub tried: HashSet<InputShape>,
    /// That of the top run, once it has been measured. `None` too if nothing in its input grows.
    pub curve: Option<Curve>,
    /// What the slowest refined input that finished took, beyond twice the input that it came from.
    pub refined_ms: f64,
    /// The run that was out of time has been seen to end.
    pub has_ended: bool,
    is_written: bool,
    /// `None` where the largest size is moderate.
    moderate: Option<(Scale, u64)>,
    /// Shapes that have been drawn at the largest size.
    scaled_up: HashSet<InputShape>,
    /// Two shapes may give one input.
    compared: HashSet<blake3::Hash>,
}

impl<'a> Search<'a> {
    /// `time` is CPU time, so a busy machine tries as much as a quiet one.
    pub async fn run(
        judge: &'a Judge,
        grammar: &Grammar,
        is_written: bool,
        solution: Arc<Program>,
        time: Duration,
        progress: &'a dyn Fn(String),
    ) -> Result<Self> {
        let shapes = grammar.shapes(HashTable::of_language(&solution.toolchain.language.id));
        let limit_ms = milliseconds(solution.time_allowed(judge.problem.limits.time));
        let timer = Timer::new(judge, Arc::new(shapes), solution, progress).await?;
        let mut search = Self {
            is_written,
            timer,
            limit_ms,
            slowest: None,
            tried: HashSet::new(),
            curve: None,
            refined_ms: 0.0,
            has_ended: false,
            moderate: None,
            scaled_up: HashSet::from([InputShape::default()]),
            compared: HashSet::new(),
        };
        search.explore(milliseconds(time)).await?;
        search.refine(grammar, milliseconds(time)).await?;
        Ok(search)
    }

    /// Whether each input is known to be legal.
    pub fn trusts_inputs(&self) -> bool {
        self.is_written || self.timer.has_validated()
    }

    /// The run that shows that the solution is not within its limits.
    pub fn failure(&self) -> Option<&Run> {
        let over = self.slowest.as_ref().filter(|run| run.ending != Ending::Finished);
        over.or(self.timer.failed.as_ref().filter(|_| self.trusts_inputs()))
    }

    /// Whether the solution fails so clearly that no slower input is needed.
    pub(super) fn is_settled(&self) -> bool {
        self.failure().is_some_and(|run| !self.is_barely_over(run))
    }

    fn is_barely_over(&self, run: &Run) -> bool {
        run.ending == Ending::OutOfTime && run.ms < self.limit_ms * NEAR_LIMIT
    }

    /// The run that the figures are about.
    pub fn top(&self) -> Option<&Run> {
        self.slowest.as_ref().or(self.timer.failed.as_ref())
    }

    /// The run whose input is the most worth keeping.
    pub fn worst(&self) -> Option<&Run> {
        self.failure().or(self.timer.failed.as_ref()).or(self.slowest.as_ref())
    }

    pub async fn measure_curve(&mut self) -> Result<()> {
        if self.curve.is_none()
            && let Some(top) = self.top().cloned()
        {
            self.curve = Curve::below(&mut self.timer, &top).await?;
        }
        Ok(())
    }

    /// Runs the input that was out of time again, for longer.
    pub async fn wait_for_end(&mut self) -> Result<()> {
        if let Some(run) = self.failure().filter(|run| run.ending == Ending::OutOfTime) {
            let again = self.timer.run(run.candidate.clone(), self.limit_ms * LONGEST_WAIT).await?;
            self.has_ended = again.is_some_and(|run| run.ending == Ending::Finished);
        }
        Ok(())
    }

    async fn explore(&mut self, budget_ms: f64) -> Result<()> {
        let (shapes, usual) = (self.timer.shapes.clone(), InputShape::default());
        let largest = self.timer.draw(&usual, None).await?;
        let largest =
            largest.map_err(|fault| anyhow!("cannot draw from the grammar: {}", fault.message))?;
        self.contend(largest.clone()).await?;
        if self.is_settled() {
            return Ok(());
        }
        self.choose_moderate_size(&largest).await?;
        let began_ms = self.timer.spent_ms;
        self.try_classics(began_ms + 2.0 * budget_ms).await?;
        self.climb(began_ms + budget_ms).await?;
        let shape = self.slowest.as_ref().map_or(usual, |run| run.candidate.shape.clone());
        for (rank, other) in shapes.proportions(&shape, &largest.extents).iter().enumerate() {
            if self.is_over(if rank == 0 { f64::MAX } else { began_ms + 3.0 * budget_ms }) {
                break;
            }
            if let Ok(candidate) = self.timer.draw(other, None).await?
                && shapes.outgrows(&candidate.extents, &largest.extents)
            {
                self.contend(candidate).await?;
            }
        }
        // A smaller input may be the slowest, as one of the other parity may.
        if !self.is_settled() {
            self.measure_curve().await?;
            let slowest_ms = self.slowest.as_ref().map_or(0.0, |run| run.ms);
            if let Some(run) = self.timer.longest_stopped.take().filter(|run| run.ms > slowest_ms) {
                self.contend(run.candidate).await?;
            }
        }
        Ok(())
    }

    pub(super) fn is_over(&self, deadline_ms: f64) -> bool {
        self.is_settled() || self.timer.spent_ms > deadline_ms
    }

    fn is_slower(&self, ms: f64, than: f64) -> bool {
        self.timer.cost(ms) > self.timer.cost(than) * SLOWER + self.timer.noise_ms()
    }

    /// Runs `candidate` under the real limits, and keeps it if it is the slowest.
    pub(super) async fn contend(&mut self, candidate: Candidate) -> Result<()> {
        let Some(mut run) = self.timer.run(candidate, self.limit_ms).await? else { return Ok(()) };
        self.tried.insert(run.candidate.shape.clone());
        let beats = |search: &Self, run: &Run| match (&run.ending, &search.slowest) {
            (Ending::Crashed(_), _) => false,
            (Ending::Finished, Some(slowest)) => search.is_slower(run.ms, slowest.ms),
            (Ending::OutOfTime, Some(slowest)) if slowest.ending == Ending::OutOfTime => {
                run.ms > slowest.ms
            }
            _ => true,
        };
        let is_doubtful = match run.ending {
            Ending::Finished => run.ms < longest_run_ms(&self.timer),
            _ => self.is_barely_over(&run),
        };
        if is_doubtful && beats(self, &run) {
            run = self.timer.repeat(run, self.limit_ms).await?;
        }
        if beats(self, &run) {
            // A refined input has no smaller ones, so the curve stays that of its shape.
            self.curve.take_if(|_| !run.candidate.is_refined);
            self.slowest = Some(run);
        }
        Ok(())
    }

    async fn scale_up(&mut self, shape: &InputShape) -> Result<()> {
        if self.scaled_up.insert(shape.clone())
            && let Ok(candidate) = self.timer.draw(shape, None).await?
        {
            self.contend(candidate).await?;
        }
        Ok(())
    }

    /// `largest` is the slowest input so far, or would be if the solution had run well on it.
    async fn choose_moderate_size(&mut self, largest: &Candidate) -> Result<()> {
        self.measure_curve().await?;
        let allowed_ms = MODERATE_MS.max(self.timer.noise_ms() * 2.0);
        let by_time = self.curve.as_ref().and_then(|curve| {
            let size = curve.size_within(allowed_ms).filter(|&size| size < curve.scale.most)?;
            Some((curve.scale.clone(), size))
        });
        let share = MODERATE_VALUES / largest.extents.values as f64;
        let scale = by_time.as_ref().map(|(scale, _)| scale.clone());
        let scale = scale.or(self.timer.shapes.scales(&largest.extents).into_iter().next());
        let by_length = scale.filter(|_| share < 1.0).map(|scale| {
            // As a grid's values are its side squared.
            let most = scale.most as f64;
            let power = (largest.extents.values as f64).log(most).floor().max(1.0);
            (scale, (most * share.powf(1.0 / power)) as u64)
        });
        self.moderate = by_time.into_iter().chain(by_length).min_by_key(|&(_, size)| size);
        self.compared.clear();
        Ok(())
    }

    /// The time of `shape` at the moderate size. A run that seems slower than `best_ms` is repeated.
    async fn compare(&mut self, shape: &InputShape, best_ms: f64) -> Result<Option<f64>> {
        let size = self.moderate.as_ref().map(|(scale, size)| (scale, *size));
        let Ok(candidate) = self.timer.draw(shape, size).await? else { return Ok(None) };
        if !self.compared.insert(candidate.input.hash()?) {
            return Ok(None);
        }
        let most_ms = longest_run_ms(&self.timer).max(best_ms * FAR_SLOWER).min(self.limit_ms);
        let Some(mut run) = self.timer.run(candidate, most_ms).await? else { return Ok(None) };
        self.tried.insert(shape.clone());
        if run.ending == Ending::Finished && self.is_slower(run.ms, best_ms) {
            run = self.timer.repeat(run, most_ms).await?;
        }
        Ok((!matches!(run.ending, Ending::Crashed(_))).then_some(run.ms))
    }

    fn is_far_slower(&self, ms: f64, than: f64) -> bool {
        ms >= longest_run_ms(&self.timer).max(than * FAR_SLOWER).min(self.limit_ms)
            || self.timer.cost(ms) > self.timer.cost(than).max(self.timer.noise_ms()) * FAR_SLOWER
    }

    async fn try_classics(&mut self, deadline_ms: f64) -> Result<()> {
        let slowest_ms = self.slowest.as_ref().map_or(0.0, |run| run.ms);
        let usual_ms = self.compare(&InputShape::default(), slowest_ms).await?.unwrap_or(0.0);
        let mut ranked = Vec::new();
        for shape in self.timer.shapes.classics() {
            if self.is_over(deadline_ms) {
                break;
            }
            let Some(ms) = self.compare(&shape, usual_ms).await? else { continue };
            let is_slowest = ranked.iter().all(|&(other, _)| self.is_slower(ms, other));
            if is_slowest && self.is_far_slower(ms, usual_ms) {
                self.scale_up(&shape).await?;
            }
            ranked.push((ms, shape));
        }
        ranked.sort_by(|a, b| b.0.total_cmp(&a.0));
        for (rank, (ms, shape)) in ranked.iter().enumerate() {
            // The largest inputs of some shapes may not be legal.
            let is_needed = rank == 0 || self.slowest.is_none();
            let is_worthy = rank < FINALISTS || self.is_far_slower(*ms, usual_ms);
            if self.is_over(if is_needed { f64::MAX } else { deadline_ms }) {
                break;
            } else if is_needed || is_worthy {
                self.scale_up(shape).await?;
            }
        }
        Ok(())
    }

    async fn climb(&mut self, deadline_ms: f64) -> Result<()> {
        let Some(start) = self.slowest.clone().filter(|_| !self.is_over(deadline_ms)) else {
            return Ok(());
        };
        self.choose_moderate_size(&start.candidate).await?;
        let mut best = start.candidate.shape;
        let Some(mut best_ms) = self.compare(&best, start.ms).await? else { return Ok(()) };
        let mut neighbours = self.timer.shapes.neighbours(&best).into_iter();
        for _ in 0..MOST_NEIGHBOURS {
            let Some(shape) = neighbours.next().filter(|_| !self.is_over(deadline_ms)) else {
                break;
            };
            let ms = self.compare(&shape, best_ms).await?;
            let Some(ms) = ms.filter(|&ms| self.is_slower(ms, best_ms)) else { continue };
            if self.is_far_slower(ms, best_ms) {
                self.scale_up(&shape).await?;
            }
            neighbours = self.timer.shapes.neighbours(&shape).into_iter();
            (best, best_ms) = (shape, ms);
        }
        if !self.is_settled() {
            self.scale_up(&best).await?;
        }
        Ok(())
    }
}
