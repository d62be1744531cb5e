//! SplitMix64. It is written out here because drawn tests must never change with a dependency.

use crate::model::range::Span;

#[derive(Clone)]
pub struct Rng(u64);

impl Rng {
    /// An independent stream for each pair.
    pub fn new(seed: u64, stream: u64) -> Self {
        Self(Self(Self(seed).roll() ^ stream).roll())
    }

    pub fn roll(&mut self) -> u64 {
        self.0 = self.0.wrapping_add(0x9e37_79b9_7f4a_7c15);
        let mixed = (self.0 ^ (self.0 >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        let mixed = (mixed ^ (mixed >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
        mixed ^ (mixed >> 31)
    }

    pub fn below(&mut self, count: u64) -> u64 {
        ((u128::from(self.roll()) * u128::from(count)) >> 64) as u64
    }

    pub fn one_in(&mut self, count: u64) -> bool {
        self.below(count) == 0
    }

    /// `span` must not be empty.
    pub fn within(&mut self, span: Span) -> i128 {
        span.low
            + match u64::try_from(span.len()) {
                Ok(count) => self.below(count).into(),
                Err(_) => {
                    ((i128::from(self.roll() >> 1) << 64) | i128::from(self.roll())) % span.len()
                }
            }
    }

    pub fn choose<T: Copy>(&mut self, options: &[T]) -> T {
        options[self.below(options.len() as u64) as usize]
    }

    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        for last in (1..items.len()).rev() {
            items.swap(last, self.below(last as u64 + 1) as usize);
        }
    }

    /// `count` different members of `span`, which has that many, in rising order.
    pub fn subset(&mut self, span: Span, count: usize) -> Vec<i128> {
        let slack = Span { high: span.high - count as i128 + 1, ..span };
        let mut members: Vec<_> = (0..count).map(|_| self.within(slack)).collect();
        members.sort_unstable();
        members.iter_mut().zip(0..).for_each(|(member, rank)| *member += rank);
        members
    }
}
