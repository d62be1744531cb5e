//! Sets of tests in which no two are the same.

use std::collections::{HashMap, HashSet};
use std::sync::{Mutex, PoisonError};

use super::{Plan, Rng};
use crate::model::fault::Fault;

/// The bytes that may be drawn in search of one new test. A small draw counts as `LEAST_COST`.
const MAX_SEARCH_BYTES: usize = 1 << 20;
const LEAST_COST: usize = 256;

/// A test depends on those before it, so this remembers how each set has gone.
#[derive(Debug, Default)]
pub struct Sets(Mutex<HashMap<(u64, u32), Set>>);

#[derive(Debug, Default)]
struct Set {
    /// For each test so far, how many duplicates came before it.
    misses: Vec<u32>,
    seen: HashSet<blake3::Hash>,
    /// The grammar seems to have no more inputs.
    exhausted: bool,
}

impl Sets {
    pub fn test(
        &self,
        seed: u64,
        index: u32,
        count: u32,
        draw: impl Fn(Plan, &mut Rng) -> Result<Vec<u8>, Fault>,
    ) -> Result<Vec<u8>, Fault> {
        let attempt = |index: u32, misses: u32| {
            let mut rng = Rng::new(seed, u64::from(index) << 32 | u64::from(misses));
            draw(Plan::for_test(index, count).after(misses, &mut rng), &mut rng)
        };
        let mut sets = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        let set = sets.entry((seed, count)).or_default();
        if let Some(&misses) = set.misses.get(index as usize) {
            drop(sets);
            return attempt(index, misses);
        }
        let (mut misses, mut spent) = (0, 0);
        loop {
            let next = set.misses.len() as u32;
            let input = attempt(next, misses)?;
            spent += input.len().clamp(LEAST_COST, MAX_SEARCH_BYTES / 8);
            if !set.seen.insert(blake3::hash(&input)) && !set.exhausted {
                misses += 1;
                set.exhausted = spent > MAX_SEARCH_BYTES;
                continue;
            }
            set.misses.push(misses);
            if next == index {
                return Ok(input);
            }
            (misses, spent) = (0, 0);
        }
    }
}
