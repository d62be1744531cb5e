//! The inputs of a search: draws from a grammar, and edits of the inputs that are worth varying.
//!
//! Those are the problem's own, the latest of each kind of answer, and those that reached new code.
//! A [`Pool`] runs nothing. Its user asks for a [`Recipe`], makes the input, runs it, and may hand
//! it back with [`Pool::keep`]. The same calls in the same order give the same inputs.

mod mentions;
#[cfg(test)]
mod tests;

use std::collections::{HashSet, VecDeque};
use std::hash::{DefaultHasher, Hasher};
use std::sync::Arc;

use anyhow::{Result, anyhow};
pub use mentions::Mentions;
use sprague_grammar::{Grammar, Insertions, Rng};

use crate::sizes;

/// A longer input is not varied.
pub const SHORT: usize = 4 << 10;
/// The inputs before this one are all drawn.
const FIRST_EDIT: u64 = 32;
const NEAR_OWN_INPUTS: u64 = 256;
const MOST_KINDS: usize = 32;
const KEPT_OF_A_KIND: usize = 8;
const MOST_TRACED: usize = 1000;
/// One input in so many is traced: one more for each `PATIENCE` inputs that reached no new code.
const TRACED_ONE_IN: (u64, u64) = (2, 32);
const PATIENCE: u64 = 256;
const TRIES_PER_EDIT: u32 = 12;

/// What is known of one problem's inputs.
pub struct Pool {
    seed: u64,
    /// The tiny inputs have small values too, for the sake of a brute force.
    pub small_values: bool,
    /// The first inputs are the problem's own with little changed, as those are the likeliest to
    /// keep a rule that the grammar lacks.
    pub starts_near_own: bool,
    mentions: Arc<Mentions>,
    own: Vec<Arc<[u8]>>,
    by_answer: Vec<(String, VecDeque<Arc<[u8]>>)>,
    /// Each with how many branches it reached.
    traced: Vec<(usize, Arc<[u8]>)>,
    branches: HashSet<u64>,
    /// The number of the last input that reached new code.
    last_new: u64,
}

/// How to make one input. That may take long, and needs the pool no more.
#[derive(Clone)]
pub struct Recipe {
    seed: u64,
    index: u64,
    /// About how long the input is. `None` is as long as can be.
    pub size: Option<u32>,
    /// Whether it is worth the cost of a trace.
    pub wants_trace: bool,
    /// How far from zero its values are.
    reach: Option<u32>,
    /// The size that it has exactly, as a statement or a source mentions that.
    mentioned_size: Option<u32>,
    /// What to edit, in place of a new draw.
    parent: Option<Arc<[u8]>>,
    edits: u32,
    mentions: Arc<Mentions>,
}

impl Pool {
    /// `own` are the inputs of the problem's tests.
    pub fn new(
        seed: u64,
        own: impl IntoIterator<Item = Arc<[u8]>>,
        mut mentions: Mentions,
    ) -> Self {
        let own: Vec<_> = own.into_iter().filter(|input| input.len() <= SHORT).collect();
        own.iter().for_each(|input| mentions.add_input(input));
        mentions.rank();
        Self {
            seed,
            small_values: false,
            starts_near_own: false,
            mentions: mentions.into(),
            own,
            by_answer: Vec::new(),
            traced: Vec::new(),
            branches: HashSet::new(),
            last_new: 0,
        }
    }

    /// The first input is the least of all, and the next are tiny. From then on most are small, and over half of those are edits.
    pub fn recipe(&self, index: u64) -> Recipe {
        let (mut rng, size) = (Rng::new(!self.seed, index), sizes::mixed(index));
        let mut recipe = Recipe {
            seed: self.seed,
            index,
            size,
            wants_trace: false,
            reach: (index == 0 || self.small_values && index < sizes::TINY_INPUTS)
                .then_some(index as u32),
            mentioned_size: None,
            parent: None,
            edits: 0,
            mentions: self.mentions.clone(),
        };
        if self.starts_near_own && index < NEAR_OWN_INPUTS && !self.own.is_empty() {
            let parent = Some(self.own[index as usize % self.own.len()].clone());
            let edits = 1 + (3 * index / NEAR_OWN_INPUTS) as u32;
            return Recipe { size: Some(sizes::SMALL), parent, edits, ..recipe };
        }
        if index < FIRST_EDIT || !recipe.is_small() {
            return recipe;
        }
        let (least, most) = TRACED_ONE_IN;
        let odds = least + index.saturating_sub(self.last_new) / PATIENCE;
        recipe.wants_trace = rng.one_in(odds.min(most));
        let mut pick = |count: usize| rng.below(count as u64) as usize;
        recipe.parent = match pick(8) {
            1 if recipe.wants_trace && !self.own.is_empty() => {
                Some(self.own[pick(self.own.len())].clone())
            }
            1.. if recipe.wants_trace && !self.traced.is_empty() => {
                // The latest, and those that reached the most code, are the furthest in.
                let some = [(); 6].map(|()| &self.traced[pick(self.traced.len())]);
                let furthest = some.into_iter().max_by_key(|(branches, _)| branches);
                (if pick(3) == 0 { self.traced.last() } else { furthest }).map(|it| it.1.clone())
            }
            0 => return recipe,
            1 => {
                let sizes = self.mentions.sizes();
                let size =
                    sizes.get(pick(2 * sizes.len())).map(|size| size + [1, 1, 0, 2][pick(4)] - 1);
                return Recipe { mentioned_size: size, ..recipe };
            }
            2 => return Recipe { reach: Some([2, 4, 9, 30][pick(4)]), ..recipe },
            3 => None,
            4 => self.own.get(pick(self.own.len())).cloned(),
            5 if !self.traced.is_empty() => Some(self.traced[pick(self.traced.len())].1.clone()),
            // Each kind is as likely as any other, so a rare one does not stay rare.
            _ => (self.by_answer.get(pick(self.by_answer.len())))
                .map(|(_, inputs)| inputs[pick(inputs.len())].clone()),
        };
        // Each further edit may undo what got the parent so far.
        let edits = if recipe.wants_trace { [1, 1, 1, 1, 2, 3] } else { [1, 1, 2, 2, 3, 5] };
        Recipe { edits: edits[pick(6)], ..recipe }
    }

    /// Takes in a legal input that has passed. `branches` is empty if it was not traced.
    /// Gives whether its kind of answer or one of its branches is new.
    pub fn keep(&mut self, index: u64, input: &Arc<[u8]>, answer: &[u8], branches: &[u64]) -> bool {
        if input.len() > SHORT {
            return false;
        }
        let known = self.branches.len();
        self.branches.extend(branches);
        let has_new_branch = self.branches.len() > known;
        if has_new_branch && self.traced.len() < MOST_TRACED {
            self.traced.push((branches.len(), input.clone()));
            self.last_new = index;
        }
        let (kind, kinds) = (kind_of(answer), self.by_answer.len());
        match self.by_answer.iter_mut().find(|(known, _)| *known == kind) {
            Some((_, inputs)) if inputs.contains(input) => {}
            Some((_, inputs)) => {
                inputs.truncate(KEPT_OF_A_KIND - 1);
                inputs.push_front(input.clone());
            }
            None if kinds < MOST_KINDS => self.by_answer.push((kind, [input.clone()].into())),
            None => {}
        }
        has_new_branch || self.by_answer.len() > kinds
    }
}

impl Recipe {
    pub fn is_small(&self) -> bool {
        self.size.is_some_and(|size| size <= sizes::SMALL)
    }

    /// A like one, for when this gave an input that has been tried.
    pub fn another(self) -> Self {
        Self { seed: Rng::new(self.seed, self.index).roll(), edits: self.edits + 1, ..self }
    }

    /// A legal input. A parent that `grammar` does not take gives way to a draw.
    pub fn make(&self, grammar: &Grammar) -> Result<Vec<u8>> {
        let Self { seed, index, size, .. } = *self;
        let draw = || {
            match (self.reach, self.mentioned_size) {
                (Some(reach), _) => grammar.explore_near_zero(seed, index, size, reach),
                (_, Some(size)) => grammar.explore_at_size(seed, index, size),
                _ => grammar.explore(seed, index, size),
            }
            .map_err(|fault| anyhow!("cannot draw from the grammar: {}", fault.message))
        };
        let parent = self.parent.as_deref().filter(|parent| grammar.validate(parent).is_ok());
        let input = parent.map_or_else(draw, |parent| Ok(parent.to_vec()))?;
        let mut rng = Rng::new(seed.rotate_left(32), !index);
        let edits = if input.len() <= SHORT { self.edits } else { 0 };
        let input = edited(grammar, input, edits, self.mentions.insertions(), &mut rng);
        if parent == Some(&input) { draw() } else { Ok(input) }
    }
}

/// `input` with up to so many small changes, each of which keeps it legal.
pub fn edited(
    grammar: &Grammar,
    input: Vec<u8>,
    edits: u32,
    insertions: Insertions,
    rng: &mut Rng,
) -> Vec<u8> {
    (0..edits).fold(input, |input, _| {
        (0..TRIES_PER_EDIT).find_map(|_| grammar.edit(&input, insertions, rng)).unwrap_or(input)
    })
}

/// An answer's first word, or about how large that is if it is a number or is long.
pub(crate) fn kind_of(answer: &[u8]) -> String {
    let word = crate::answers::kind(answer).unwrap_or_else(|| "a long word".into());
    match word.parse::<f64>() {
        Ok(number) if number.fract() == 0.0 && (-1.0..=4.0).contains(&number) => number.to_string(),
        Ok(number) if number.is_finite() => {
            format!("{} 2^{}", number.signum(), (number.abs() as u64).max(1).ilog2() / 8)
        }
        _ => word,
    }
}

/// Tells inputs apart within one process.
pub fn hash(input: &[u8]) -> u64 {
    let mut hasher = DefaultHasher::new();
    hasher.write(input);
    hasher.finish()
}
