//! The arithmetic in a statement's formulas.

use crate::model::MAX_MAGNITUDE;
use crate::model::range::{Number, Op, Range};

/// One side of a comparison. A part with no symbol in it is a `Number`, unless it is a power of ten
/// that no grammar can hold.
#[derive(Clone, Debug, PartialEq)]
pub enum Term {
    Number(Number),
    /// A symbol, or every item of one: `a_i` and `a[i][j]` are both `a`. `a[i][0]` is `a.0`.
    Symbol(String),
    /// The position of an item, from 1.
    Index,
    /// `|x|`: the length of a string, or the size of a number. The text does not tell which.
    Bars(Box<Term>),
    /// `s.length` is at depth 0, and `grid[i].length` at 1. With no name, it is that of any string.
    Length(String, usize),
    /// Over all cases, or over the items of a list.
    Sum(Box<Term>),
    Binary(Op, Box<Term>, Box<Term>),
}

impl Term {
    pub fn int(value: i128) -> Self {
        Self::Number(Number::Int(value))
    }

    pub fn symbol(name: &str) -> Self {
        Self::Symbol(name.into())
    }

    /// Works out what has no symbol in it.
    pub fn with(self, op: Op, other: Self) -> Self {
        if let (Some(a), Some(b)) = (self.number(), other.number())
            && let Some(value) = Range::of(a).apply(op, Range::of(b)).value()
            && !(op == Op::Pow && value > Number::Int(MAX_MAGNITUDE) && a == Number::Int(10))
        {
            return Self::Number(value);
        }
        Self::Binary(op, self.into(), other.into())
    }

    pub fn number(&self) -> Option<Number> {
        if let Self::Number(number) = self { Some(*number) } else { None }
    }

    /// The exponent, if it is such a power.
    pub fn digits(&self) -> Option<i128> {
        let Self::Binary(Op::Pow, base, exponent) = self else { return None };
        (**base == Self::int(10)).then(|| exponent.number())?.map(Number::floor)
    }

    /// Its one name, with the factor and the addend, if it is linear in that.
    pub fn linear(&self) -> Option<(&str, i64, i64)> {
        let whole = |term: &Self| i32::try_from(term.number()?.floor()).ok().map(i64::from);
        match self {
            Self::Symbol(name) => Some((name, 1, 0)),
            Self::Binary(op, a, b) => {
                let (inner, by) =
                    if *op == Op::Mul && a.number().is_some() { (b, a) } else { (a, b) };
                let ((name, times, plus), by) = (inner.linear()?, whole(by)?);
                match op {
                    Op::Add => Some((name, times, plus.checked_add(by)?)),
                    Op::Sub => Some((name, times, plus.checked_sub(by)?)),
                    Op::Mul => Some((name, times.checked_mul(by)?, plus.checked_mul(by)?)),
                    _ => None,
                }
            }
            _ => None,
        }
    }

    /// Itself and all that it is made of, from left to right.
    pub fn parts(&self) -> Vec<&Self> {
        let inner = match self {
            Self::Bars(inner) | Self::Sum(inner) => inner.parts(),
            Self::Binary(_, left, right) => [left.parts(), right.parts()].concat(),
            _ => Vec::new(),
        };
        [vec![self], inner].concat()
    }

    pub fn names(&self) -> Vec<&str> {
        let named = self.parts().into_iter().filter_map(|part| match part {
            Self::Symbol(name) | Self::Length(name, _) => Some(name.as_str()),
            _ => None,
        });
        named.collect()
    }

    /// A copy in which `replace` has had its say on each part, from the outside in.
    pub fn replaced(&self, replace: &impl Fn(&Self) -> Option<Self>) -> Self {
        replace(self).unwrap_or_else(|| match self {
            Self::Bars(inner) => Self::Bars(inner.replaced(replace).into()),
            Self::Sum(inner) => Self::Sum(inner.replaced(replace).into()),
            Self::Binary(op, a, b) => a.replaced(replace).with(*op, b.replaced(replace)),
            _ => self.clone(),
        })
    }
}
