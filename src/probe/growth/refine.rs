//! Climbs from one short input to the next, by small changes and by fresh draws.
//!
//! A search that prunes is slow only on a few irregular inputs, which no shape describes.

use anyhow::Result;
use sprague_grammar::{Grammar, InputShape, Insertions, Rng};
use sprague_problem::Data;

use super::search::Search;
use super::timer::{Candidate, Ending};
use crate::pool::SHORT;

/// It ends once this many inputs in a row were no slower.
const PATIENCE: u64 = 400;
/// Near the limit one run takes all of the time, so there is always time for so many of the slowest.
const MORE_RUNS: f64 = 5.0;
const TRIES_PER_EDIT: u32 = 12;

impl Search<'_> {
    pub(super) async fn refine(&mut self, grammar: &Grammar, budget_ms: f64) -> Result<()> {
        let deadline_ms = self.timer.spent_ms + budget_ms;
        let is_short = |candidate: &Candidate| candidate.input.size().0 <= SHORT as u64;
        let Some(start) = self.slowest.clone().filter(|run| is_short(&run.candidate)) else {
            return Ok(());
        };
        let (mut best, mut best_ms, mut last_gain) = (start.candidate.clone(), start.ms, 0);
        for index in 0.. {
            if self.is_over(deadline_ms + MORE_RUNS * best_ms) || index - last_gain > PATIENCE {
                break;
            }
            let mut rng = Rng::new(1, index);
            let input = match rng.below(4) {
                0 => self.timer.draw_varied(&best.shape, &mut rng),
                1 => self.timer.draw_varied(&InputShape::default(), &mut rng),
                _ => edited(grammar, best.input.read()?, &mut rng),
            };
            let Some(input) = input else { continue };
            let Ok(extents) = self.timer.shapes.extents(&input) else { continue };
            let candidate =
                Candidate { input: Data::inline(input), extents, is_refined: true, ..best.clone() };
            let Some(mut run) = self.timer.run(candidate, self.limit_ms).await? else { continue };
            if run.ending == Ending::Finished && run.ms > best_ms {
                run = self.timer.repeat(run, self.limit_ms).await?;
            }
            match run.ending {
                Ending::OutOfTime => self.contend(run.candidate).await?,
                Ending::Finished if run.ms > best_ms && is_short(&run.candidate) => {
                    last_gain =
                        if run.ms > best_ms + self.timer.noise_ms() { index } else { last_gain };
                    (self.refined_ms, best_ms, best) =
                        (run.ms - 2.0 * start.ms, run.ms, run.candidate);
                }
                _ => {}
            }
        }
        if best.is_refined && self.failure().is_none() {
            self.contend(best).await?;
        }
        Ok(())
    }
}

/// `input` with up to three small changes.
fn edited(grammar: &Grammar, input: Vec<u8>, rng: &mut Rng) -> Option<Vec<u8>> {
    let nothing = Insertions { words: &[], numbers: &[] };
    (0..=rng.below(3)).try_fold(input, |input, _| {
        (0..TRIES_PER_EDIT).find_map(|_| grammar.edit(&input, nothing, rng))
    })
}
