//! Makes a failing input smaller, through legal inputs only, until no step keeps it failing.
//!
//! `sizes` takes items out, and `values` brings those that are left towards zero. An [`Oracle`] says
//! whether each new input still fails.

mod sizes;
mod values;

use std::collections::HashSet;

use crate::draw;
use crate::draw::rewrite::{Cut, rewrite};
use crate::draw::roles::{self, Role};
use crate::model::Model;
use crate::read::InputFormat;
use crate::read::flat::FlatInput;

/// New inputs to draw, and to try at most, in case a smaller failure is unlike this one.
const FRESH_DRAWS: u64 = 1000;
const FRESH_TRIALS: usize = 100;
/// Beyond this many values, chance does no better than cutting.
const FRESH_SIZE: usize = 200;
/// Beyond this many values, a slow oracle is not asked about single ones.
const SLOW_SIZE: usize = 16;

/// Says whether an input fails as the first did. `Err` ends the shrinking.
#[expect(async_fn_in_trait, reason = "shrinking stays on one thread")]
pub trait Oracle {
    type Stop;
    async fn fails(&mut self, input: Vec<u8>) -> Result<bool, Self::Stop>;

    /// Comes before every step, as many may pass with nothing to ask.
    async fn pause(&mut self) -> Result<(), Self::Stop> {
        Ok(())
    }

    /// Whether answers take so long that roughly the smallest input must do.
    fn is_slow(&self) -> bool {
        false
    }
}

/// Each input that `oracle` accepts is simpler than the one before, so the last is the result.
pub async fn shrink<O: Oracle>(
    format: &InputFormat,
    input: &[u8],
    oracle: &mut O,
) -> Result<(), O::Stop> {
    let model = &format.model;
    let Ok(flat) = FlatInput::read(model, input) else { return Ok(()) };
    let (roles, tried) = (roles::of(model), HashSet::new());
    let mut shrinker = Shrinker { format, model, roles, oracle, flat, tried, steps: 0 };
    loop {
        let steps = shrinker.steps;
        shrinker.truncate().await?;
        shrinker.simplify_together().await?;
        let slow = shrinker.oracle.is_slow();
        if !slow || shrinker.flat.0.len() <= SLOW_SIZE {
            shrinker.try_paths_and_stars().await?;
            shrinker.delete().await?;
            shrinker.simplify_each().await?;
        }
        if slow {
            return Ok(());
        }
        if shrinker.steps == steps {
            shrinker.simplify_pairs().await?;
            shrinker.trade_length_for_size().await?;
        }
        if shrinker.steps == steps && !shrinker.start_afresh().await? {
            return Ok(());
        }
    }
}

struct Shrinker<'a, O> {
    format: &'a InputFormat,
    model: &'a Model,
    roles: Vec<Role>,
    oracle: &'a mut O,
    /// The simplest failing input so far.
    flat: FlatInput,
    tried: HashSet<blake3::Hash>,
    steps: u64,
}

impl<O: Oracle> Shrinker<'_, O> {
    /// Keeps the edited input if it is legal, simpler, and still fails.
    async fn attempt(&mut self, flat: FlatInput, cut: Option<Cut>) -> Result<bool, O::Stop> {
        self.oracle.pause().await?;
        match rewrite(self.model, flat, cut) {
            Some(input) => Ok(self.offer(input).await?.unwrap_or(false)),
            None => Ok(false),
        }
    }

    /// `None` if the oracle was not asked.
    async fn offer(&mut self, input: Vec<u8>) -> Result<Option<bool>, O::Stop> {
        if !self.tried.insert(blake3::hash(&input)) {
            return Ok(None);
        }
        let Ok(flat) = FlatInput::read(self.model, &input) else { return Ok(None) };
        let shorter = flat.0.len() < self.flat.0.len();
        if !shorter && flat.weight(self.model) >= self.flat.weight(self.model) {
            return Ok(None);
        }
        let fails = self.oracle.fails(self.format.encode(input)).await?;
        if fails {
            self.flat = flat;
            self.steps += 1;
        }
        Ok(Some(fails))
    }

    /// Finds the least `n` below `bad` whose edit of the present input is kept, supposing that all
    /// above it are too. It looks at small numbers first, where most answers are.
    async fn least(
        &mut self,
        mut bad: i128,
        edit: impl Fn(&mut FlatInput, i128) -> Option<Cut>,
    ) -> Result<(), O::Stop> {
        let (base, mut good) = (self.flat.clone(), -1i128);
        let slow = self.oracle.is_slow();
        while bad - good > if slow { 1 + bad / 8 } else { 1 } {
            let next = match good {
                ..4 => good + 1,
                _ => (good + (bad - good) / 2).min(good.saturating_mul(good.isqrt())),
            };
            let mut flat = base.clone();
            let cut = edit(&mut flat, next);
            *(if self.attempt(flat, cut).await? { &mut bad } else { &mut good }) = next;
        }
        Ok(())
    }

    async fn start_afresh(&mut self) -> Result<bool, O::Stop> {
        let (length, mut trials) = (self.flat.0.len(), 0);
        for index in (0..FRESH_DRAWS).filter(|_| length <= FRESH_SIZE) {
            let size = 1 + index as u32 % length.min(8) as u32;
            let Ok(input) = draw::explore(self.format, self.steps, index, Some(size)) else {
                break;
            };
            match self.offer(input).await? {
                Some(true) => return Ok(true),
                Some(false) if trials == FRESH_TRIALS => break,
                Some(false) => trials += 1,
                None => {}
            }
        }
        Ok(false)
    }
}
