//! Finds where a sequence starts to repeat.

use serde::Serialize;

/// Fewer items that repeat an earlier one are no evidence.
const LEAST_REPEATS: usize = 4;

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Period {
    pub from: i64,
    pub length: usize,
}

impl Period {
    /// The one that explains most of `items`, which are numbered from `first`. A sequence whose gaps
    /// grow seems to repeat for a while too. So it must cover more than half of them, and be seen
    /// three times in full, or twice where its first time ends by half way.
    pub fn of<T: PartialEq>(items: &[T], first: i64) -> Option<Self> {
        let back = |at: usize| &items[items.len() - 1 - at];
        // Of the last `n` items, `repeats[n]` equal the one a shortest period later. This is the
        // failure function of Knuth, Morris and Pratt, read backwards.
        let mut repeats = vec![0; items.len() + 1];
        for n in 2..=items.len() {
            let mut matched = repeats[n - 1];
            while matched > 0 && back(matched) != back(n - 1) {
                matched = repeats[matched];
            }
            repeats[n] = matched + usize::from(back(matched) == back(n - 1));
        }
        let is_shown = |&n: &usize| {
            let (before, length) = (items.len() - n, n - repeats[n]);
            repeats[n] >= LEAST_REPEATS.max(length + length.min(before))
        };
        let n = (items.len() / 2 + 1..=items.len()).filter(is_shown).max_by_key(|&n| repeats[n])?;
        Some(Self { from: first + (items.len() - n) as i64, length: n - repeats[n] })
    }

    /// The numbers of the earlier items that differ from what the period would make them.
    pub fn exceptions<T: PartialEq>(self, items: &[T], first: i64) -> Vec<i64> {
        let start = (self.from - first) as usize;
        let usual = |at: usize| &items[at + (start - at).next_multiple_of(self.length)];
        (0..start).filter(|&at| items[at] != *usual(at)).map(|at| first + at as i64).collect()
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    #[test]
    fn sequences_that_never_repeat_have_no_period_at_any_length() {
        let mut fibonacci = vec![1, 2];
        while fibonacci.len() < 20 {
            fibonacci.push(fibonacci[fibonacci.len() - 2..].iter().sum::<usize>());
        }
        let sequences: [&dyn Fn(usize) -> usize; 4] =
            [&|n| n, &|n| n.is_power_of_two().into(), &|n| fibonacci.contains(&n).into(), &|n| {
                (n + 1).trailing_zeros() as usize
            }];
        for (at, sequence) in sequences.into_iter().enumerate() {
            let items: Vec<_> = (0..600).map(sequence).collect();
            for end in 0..600 {
                assert_eq!(Period::of(&items[..end], 0), None, "sequence {at}, up to {end}");
            }
        }
    }

    proptest! {
        #[test]
        fn it_finds_a_planted_period(length in 1usize..9, odd in prop::collection::btree_set(0usize..30, 0..4)) {
            let items: Vec<_> = (0..80).map(|n| if odd.contains(&n) { 99 } else { n % length }).collect();
            let from = odd.last().map_or(0, |last| *last as i64 + 1) + 5;
            let period = Period::of(&items, 5).unwrap();
            prop_assert_eq!(period, Period { from, length });
            prop_assert_eq!(period.exceptions(&items, 5), odd.iter().map(|n| *n as i64 + 5).collect::<Vec<_>>());
        }
    }
}
