//! Expressions whose names are resolved.

use super::model::{TotalId, VarId};
use super::range::{Op, Range};
use super::syntax::Syntax;

/// Arithmetic over the values read so far.
#[derive(Clone, Debug)]
pub enum Expr {
    Const(Range),
    Var(VarId),
    Total(TotalId),
    Abs(Box<Expr>),
    Binary(Op, Box<Expr>, Box<Expr>),
}

/// What is known of the names in an expression.
pub trait Values {
    fn var(&self, var: VarId) -> Range;
    fn total(&self, total: TotalId) -> Range;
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

    pub fn range(&self, values: &impl Values) -> Range {
        match self {
            Self::Const(range) => *range,
            Self::Var(var) => values.var(*var),
            Self::Total(total) => values.total(*total),
            Self::Abs(inner) => inner.range(values).abs(),
            Self::Binary(op, a, b) => a.range(values).apply(*op, b.range(values)),
        }
    }

    /// The constants, variables and totals in it.
    pub fn leaves(&self) -> Vec<&Self> {
        let (mut leaves, mut open) = (Vec::new(), vec![self]);
        while let Some(expr) = open.pop() {
            match expr {
                Self::Abs(inner) => open.push(inner),
                Self::Binary(_, a, b) => open.extend([&**b, &**a]),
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
}

/// An expression, with the words that the author used for it.
#[derive(Clone, Debug)]
pub struct Formula {
    pub expr: Expr,
    pub syntax: Syntax,
}
