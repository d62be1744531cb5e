//! Tells the pool what each input did, in such a way that a seed still gives the same inputs on any
//! number of cores: an input is made from what those a fixed distance before it did, and no others.

use std::collections::{HashMap, VecDeque};
use std::sync::Arc;

use crate::pool::{self, Pool};

/// That distance. No more small inputs than this are tried at once.
const LAG: u64 = 32;
/// With this many repeated inputs in a row, there are hardly any others.
const MOST_REPEATS: u32 = 64;

/// What a small input did.
pub struct Observation {
    pub input: Arc<[u8]>,
    /// `None` if it was passed over.
    pub answer: Option<Arc<[u8]>>,
    pub branches: Vec<u64>,
}

enum Slot {
    Awaited,
    Done(Option<Observation>),
}

pub struct Feedback {
    pub pool: Pool,
    /// For each input from number `first` on that has been started.
    slots: VecDeque<Slot>,
    first: u64,
    /// The number at which each input first came, by its hash.
    seen: HashMap<u64, u64>,
    repeats: u32,
}

impl Feedback {
    pub fn new(pool: Pool) -> Self {
        Self { pool, slots: VecDeque::new(), first: 0, seen: HashMap::new(), repeats: 0 }
    }

    /// Makes the pool ready for the next input. `false` if an earlier one must end first.
    pub fn catch_up(&mut self) -> bool {
        while self.slots.len() as u64 >= LAG {
            let Some(Slot::Done(observation)) =
                self.slots.pop_front_if(|slot| matches!(slot, Slot::Done(_)))
            else {
                return false;
            };
            if let Some(Observation { input, answer, branches }) = observation {
                let first = *self.seen.entry(pool::hash(&input)).or_insert(self.first);
                self.repeats = if first < self.first { self.repeats + 1 } else { 0 };
                if let Some(answer) = answer {
                    self.pool.keep(self.first, &input, &answer, &branches);
                }
            }
            self.first += 1;
        }
        true
    }

    /// Starts the next input. No job should wait for a large one.
    pub fn start(&mut self, is_awaited: bool) {
        self.slots.push_back(if is_awaited { Slot::Awaited } else { Slot::Done(None) });
    }

    pub fn end(&mut self, index: u64, observation: Option<Observation>) {
        let slot = index.checked_sub(self.first).and_then(|at| self.slots.get_mut(at as usize));
        if let Some(slot @ Slot::Awaited) = slot {
            *slot = Slot::Done(observation);
        }
    }

    /// Whether `input` came far enough before number `index` for that to be known on every run.
    pub fn is_repeat(&self, index: u64, input: &[u8]) -> bool {
        self.seen.get(&pool::hash(input)).is_some_and(|first| first + LAG <= index)
    }

    pub fn is_exhausted(&self) -> bool {
        self.repeats >= MOST_REPEATS
    }
}
