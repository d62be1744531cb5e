//! Arithmetic on ranges of numbers. A known value is a range of one, and a truth is 0 or 1.

use std::cmp::Ordering;
use std::fmt;

/// Integers are exact until they overflow, and approximate beyond that.
#[derive(Clone, Copy, Debug)]
pub enum Number {
    Int(i128),
    Real(f64),
}

use Number::{Int, Real};

impl Number {
    pub const MIN: Self = Real(f64::NEG_INFINITY);
    pub const MAX: Self = Real(f64::INFINITY);

    pub fn real(self) -> f64 {
        match self {
            Int(int) => int as f64,
            Real(real) => real,
        }
    }

    pub fn floor(self) -> i128 {
        match self {
            Int(int) => int,
            Real(real) => real.floor() as i128,
        }
    }

    pub fn ceil(self) -> i128 {
        match self {
            Int(int) => int,
            Real(real) => real.ceil() as i128,
        }
    }

    pub fn min(self, other: Self) -> Self {
        if other < self { other } else { self }
    }

    pub fn max(self, other: Self) -> Self {
        if other > self { other } else { self }
    }

    fn combine(
        self,
        other: Self,
        exact: fn(i128, i128) -> Option<i128>,
        rough: fn(f64, f64) -> f64,
    ) -> Self {
        match (self, other) {
            (Int(a), Int(b)) if let Some(result) = exact(a, b) => Int(result),
            _ => Real(rough(self.real(), other.real())),
        }
    }

    fn plus(self, other: Self) -> Self {
        self.combine(other, i128::checked_add, |a, b| a + b)
    }

    fn minus(self, other: Self) -> Self {
        self.combine(other, i128::checked_sub, |a, b| a - b)
    }

    fn times(self, other: Self) -> Self {
        self.combine(
            other,
            i128::checked_mul,
            |a, b| if a == 0.0 || b == 0.0 { 0.0 } else { a * b },
        )
    }

    fn quotient(self, other: Self) -> Self {
        let exact = |a: i128, b: i128| {
            Some(a.checked_div(b)? - i128::from(a % b != 0 && (a < 0) != (b < 0)))
        };
        self.combine(other, exact, |a, b| (a / b).floor())
    }

    fn ratio(self, other: Self) -> Self {
        Real(self.real() / other.real())
    }

    /// By squaring, because `powf` differs between platforms.
    fn power(self, exponent: Self) -> Self {
        let Int(exponent) = exponent else { return Real(f64::NAN) };
        let (mut result, mut base, mut bits) = (Int(1), self, exponent.unsigned_abs());
        while bits > 0 {
            if bits & 1 == 1 {
                result = result.times(base);
            }
            (base, bits) = (base.times(base), bits >> 1);
        }
        if exponent < 0 { Int(1).ratio(result) } else { result }
    }
}

impl PartialEq for Number {
    fn eq(&self, other: &Self) -> bool {
        self.partial_cmp(other) == Some(Ordering::Equal)
    }
}

impl PartialOrd for Number {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        match (self, other) {
            (Int(a), Int(b)) => Some(a.cmp(b)),
            _ => self.real().partial_cmp(&other.real()),
        }
    }
}

impl fmt::Display for Number {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Int(int) => int.fmt(out),
            Real(real) => real.fmt(out),
        }
    }
}

/// An operation on two numbers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Op {
    Add,
    Sub,
    Mul,
    /// Division that rounds down.
    Quotient,
    Ratio,
    Rem,
    Pow,
    Min,
    Max,
    Less,
    AtMost,
    Greater,
    AtLeast,
    Equal,
    Unequal,
    And,
    Or,
}

/// Holds every value that an expression can take. What cannot be computed is `ANY`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Range {
    pub low: Number,
    pub high: Number,
}

impl Range {
    pub const ANY: Self = Self { low: Number::MIN, high: Number::MAX };

    pub const fn of(value: Number) -> Self {
        Self { low: value, high: value }
    }

    pub const fn int(value: i128) -> Self {
        Self::of(Int(value))
    }

    pub fn value(self) -> Option<Number> {
        (self.low == self.high).then_some(self.low)
    }

    pub fn integer(self) -> Option<i128> {
        match (self.low, self.high) {
            (Int(low), Int(high)) if low == high => Some(low),
            _ => None,
        }
    }

    /// What the two have in common. If that is nothing, its ends are the wrong way round.
    pub fn within(self, other: Self) -> Self {
        Self { low: self.low.max(other.low), high: self.high.min(other.high) }
    }

    pub fn is_true(self) -> bool {
        self.low > Int(0)
    }

    pub fn is_false(self) -> bool {
        self.high < Int(1)
    }

    pub fn hull(self, other: Self) -> Self {
        Self { low: self.low.min(other.low), high: self.high.max(other.high) }
    }

    pub fn abs(self) -> Self {
        let both = self.apply(Op::Max, Self::int(0).apply(Op::Sub, self));
        Self { low: both.low.max(Int(0)), ..both }
    }

    pub fn apply(self, op: Op, other: Self) -> Self {
        let (a, b) = (self, other);
        if let Some(result) = a.apply_to_integers(op, b) {
            return result;
        }
        let truth =
            |surely: bool, maybe: bool| Self { low: Int(surely.into()), high: Int(maybe.into()) };
        let spans_zero = |range: Self| range.low <= Int(0) && Int(0) <= range.high;
        match op {
            Op::Add => Self::checked(a.low.plus(b.low), a.high.plus(b.high)),
            Op::Sub => Self::checked(a.low.minus(b.high), a.high.minus(b.low)),
            Op::Mul => a.corners(b, Number::times),
            Op::Quotient | Op::Ratio | Op::Rem if spans_zero(b) => Self::ANY,
            Op::Quotient => a.corners(b, Number::quotient),
            Op::Ratio => a.corners(b, Number::ratio),
            Op::Rem => a.remainder(b),
            Op::Pow if a.low > Int(0) => a.corners(b, Number::power),
            Op::Pow if b.value().is_none() || (spans_zero(a) && b.low < Int(0)) => Self::ANY,
            Op::Pow if spans_zero(a) => {
                a.corners(b, Number::power).hull(Self::of(Int(0).power(b.low)))
            }
            Op::Pow => a.corners(b, Number::power),
            Op::Min | Op::And => Self { low: a.low.min(b.low), high: a.high.min(b.high) },
            Op::Max | Op::Or => Self { low: a.low.max(b.low), high: a.high.max(b.high) },
            Op::Less => truth(a.high < b.low, a.low < b.high),
            Op::AtMost => truth(a.high <= b.low, a.low <= b.high),
            Op::Greater => b.apply(Op::Less, a),
            Op::AtLeast => b.apply(Op::AtMost, a),
            Op::Equal => {
                truth(a.high <= b.low && b.high <= a.low, a.low <= b.high && b.low <= a.high)
            }
            Op::Unequal => Self::int(1).apply(Op::Sub, a.apply(Op::Equal, b)),
        }
    }

    /// The same as `apply`, only faster, for the usual operations on integers that cannot overflow.
    fn apply_to_integers(self, op: Op, other: Self) -> Option<Self> {
        let small = |number| match number {
            Int(int) if int as i64 as i128 == int => Some(int),
            _ => None,
        };
        let (a, b, c, d) =
            (small(self.low)?, small(self.high)?, small(other.low)?, small(other.high)?);
        let (low, high) = match op {
            Op::Add => (a + c, b + d),
            Op::Sub => (a - d, b - c),
            Op::Mul if a >= 0 && c >= 0 => (a * c, b * d),
            Op::Less => ((b < c).into(), (a < d).into()),
            Op::AtMost => ((b <= c).into(), (a <= d).into()),
            Op::Equal => ((b <= c && d <= a).into(), (a <= d && c <= b).into()),
            _ => return None,
        };
        (a <= b && c <= d).then_some(Self { low: Int(low), high: Int(high) })
    }

    fn checked(low: Number, high: Number) -> Self {
        if low <= high { Self { low, high } } else { Self::ANY }
    }

    /// For an operation that only rises or only falls with each operand.
    fn corners(self, other: Self, op: fn(Number, Number) -> Number) -> Self {
        let corner = |a, b| {
            let value = op(a, b);
            Self::checked(value, value)
        };
        let first = corner(self.low, other.low);
        if self.value().is_some() && other.value().is_some() {
            return first;
        }
        first
            .hull(corner(self.low, other.high))
            .hull(corner(self.high, other.low))
            .hull(corner(self.high, other.high))
    }

    /// Never negative, so that `n % 2 = 1` holds for every odd `n`.
    fn remainder(self, divisor: Self) -> Self {
        let divisor = divisor.abs();
        match (self.low, self.high, divisor.value()) {
            (Int(low), Int(high), Some(Int(by))) if low.div_euclid(by) == high.div_euclid(by) => {
                Self { low: Int(low.rem_euclid(by)), high: Int(high.rem_euclid(by)) }
            }
            _ => Self::checked(Int(0), divisor.high.minus(Int(1))),
        }
    }
}

/// The integers from `low` to `high`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Span {
    pub low: i128,
    pub high: i128,
}

impl Span {
    pub const EMPTY: Self = Self { low: 1, high: 0 };

    pub const fn of(value: i128) -> Self {
        Self { low: value, high: value }
    }

    pub fn is_empty(self) -> bool {
        self.low > self.high
    }

    pub fn len(self) -> i128 {
        (self.high - self.low + 1).max(0)
    }

    pub fn within(self, other: Self) -> Self {
        Self { low: self.low.max(other.low), high: self.high.min(other.high) }
    }

    pub fn nearest(self, value: i128) -> i128 {
        value.min(self.high).max(self.low)
    }

    /// No higher than `high`, unless that would leave nothing.
    pub fn up_to(self, high: i128) -> Self {
        Self { high: self.nearest(high), ..self }
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    fn ends_and_middle() -> impl Strategy<Value = [i128; 3]> {
        let number = prop_oneof![8 => -9i128..9, 1 => any::<i128>(), 1 => Just(i128::MIN)];
        [number.clone(), number.clone(), number].prop_map(|mut three| {
            three.sort();
            three
        })
    }

    proptest! {
        #[test]
        fn a_range_holds_the_result_for_all_its_members(a in ends_and_middle(), b in ends_and_middle()) {
            use Op::*;
            let range = |[low, _, high]: [i128; 3]| Range { low: Int(low), high: Int(high) };
            for op in [Add, Sub, Mul, Quotient, Ratio, Rem, Pow, Min, Less, Equal, Unequal] {
                let all = range(a).apply(op, range(b));
                if let Some(one) = Range::int(a[1]).apply(op, Range::int(b[1])).value() {
                    prop_assert!(all.low <= one && one <= all.high, "{op:?}: {one} is outside {all:?}");
                }
            }
        }
    }
}
