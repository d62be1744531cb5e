//! Climbs from one short input to the next: through each size, then by small changes and fresh draws.
//!
//! A search that prunes is slow only on a few irregular inputs, which no shape describes.

use anyhow::Result;
use sprague_grammar::{Grammar, InputShape, Insertions, Rng};

use super::curve::longest_run_ms;
use super::search::{SLOWER, Search};
use super::timer::{Candidate, Ending, Run};
use crate::pool::{SHORT, edited};
use crate::sizes;

/// It ends once this many inputs in a row were no slower.
const PATIENCE: u64 = 400;
/// Near the limit one run takes all of the time, so each gain leaves time for so many more.
const MORE_RUNS: f64 = 8.0;

struct Climb {
    start_ms: f64,
    best: Run,
    /// The time of the best input when it last gained much.
    gained_ms: f64,
    deadline_ms: f64,
    tries_since_gain: u64,
}

fn is_short(candidate: &Candidate) -> bool {
    candidate.input.size().0 <= SHORT as u64
}

impl Search<'_> {
    pub(super) async fn refine(&mut self, grammar: &Grammar, budget_ms: f64) -> Result<()> {
        let Some(best) = self.slowest.clone() else { return Ok(()) };
        let (start_ms, gained_ms) = (best.ms, best.ms);
        let deadline_ms = self.timer.spent_ms + budget_ms + MORE_RUNS * start_ms;
        let mut climb = Climb { start_ms, best, gained_ms, deadline_ms, tries_since_gain: 0 };
        self.try_each_size(&mut climb).await?;
        if is_short(&climb.best.candidate) {
            self.try_changes(&mut climb, grammar).await?;
        }
        if climb.best.candidate.is_refined && self.failure().is_none() {
            self.contend(climb.best.candidate).await?;
        }
        Ok(())
    }

    /// One small size with the others large may be the slowest, as few vertices with many edges are.
    async fn try_each_size(&mut self, climb: &mut Climb) -> Result<()> {
        let (shapes, shape) = (self.timer.shapes.clone(), climb.best.candidate.shape.clone());
        for (size, bound) in shapes.size_bounds().into_iter().enumerate() {
            for most in sizes::ladder(2, bound.min(SHORT as u64)) {
                if self.is_over(climb.deadline_ms) {
                    return Ok(());
                }
                let Ok(drawn) = shapes.draw_limited(&shape, size, most) else { continue };
                let candidate = self.timer.candidate(&shape, drawn);
                if !is_short(&candidate) {
                    break;
                }
                self.consider(climb, candidate).await?;
            }
        }
        Ok(())
    }

    async fn try_changes(&mut self, climb: &mut Climb, grammar: &Grammar) -> Result<()> {
        let shapes = self.timer.shapes.clone();
        for index in 0.. {
            climb.tries_since_gain += 1;
            if self.is_over(climb.deadline_ms) || climb.tries_since_gain > PATIENCE {
                break;
            }
            let (best, mut rng) = (&climb.best.candidate, Rng::new(1, index));
            let drawn = match rng.below(4) {
                0 => shapes.draw_varied(&best.shape, &mut rng),
                1 => shapes.draw_varied(&InputShape::default(), &mut rng),
                _ => {
                    let edits = 1 + rng.below(3) as u32;
                    let nothing = Insertions { words: &[], numbers: &[] };
                    shapes.read(edited(grammar, best.input.read()?, edits, nothing, &mut rng))
                }
            };
            if let Ok(drawn) = drawn {
                let candidate = self.timer.candidate(&best.shape, drawn);
                self.consider(climb, candidate).await?;
            }
        }
        Ok(())
    }

    async fn consider(&mut self, climb: &mut Climb, candidate: Candidate) -> Result<()> {
        let candidate = Candidate { is_refined: true, ..candidate };
        let Some(mut run) = self.timer.run(candidate, self.limit_ms).await? else { return Ok(()) };
        let is_gain = |run: &Run| run.ending == Ending::Finished && run.ms > climb.best.ms;
        if is_gain(&run) && run.ms < longest_run_ms(&self.timer) {
            run = self.timer.repeat(run, self.limit_ms).await?;
        }
        if run.ending == Ending::OutOfTime {
            self.contend(run.candidate).await?;
            // One that is barely over the limit is the nearest to a slower one.
            if let Some(over) = self.failure().filter(|it| it.candidate.is_refined) {
                climb.best = over.clone();
            }
        } else if is_gain(&run) && is_short(&run.candidate) {
            if run.ms > climb.best.ms + self.timer.noise_ms() {
                climb.tries_since_gain = 0;
            }
            if run.ms > climb.gained_ms * SLOWER {
                climb.gained_ms = run.ms;
                climb.deadline_ms = climb.deadline_ms.max(self.timer.spent_ms + MORE_RUNS * run.ms);
            }
            (self.refined_ms, climb.best) = (run.ms - 2.0 * climb.start_ms, run);
        }
        Ok(())
    }
}
