//! A grammar, reduced to single values and loops over them.
//!
//! A list is a loop over its items, a string one over its letters, and a graph one over its edges.
//! Every loop has a hidden variable for its count. Variables are numbered in reading order.

use std::io::Write;

use super::Place;
use super::expr::{Expr, Formula, Values};
use super::range::{Number, Op, Range, Span};

/// A position among the model's variables.
pub type VarId = usize;
/// A position among the model's loops.
pub type LoopId = usize;
/// A position among the model's totals.
pub type TotalId = usize;

/// The loop that is the whole input, and runs once.
pub const ROOT: LoopId = 0;
/// The largest magnitude of a value, counted in its last digit.
pub const MAX_MAGNITUDE: i128 = 10i128.pow(30);

/// A grammar with its names resolved.
#[derive(Clone, Debug, Default)]
pub struct Model {
    pub vars: Vec<Var>,
    pub loops: Vec<Loop>,
    pub totals: Vec<Total>,
    pub names: Vec<Name>,
}

/// What a name in a grammar stands for.
#[derive(Clone, Debug)]
pub struct Name {
    pub name: String,
    pub step: Step,
    /// The loop that it is declared in.
    pub owner: LoopId,
}

/// One part of an input, in the order of reading.
#[derive(Clone, Copy, Debug, PartialEq, serde::Serialize)]
pub enum Step {
    Value(VarId),
    Loop(LoopId),
    EndLine,
}

/// One number or word of the input.
#[derive(Clone, Debug)]
pub struct Var {
    /// What messages call it, as in "an item of `a`".
    pub label: String,
    pub kind: Kind,
    pub low: Formula,
    pub high: Formula,
    pub owner: LoopId,
    pub at: Place,
}

/// A value is held as an integer: itself, a count of a real's last digit, or a choice's position.
#[derive(Clone, Debug)]
pub enum Kind {
    Int,
    /// `digits` are written. Unless `capped`, an input may have more.
    Real {
        digits: u32,
        capped: bool,
    },
    Choice {
        options: Vec<Choice>,
        words: bool,
    },
    /// Not in the input: how often a loop runs. Unless `free`, its bounds are one expression.
    Count {
        free: bool,
    },
}

/// One of the words or numbers that a variable may be.
#[derive(Clone, Debug)]
pub struct Choice {
    pub text: String,
    pub value: Number,
}

/// Steps that are repeated.
#[derive(Clone, Debug)]
pub struct Loop {
    /// The field that it belongs to. Empty for a `repeat`.
    pub name: String,
    pub shape: Shape,
    /// Its variables are those after `count` and before `end`.
    pub count: VarId,
    pub end: VarId,
    /// The loops around it, from `ROOT` to itself.
    pub path: Vec<LoopId>,
    pub body: Vec<Step>,
    /// Must hold at the end of each turn.
    pub rules: Vec<Rule>,
}

/// What a loop's turns must form together.
#[derive(Clone, Debug)]
pub enum Shape {
    Repeat,
    Grid,
    /// With its alphabet as written.
    Text(String),
    List(List),
    /// The first two values of each turn are the ends of an edge.
    Graph(Graph),
}

/// The rules on a list's items.
#[derive(Clone, Copy, Debug, Default)]
pub struct List {
    pub distinct: bool,
    pub sorted: bool,
    pub permutation: bool,
}

/// The rules on a graph's edges.
#[derive(Clone, Copy, Debug, Default)]
pub struct Graph {
    pub tree: bool,
    pub simple: bool,
    pub connected: bool,
    pub directed: bool,
}

/// A condition that must hold.
#[derive(Clone, Debug)]
pub struct Rule {
    pub formula: Formula,
    /// Follows from a type, and is there only to guide the generator.
    pub implied: bool,
}

/// `term` folded over every turn of the innermost of `loops`, starting anew with the outermost.
#[derive(Clone, Debug)]
pub struct Total {
    pub fold: Fold,
    pub term: Expr,
    pub loops: Vec<LoopId>,
    pub text: String,
}

/// How a total takes in each value.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Fold {
    Sum,
    Min,
    Max,
    /// A string's letters as one number, to compare it.
    Spell,
}

impl Fold {
    pub fn start(self) -> Range {
        match self {
            Self::Sum | Self::Spell => Range::int(0),
            Self::Min => Range::of(Number::MAX),
            Self::Max => Range::of(Number::MIN),
        }
    }

    pub fn add(self, total: Range, term: Range) -> Range {
        const PRIME: i128 = (1 << 107) - 1;
        match self {
            Self::Sum => total.apply(Op::Add, term),
            Self::Min => total.apply(Op::Min, term),
            Self::Max => total.apply(Op::Max, term),
            Self::Spell => Range::int((total.low.floor() * 257 + term.low.floor()) % PRIME),
        }
    }
}

/// The number that stands for a word in comparisons.
pub fn spell(word: &str) -> Number {
    let add = |total, byte: u8| Fold::Spell.add(total, Range::int(byte.into()));
    word.bytes().fold(Fold::Spell.start(), add).low
}

impl Model {
    /// The variables that `expr` reads, within totals too.
    pub fn reads(&self, expr: &Expr) -> Vec<VarId> {
        let of_leaf = |leaf: &Expr| match *leaf {
            Expr::Var(var) => vec![var],
            Expr::Total(total) => {
                let Total { term, loops, .. } = &self.totals[total];
                loops.iter().map(|&id| self.loops[id].count).chain(term.vars()).collect()
            }
            _ => Vec::new(),
        };
        expr.leaves().into_iter().flat_map(of_leaf).collect()
    }

    pub fn bounds_read(&self, var: VarId) -> Vec<VarId> {
        let Var { low, high, .. } = &self.vars[var];
        [self.reads(&low.expr), self.reads(&high.expr)].concat()
    }
}

impl Var {
    pub fn number(&self, held: i128) -> Number {
        match &self.kind {
            Kind::Int | Kind::Count { .. } => Number::Int(held),
            Kind::Choice { options, .. } => options[held as usize].value,
            Kind::Real { digits, .. } => match 10i128.pow(*digits) {
                unit if held % unit == 0 => Number::Int(held / unit),
                unit => Number::Real(held as f64 / unit as f64),
            },
        }
    }

    /// `span` must not be empty.
    pub fn range(&self, span: Span) -> Range {
        let ends = Range::of(self.number(span.low)).hull(Range::of(self.number(span.high)));
        match self.kind {
            Kind::Choice { words: true, .. } => {
                (span.low..span.high).fold(ends, |all, held| all.hull(Range::of(self.number(held))))
            }
            _ => ends,
        }
    }

    /// The values that its bounds may allow.
    pub fn span(&self, values: &impl Values) -> Span {
        let (low, high) = (self.low.expr.range(values).low, self.high.expr.range(values).high);
        let span = match &self.kind {
            Kind::Int => Span { low: low.ceil(), high: high.floor() },
            Kind::Count { .. } => Span { low: low.ceil().max(0), high: high.floor() },
            Kind::Choice { options, .. } => Span { low: 0, high: options.len() as i128 - 1 },
            Kind::Real { digits, .. } => {
                let unit = 10i128.pow(*digits);
                let held = |bound| match bound {
                    Number::Int(int) => int.saturating_mul(unit),
                    Number::Real(real) => (real * unit as f64).round() as i128,
                };
                let (first, last) = (held(low), held(high));
                Span {
                    low: first.saturating_add((self.number(first) < low).into()),
                    high: last.saturating_sub((self.number(last) > high).into()),
                }
            }
        };
        let span = span.within(Span { low: -MAX_MAGNITUDE, high: MAX_MAGNITUDE });
        if span.is_empty() { Span::EMPTY } else { span }
    }

    pub fn write(&self, held: i128, out: &mut Vec<u8>) {
        // Writing to a vector cannot fail.
        let _ = match &self.kind {
            Kind::Choice { options, .. } => out.write_all(options[held as usize].text.as_bytes()),
            Kind::Real { digits: digits @ 1.., .. } => {
                let (unit, width) = (10i128.pow(*digits), *digits as usize);
                let sign = if held < 0 { "-" } else { "" };
                write!(out, "{sign}{}.{:0width$}", held.abs() / unit, held.abs() % unit)
            }
            _ if let Ok(short) = i64::try_from(held) => write!(out, "{short}"),
            _ => write!(out, "{held}"),
        };
    }
}
