//! Integers that collide in the hash tables that take an integer for its own hash.

use std::iter::successors;

use crate::model::range::Span;

/// The numbers of buckets that a table goes through as it grows from empty.
const LIBSTDCXX_BUCKETS: [usize; 18] = [
    13, 29, 59, 127, 257, 541, 1109, 2357, 5087, 10273, 20753, 42043, 85229, 172_933, 351_061,
    712_697, 1_447_153, 2_938_679,
];
const DOTNET_BUCKETS: [usize; 17] = [
    17, 37, 89, 197, 431, 919, 1931, 4049, 8419, 17519, 36353, 75431, 156_437, 324_449, 672_827,
    1_395_263, 2_893_249,
];

/// A standard library's hash table.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum HashTable {
    Libstdcxx,
    DotNet,
    Java,
    PythonDict,
    PythonSet,
    PyPy,
}

impl HashTable {
    /// Those of a language. The others seed their hashes, or mix an integer's bits.
    pub fn of_language(id: &str) -> &'static [Self] {
        match id {
            "cpp" => &[Self::Libstdcxx],
            "csharp" => &[Self::DotNet],
            "java" | "kotlin" => &[Self::Java],
            "python" => &[Self::PythonDict, Self::PythonSet],
            "pypy" => &[Self::PyPy],
            _ => &[],
        }
    }

    pub(super) fn name(self) -> &'static str {
        match self {
            Self::Libstdcxx => "unordered_map and unordered_set",
            Self::DotNet => "Dictionary and HashSet",
            Self::Java => "HashMap and HashSet",
            Self::PythonDict => "dict",
            Self::PythonSet => "set",
            Self::PyPy => "dict and set",
        }
    }

    /// Up to `count` keys, in the order to insert them. Too narrow a `span` gives none.
    pub(super) fn keys(self, span: Span, count: usize, distinct: bool) -> Vec<i128> {
        let span = span.within(Span { low: 0, high: i64::MAX.into() });
        let (mut keys, colliding) = match self {
            Self::Libstdcxx => in_one_bucket(&LIBSTDCXX_BUCKETS, span, count, distinct),
            Self::DotNet => in_one_bucket(&DOTNET_BUCKETS, span, count, distinct),
            // A hash's high half is folded onto its low half. A full bucket becomes a tree, so
            // this costs only a factor of log n.
            Self::Java => {
                let keys = (0..1 << 15).map(|half| half << 16 | half);
                (Vec::new(), keys.filter(|&key| span.nearest(key) == key).take(count).collect())
            }
            Self::PythonDict | Self::PythonSet | Self::PyPy => {
                self.behind_a_chain(span, count, distinct)
            }
        };
        let wanted = if distinct { colliding.len() } else { count - keys.len() };
        keys.extend(colliding.iter().cycle().take(wanted));
        keys
    }

    /// For an open table of `slots`: how many keys it holds, and its slots after one more.
    fn growth(self, slots: usize) -> (usize, usize) {
        let above = |least: usize| (least + 1).next_power_of_two();
        let two_thirds = slots * 2 / 3;
        match self {
            Self::PythonSet => {
                let full = ((slots - 1) * 3).div_ceil(5);
                (full - 1, above(full * if full > 50_000 { 2 } else { 4 }))
            }
            Self::PyPy => (two_thirds, above((two_thirds + (two_thirds + 1).min(30_000)) * 2)),
            _ => (two_thirds, slots * 2),
        }
    }

    /// How many slots after each one that it jumps to an open table also looks at.
    fn neighbours(self) -> usize {
        if self == Self::PythonSet { 9 } else { 0 }
    }

    /// The slots that a search for `key` looks at. Its high bits steer the first few jumps, and
    /// after those every key follows the same cycle.
    fn probes(self, key: i128, slots: usize) -> impl Iterator<Item = usize> {
        let unused_bits = if self == Self::PyPy { key } else { key >> 5 } as usize;
        let jump = move |&(slot, bits): &(usize, usize)| {
            Some(((slot * 5 + 1).wrapping_add(bits) % slots, bits >> 5))
        };
        successors(Some((key as usize % slots, unused_bits)), jump).flat_map(move |(slot, _)| {
            slot..=Some(slot + self.neighbours()).filter(|&last| last < slots).unwrap_or(slot)
        })
    }

    /// Keys that fill the slots which a search goes through, and keys that must pass them all.
    fn behind_a_chain(self, span: Span, count: usize, distinct: bool) -> (Vec<i128>, Vec<i128>) {
        let first = if self == Self::PyPy { 16 } else { 8 };
        let tables = successors(Some((0, first)), |&(_, slots)| Some(self.growth(slots)));
        let plans = tables
            .take_while(|&(outgrown, slots)| outgrown + 1 < count && span.len() > slots as i128)
            .map(|(outgrown, slots)| {
                let held = self.growth(slots).0;
                let all = if distinct { count.min(held) } else { count };
                let length = (all / 2).min(held - 1).max(outgrown + 1);
                (slots, length, all.saturating_sub(length))
            });
        let Some((slots, length, later)) = plans.max_by_key(|(_, length, later)| length * later)
        else {
            return Default::default();
        };
        let (victim, mut is_taken) = (span.low + slots as i128, vec![false; slots]);
        let chain = self
            .probes(victim, slots)
            .filter(|&slot| !std::mem::replace(&mut is_taken[slot], true))
            .take(length)
            .map(|slot| span.low + (slot as i128 - span.low).rem_euclid(slots as i128))
            .collect();
        let joins_the_chain = |&key: &i128| {
            self.probes(key, slots).take(8 * (self.neighbours() + 1)).all(|slot| is_taken[slot])
        };
        let others = (victim + 1..=span.high).take(later * 200).filter(joins_the_chain);
        (chain, [victim].into_iter().chain(others).take(if distinct { later } else { 1 }).collect())
    }
}

/// For a table of chains: keys that make it grow to the best size, and keys for one of its buckets.
fn in_one_bucket(
    sizes: &[usize],
    span: Span,
    count: usize,
    distinct: bool,
) -> (Vec<i128>, Vec<i128>) {
    let plans = sizes
        .array_windows()
        .take_while(|&&[outgrown, buckets]| outgrown < count && span.len() > buckets as i128)
        .map(|&[outgrown, buckets]| {
            let held = buckets.min(count);
            let colliding = (span.len() / buckets as i128).min(held as i128) as usize;
            let fillers = outgrown.min(held - colliding);
            let searches = if distinct { fillers + colliding } else { count } - outgrown;
            (searches * colliding, buckets, fillers, colliding)
        });
    let Some((_, buckets, fillers, colliding)) = plans.max() else { return Default::default() };
    (
        (span.low + 1..).take(fillers).collect(),
        (span.low..).step_by(buckets).take(colliding).collect(),
    )
}
