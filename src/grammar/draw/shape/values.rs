//! The patterns of values that are known to make programs slow.

use std::collections::HashSet;

use super::collisions::HashTable;
use super::fields::{Field, FieldKind};
use super::numbers;
use crate::draw::Rng;
use crate::model::Model;
use crate::model::range::Span;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Values {
    Random,
    Lowest,
    /// A size leaves as much room for the next as it takes itself.
    Highest,
    /// A size takes all the room that it can.
    Foremost,
    /// The highest but one, which has the other parity.
    NextHighest,
    Half,
    Root,
    Small,
    Large,
    /// One option of a few, by its position.
    Only(u8),
    Rising,
    Falling,
    /// One more each turn, from this far above the lowest.
    Counting(u8),
    Alternating,
    LowestTwo,
    Periodic,
    LastDiffers,
    /// Strings then share a long prefix.
    RandomEnd,
    Fibonacci,
    Peak,
    MiddlePivot,
    MedianPivot,
    Prime,
    Composite,
    Colliding(HashTable),
}

impl Values {
    /// The value for turn `turn` of `turns`. `None` if only [`Self::all`] can tell.
    pub fn at(self, span: Span, turn: u64, turns: u64, rng: &mut Rng) -> Option<i128> {
        let Span { low, high } = span;
        let ranked = |rank| at_rank(span, rank, turns);
        Some(span.nearest(match self {
            Self::Random => rng.within(span),
            Self::Lowest => low,
            Self::Highest | Self::Foremost => high,
            Self::NextHighest => high - 1,
            Self::Half => low.midpoint(high),
            Self::Root => high.max(0).isqrt(),
            Self::Small => span.nearest(0) + i128::from(rng.below(10)),
            Self::Large => high - rng.within(Span { low: 0, high: span.len() / 100 }),
            Self::Only(option) => option.into(),
            Self::Rising => ranked(turn),
            Self::Falling => ranked(turns - 1 - turn),
            Self::Counting(start) => low + i128::from(turn + u64::from(start)) % span.len(),
            Self::Alternating => [low, high][turn as usize % 2],
            Self::LowestTwo => low + i128::from(rng.below(2)),
            Self::Periodic => Rng::new(0, turn % turns.isqrt().max(2)).within(span),
            Self::LastDiffers => low + i128::from(turn + 1 == turns),
            Self::RandomEnd if turn + 5 < turns => low,
            Self::RandomEnd => rng.within(span),
            Self::Fibonacci => {
                const GOLDEN_FRACTION: u64 = 0x9e37_79b9_7f4a_7c15;
                let fraction = (turn + 2).wrapping_mul(GOLDEN_FRACTION);
                low + i128::from(fraction >= GOLDEN_FRACTION)
            }
            Self::Peak => ranked((2 * turn).min(2 * (turns - turn) - 1)),
            Self::MiddlePivot
            | Self::MedianPivot
            | Self::Prime
            | Self::Composite
            | Self::Colliding(_) => return None,
        }))
    }

    /// The values of a whole list. If they are `distinct`, `span` should have that many.
    pub fn all(self, span: Span, count: u64, distinct: bool, rng: &mut Rng) -> Vec<i128> {
        let ranked = |ranks: Vec<u64>| ranks.iter().map(|&it| at_rank(span, it, count)).collect();
        let mut values = match self {
            Self::MiddlePivot => ranked(against_middle_pivot(count)),
            Self::MedianPivot => ranked(against_median_pivot(count)),
            Self::Prime => vec![numbers::prime_up_to(span.high); count as usize],
            Self::Composite => vec![numbers::most_divisible_up_to(span.high); count as usize],
            Self::Colliding(table) => table.keys(span, count as usize, distinct),
            _ => (0..count).filter_map(|turn| self.at(span, turn, count, rng)).collect(),
        };
        values.resize(count as usize, span.low);
        values.iter_mut().for_each(|value| *value = span.nearest(*value));
        if distinct {
            replace_repeats(&mut values, span);
        }
        values
    }

    pub fn describe(self, field: &Field, model: &Model) -> String {
        let all = if matches!(field.kind, FieldKind::Series { .. }) { "all " } else { "" };
        match self {
            Self::Only(option) => {
                let mut word = Vec::new();
                model.vars[field.var].write(option.into(), &mut word);
                return format!("{all}`{}`", String::from_utf8_lossy(&word));
            }
            Self::Colliding(table) => return format!("keys that collide in {}", table.name()),
            Self::Lowest => return format!("{all}the lowest"),
            Self::Highest | Self::Foremost => return format!("{all}the highest"),
            Self::Random => "random",
            Self::NextHighest => "the highest but one",
            Self::Half => "half of the highest",
            Self::Root => "the square root of the highest",
            Self::Small => "near zero",
            Self::Large => "near the highest",
            Self::Rising => "rising",
            Self::Falling => "falling",
            Self::Counting(0) => "counting up",
            Self::Counting(_) => "counting up, one ahead",
            Self::Alternating => "the lowest and the highest in turn",
            Self::LowestTwo => "the two lowest",
            Self::Periodic => "periodic",
            Self::LastDiffers => "all equal but the last",
            Self::RandomEnd => "all equal but the last few",
            Self::Fibonacci => "a Fibonacci word",
            Self::Peak => "rising, then falling",
            Self::MiddlePivot => "the worst order for a pivot from the middle",
            Self::MedianPivot => "the worst order for a median of three",
            Self::Prime => "the highest prime",
            Self::Composite => "the number with the most divisors",
        }
        .into()
    }
}

/// Ranks below `count`, spread evenly over `span`.
fn at_rank(span: Span, rank: u64, count: u64) -> i128 {
    span.low + span.len() * i128::from(rank) / i128::from(count)
}

/// Each repeat becomes the least value that the list lacks.
fn replace_repeats(values: &mut [i128], span: Span) {
    let (present, mut seen) = (values.iter().copied().collect::<HashSet<_>>(), HashSet::new());
    let mut lacking = (span.low..=span.high).filter(|value| !present.contains(value));
    for value in values {
        if !seen.insert(*value) {
            *value = lacking.next().unwrap_or(*value);
        }
    }
}

/// The middle item is the largest, and is so again once it has been swapped to the end.
fn against_middle_pivot(count: u64) -> Vec<u64> {
    let mut ranks: Vec<_> = (0..count).collect();
    (2..ranks.len()).for_each(|last| ranks.swap(last, last / 2));
    ranks
}

/// Musser's order: the median of the first, middle and last items is the second least, each time.
fn against_median_pivot(count: u64) -> Vec<u64> {
    let half = count / 4 * 2;
    let rank = |at: u64| match at {
        _ if at >= 2 * half => at,
        _ if at >= half => 2 * (at - half) + 1,
        _ if at.is_multiple_of(2) => at,
        _ => half + at - 1,
    };
    (0..count).map(rank).collect()
}
