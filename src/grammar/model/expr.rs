//! Expressions whose names are resolved.

use crate::model::history::History;
use crate::model::range::{Op, Range};
use crate::model::syntax::Syntax;
use crate::model::{LoopId, SeriesId, TotalId, VarId};

/// The names that stand for every index.
pub const INDICES: [&str; 2] = ["i", "j"];

/// Arithmetic over the values read so far.
#[derive(Clone, Debug, PartialEq)]
pub enum Expr {
    Const(Range),
    Var(VarId),
    Total(TotalId),
    /// Which turn of a loop this is, from 1.
    Turn(LoopId),
    /// One of `INDICES`, which an `Each` sets.
    Index(usize),
    Item(Box<Item>),
    /// Whether the item is sure to be in the input.
    Exists(Box<Item>),
    Abs(Box<Expr>),
    Binary(Op, Box<Expr>, Box<Expr>),
    /// The second condition, which is asked only where the first holds.
    When(Box<Expr>, Box<Expr>),
    Each(Box<Each>),
}

/// A subscripted name. Both subscripts count from 1.
#[derive(Clone, Debug, PartialEq)]
pub struct Item {
    pub series: SeriesId,
    pub row: Expr,
    pub column: Expr,
}

/// `body` holds with `index` at each item of one row of a series, or with no `row`, at each row.
#[derive(Clone, Debug, PartialEq)]
pub struct Each {
    pub index: usize,
    pub series: SeriesId,
    pub row: Option<Expr>,
    pub body: Expr,
}

/// What is known of the names in an expression.
pub trait Values {
    fn var(&self, var: VarId) -> Range;
    fn total(&self, total: TotalId) -> Range;
    fn turn(&self, id: LoopId) -> Range;
    /// `None` unless the item is sure to be in the input.
    fn item(&self, series: SeriesId, row: i128, column: i128) -> Option<Range>;
    fn history(&self) -> &History;
}

impl Item {
    /// Its row and column, if they are known.
    pub fn position(&self, values: &impl Values) -> Option<(i128, i128)> {
        Some((self.row.range(values).integer()?, self.column.range(values).integer()?))
    }

    fn range(&self, values: &impl Values) -> Option<Range> {
        let (row, column) = self.position(values)?;
        values.item(self.series, row, column)
    }

    pub fn exists(&self) -> Expr {
        Expr::Exists(self.clone().into())
    }
}

impl Each {
    /// Sets the index to each of its values in turn.
    pub fn turns<'a>(&'a self, values: &'a impl Values) -> impl Iterator<Item = ()> + 'a {
        let history = values.history();
        let count = match &self.row {
            None => history.rows(self.series),
            Some(row) => {
                row.range(values).integer().map_or(0, |row| history.row(self.series, row).len())
            }
        };
        (1..=count as i128).map(|turn| history.indices[self.index].set(turn))
    }
}

impl Expr {
    pub const fn int(value: i128) -> Self {
        Self::Const(Range::int(value))
    }

    pub fn with(self, op: Op, other: Self) -> Self {
        match (self, other) {
            (Self::Const(a), Self::Const(b)) => Self::Const(a.apply(op, b)),
            (a, b) => Self::Binary(op, a.into(), b.into()),
        }
    }

    pub fn plus(self, amount: i128) -> Self {
        if amount == 0 { self } else { self.with(Op::Add, Self::int(amount)) }
    }

    /// This condition, where each of `guards` holds.
    pub fn when(self, guards: impl DoubleEndedIterator<Item = Self>) -> Self {
        guards.rfold(self, |body, guard| Self::When(guard.into(), body.into()))
    }

    pub fn range(&self, values: &impl Values) -> Range {
        match self {
            Self::Const(range) => *range,
            Self::Var(var) => values.var(*var),
            Self::Total(total) => values.total(*total),
            Self::Turn(id) => values.turn(*id),
            Self::Index(index) => Range::int(values.history().indices[*index].get()),
            Self::Item(item) => item.range(values).unwrap_or(Range::ANY),
            Self::Exists(item) => Range::int(item.range(values).is_some().into()),
            Self::Abs(inner) => inner.range(values).abs(),
            Self::Binary(op, a, b) => a.range(values).apply(*op, b.range(values)),
            Self::When(guard, body) => match guard.range(values) {
                guard if guard.is_true() => body.range(values),
                guard if guard.is_false() => Range::int(1),
                maybe => maybe,
            },
            // It stops with the index at the first turn that fails.
            Self::Each(each) => {
                let mut truths = each.turns(values).map(|()| each.body.range(values));
                truths.find(|truth| !truth.is_true()).unwrap_or(Range::int(1))
            }
        }
    }

    /// The constants, names and items in it, with those in subscripts.
    pub fn leaves(&self) -> Vec<&Self> {
        let (mut leaves, mut open) = (Vec::new(), vec![self]);
        while let Some(expr) = open.pop() {
            match expr {
                Self::Abs(inner) => open.push(inner),
                Self::Binary(_, a, b) | Self::When(a, b) => open.extend([&**b, &**a]),
                Self::Each(each) => open.push(&each.body),
                Self::Item(item) => {
                    leaves.push(expr);
                    open.extend([&item.column, &item.row]);
                }
                leaf => leaves.push(leaf),
            }
        }
        leaves
    }

    /// The variables that it names outside any total.
    pub fn vars(&self) -> impl Iterator<Item = VarId> {
        self.leaves().into_iter().filter_map(|leaf| match leaf {
            Self::Var(var) => Some(*var),
            _ => None,
        })
    }

    pub fn items(&self) -> impl Iterator<Item = &Item> {
        self.leaves().into_iter().filter_map(|leaf| match leaf {
            Self::Item(item) => Some(&**item),
            _ => None,
        })
    }

    /// With each part for which `new` gives something replaced, from the outside in.
    pub fn replaced(&self, new: &impl Fn(&Self) -> Option<Self>) -> Self {
        let item = |old: &Item| Item {
            series: old.series,
            row: old.row.replaced(new),
            column: old.column.replaced(new),
        };
        new(self).unwrap_or_else(|| match self {
            Self::Item(old) => Self::Item(item(old).into()),
            Self::Exists(old) => Self::Exists(item(old).into()),
            Self::Abs(inner) => Self::Abs(inner.replaced(new).into()),
            Self::Binary(op, a, b) => a.replaced(new).with(*op, b.replaced(new)),
            Self::When(guard, body) => {
                Self::When(guard.replaced(new).into(), body.replaced(new).into())
            }
            other => other.clone(),
        })
    }

    /// As a sum of whole multiples of the leaves that are `unknown`, and a rest that has none.
    pub fn linear(&self, unknown: &impl Fn(&Self) -> bool) -> Option<(Vec<(Self, i128)>, Self)> {
        match self {
            _ if unknown(self) => Some((vec![(self.clone(), 1)], Self::int(0))),
            _ if !self.leaves().into_iter().any(unknown) => Some((Vec::new(), self.clone())),
            Self::Binary(op @ (Op::Add | Op::Sub), a, b) => {
                let ((mut terms, first), (more, second)) = (a.linear(unknown)?, b.linear(unknown)?);
                let sign = if *op == Op::Add { 1 } else { -1 };
                terms.extend(more.into_iter().map(|(leaf, times)| (leaf, times * sign)));
                Some((terms, first.with(*op, second)))
            }
            Self::Binary(Op::Mul, a, b) => {
                let ((Self::Const(factor), other) | (other, Self::Const(factor))) = (&**a, &**b)
                else {
                    return None;
                };
                let ((terms, rest), factor) =
                    (other.linear(unknown)?, i32::try_from(factor.integer()?).ok()?);
                let scaled = |(leaf, times): (Self, i128)| {
                    Some((leaf, i32::try_from(times * i128::from(factor)).ok()?.into()))
                };
                Some((
                    terms.into_iter().map(scaled).collect::<Option<_>>()?,
                    rest.with(Op::Mul, Self::int(factor.into())),
                ))
            }
            _ => None,
        }
    }

    /// As one variable and a whole number that is added to it.
    pub fn shifted_var(&self) -> Option<(VarId, i128)> {
        let (terms, rest) = self.linear(&|leaf| matches!(leaf, Self::Var(_)))?;
        match (&terms[..], rest) {
            ([(Self::Var(var), 1)], Self::Const(shift)) => Some((*var, shift.integer()?)),
            _ => None,
        }
    }
}

/// An expression, with the words that the author used for it.
#[derive(Clone, Debug)]
pub struct Formula {
    pub expr: Expr,
    pub syntax: Syntax,
}
