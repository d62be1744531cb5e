//! How the values of one variable run through a loop.

use super::rng::Rng;
use crate::model::range::Span;

/// The kind of values that a whole input has.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum ValueStyle {
    Lowest,
    Highest,
    Uniform,
    Small,
    /// At most this far from zero.
    Near(u32),
    Boundary,
    Repetitive,
    Monotone,
    /// Each variable goes its own way.
    Mixed,
    /// As the drawer's shape says.
    Shaped,
}

/// Where in its span a value falls.
#[derive(Clone, Copy, PartialEq)]
enum Spread {
    Lowest,
    Highest,
    Uniform,
    NearZero(i128),
    NearTop(i128),
    Boundary,
    /// Every number of digits is as likely, and powers of two are common.
    Magnitudes,
}

/// Which turns have the same value.
#[derive(Clone, Copy, PartialEq)]
enum Order {
    Free,
    Period(u64),
    FewValues(u64),
    Runs(u64),
    Mirror,
    /// One value, but for about one turn in this many.
    Mostly(u64),
    Rising,
    Falling,
}

#[derive(Clone, Copy)]
pub struct Pattern {
    spread: Spread,
    order: Order,
    seed: u64,
}

impl Pattern {
    pub const UNIFORM: Self = Self { spread: Spread::Uniform, order: Order::Free, seed: 0 };

    pub fn new(style: ValueStyle, rng: &mut Rng) -> Self {
        use Order::*;
        use Spread::*;
        let width = rng.choose(&[1, 2, 3, 5, 10, 30, 100]);
        let few = 2 + rng.below(3);
        let repeats =
            [Period(1), Period(few), FewValues(few), Runs(few * few), Mirror, Mostly(few * few)];
        let spreads = [Uniform, Uniform, NearZero(width), NearTop(width), Boundary, Magnitudes];
        let (spread, order) = match style {
            ValueStyle::Lowest => (Lowest, Free),
            ValueStyle::Highest => (Highest, Free),
            ValueStyle::Uniform | ValueStyle::Shaped => (Uniform, Free),
            ValueStyle::Small => (NearZero(width.min(10)), Free),
            ValueStyle::Near(reach) => (NearZero(reach.into()), Free),
            ValueStyle::Boundary => (Boundary, Free),
            ValueStyle::Repetitive => (rng.choose(&spreads), rng.choose(&repeats)),
            ValueStyle::Monotone => (Uniform, rng.choose(&[Rising, Falling])),
            ValueStyle::Mixed => {
                let repeat = rng.choose(&repeats);
                let spread = if rng.one_in(8) {
                    rng.choose(&[Lowest, Highest])
                } else {
                    rng.choose(&spreads)
                };
                (spread, rng.choose(&[Free, Free, Free, Free, repeat, repeat, Rising, Falling]))
            }
        };
        Self { spread, order, seed: rng.roll() }
    }

    /// Whether it asks for one end of the span, so that another try would give the same.
    pub fn is_extreme(&self) -> bool {
        matches!(self.spread, Spread::Lowest | Spread::Highest)
    }

    /// The value for turn `turn` of `turns`. `span` must not be empty.
    pub fn value(&self, span: Span, turn: u64, turns: u64, rng: &mut Rng) -> i128 {
        let key = match self.order {
            Order::Free => return self.spread.value(span, rng),
            Order::Mostly(odds) if rng.one_in(odds) => return self.spread.value(span, rng),
            Order::Mostly(_) => 0,
            Order::Period(period) => turn % period,
            Order::FewValues(size) => rng.below(size),
            Order::Runs(length) => turn / length,
            Order::Mirror => turn.min(turns - 1 - turn),
            Order::Rising | Order::Falling => {
                let rank = if self.order == Order::Rising { turn } else { turns - 1 - turn };
                let span = self.spread.window(span, 1);
                let start =
                    |rank: u64| span.low + span.len() * i128::from(rank) / i128::from(turns);
                return rng.within(Span { low: start(rank), ..span }.up_to(start(rank + 1) - 1));
            }
        };
        self.spread.value(span, &mut Rng::new(self.seed, key))
    }

    /// `count` different values. `span` must have that many.
    pub fn distinct(&self, span: Span, count: usize, rng: &mut Rng) -> Vec<i128> {
        let mut values = rng.subset(self.spread.window(span, count as i128), count);
        match (self.order, self.spread) {
            (Order::Rising, _) | (_, Spread::Lowest) => {}
            (Order::Falling, _) | (_, Spread::Highest) => values.reverse(),
            (Order::Runs(length), _) => {
                values.chunks_mut(length as usize).for_each(|run| rng.shuffle(run));
            }
            (Order::Period(_), _) => values.rotate_left(count.min(1)),
            _ => rng.shuffle(&mut values),
        }
        values
    }
}

impl Spread {
    /// The part of `span` that it keeps to, widened to hold `count` values.
    fn window(self, span: Span, count: i128) -> Span {
        let (low, length) = match self {
            Self::Lowest => (span.low, count),
            Self::Highest => (span.high, count),
            Self::NearTop(width) => (span.high, count + width),
            Self::NearZero(width) if span.low < 0 => (-width - count / 2, count + 2 * width),
            Self::NearZero(width) => (0, count + width),
            _ => return span,
        };
        let low = low.min(span.high - length + 1).max(span.low);
        Span { low, high: low + length - 1 }.within(span)
    }

    fn value(self, span: Span, rng: &mut Rng) -> i128 {
        let Span { low, high } = span;
        match self {
            Self::Boundary => {
                span.nearest(rng.choose(&[low, low, high, high, low + 1, high - 1, 0]))
            }
            Self::Magnitudes => {
                let origin = span.nearest(0);
                let downward = origin == high || (origin > low && rng.one_in(2));
                let reach = if downward { -low } else { high }.max(1);
                let power = 1i128 << rng.below(u64::from(reach.ilog2()) + 1);
                let size = match rng.one_in(2) {
                    true => power + rng.choose(&[-1, 0, 0, 1]),
                    false => rng.within(Span { low: power, high: 2 * power - 1 }),
                };
                let value = if downward { -size } else { size };
                if span.nearest(value) == value { value } else { rng.within(span) }
            }
            _ => rng.within(self.window(span, 1)),
        }
    }
}
