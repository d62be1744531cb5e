//! What a grammar means: single values, loops over them, and rules.
//!
//! Its text goes through `token`, `syntax` and `lower` to a [`Model`], whose bounds and rules are
//! [`expr`]essions over [`range`]s. `state`, `history` and `names` hold what was met on a walk through an
//! input, and `solver` works out which may come next. `word` and `shapes` check one value and one
//! whole list or graph. `describe` writes the model as a statement's constraints, and `compose` builds
//! the syntax of a grammar that no author wrote.

pub(crate) mod compose;
pub(crate) mod describe;
pub mod expr;
pub(crate) mod fault;
mod history;
pub(crate) mod lower;
mod names;
pub mod range;
pub(crate) mod shapes;
pub(crate) mod solver;
pub(crate) mod state;
pub(crate) mod syntax;
mod tex;
mod token;
pub(crate) mod word;

use std::io::Write;

use crate::model::expr::{Expr, Formula, Values};
use crate::model::fault::Place;
use crate::model::range::{Number, Op, Range, Span};

/// A position among the model's variables.
pub type VarId = usize;
/// A position among the model's loops.
pub type LoopId = usize;
/// A position among the model's totals.
pub type TotalId = usize;

/// A position among the model's series.
pub type SeriesId = usize;

/// The loop that is the whole input, and runs once.
pub const ROOT: LoopId = 0;
/// The label of the variable that chooses a line of an `either`.
pub const FIRST_WORD: &str = "the first word";
/// The largest magnitude of a value, counted in its last digit.
pub const MAX_MAGNITUDE: i128 = 10i128.pow(30);

/// A grammar with its names resolved.
#[derive(Clone, Debug, Default)]
pub struct Model {
    pub vars: Vec<Var>,
    pub loops: Vec<Loop>,
    pub totals: Vec<Total>,
    pub names: Vec<Name>,
    pub series: Vec<Series>,
    pub distinct: Vec<Distinct>,
    pub chains: Vec<Chain>,
    /// The strings that later values choose among.
    pub name_lists: Vec<LoopId>,
    /// Runs of spaces count as one, and those at the ends of a line as none.
    pub extra_spaces: bool,
    /// Inputs are JSON, so no one sees the lines of the plain spelling.
    pub is_for_function: bool,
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
    /// What messages call it, as in "an item of `a`". Empty for a word that the grammar spells out.
    pub label: String,
    pub kind: Kind,
    pub low: Formula,
    pub high: Formula,
    pub owner: LoopId,
    pub at: Place,
    /// It is a position in this one of the model's `name_lists`, and is written as the word there.
    pub name_list: Option<usize>,
}

/// A value is held as an integer: itself, a count of a real's last digit, or a choice's position.
#[derive(Clone, Debug)]
pub enum Kind {
    Int,
    /// `digits` are written. Unless `capped`, an input may have more, and unless `fixed`, fewer.
    Real {
        digits: u32,
        capped: bool,
        fixed: bool,
        /// It has no zero at its end, and no point if it is whole.
        shortest: bool,
    },
    /// A time of day in two or three parts, as in `23:59`, counted in its last part.
    Time {
        parts: u32,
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
    /// The line that ends a `repeat` whose count is not in the input.
    pub terminator: Option<String>,
    /// Its letters are brackets that match.
    pub balanced: bool,
}

/// What a loop's turns must form together.
#[derive(Clone, Debug)]
pub enum Shape {
    Repeat,
    /// The block of an `if` or an `else`. Its count is the condition.
    If,
    /// The rest of a line of an `either`, after this first word.
    Alternative(String),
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
    /// Each item is the parent of a vertex of a tree.
    pub parents: bool,
    /// Every value that an item may have appears.
    pub complete: bool,
    /// Its items are the values of a binary tree from left to right.
    pub binary_tree: bool,
    /// Its items are the depths of those nodes. It comes just before their values.
    pub depths: bool,
}

/// The rules on a graph's edges.
#[derive(Clone, Copy, Debug, Default)]
pub struct Graph {
    pub tree: bool,
    pub simple: bool,
    pub connected: bool,
    pub directed: bool,
    pub loopless: bool,
    pub acyclic: bool,
    /// Each edge has its lower vertex first.
    pub ordered: bool,
    /// A path leads from the first vertex to each other.
    pub reachable: bool,
    /// A path leads from the first vertex to the last.
    pub reaches_last: bool,
    /// Any two neighbours of a vertex are joined too.
    pub transitive: bool,
    /// The number of the first vertex.
    pub first: i128,
}

/// A condition that must hold.
#[derive(Clone, Debug)]
pub struct Rule {
    pub formula: Formula,
    /// Follows from a type, and is there only to guide the generator.
    pub implied: bool,
    /// The generator heeds it only from this variable on, as before that it is slow and tells nothing.
    pub from: VarId,
}

/// A value that is kept for every turn of a loop, so that a subscript can name it.
#[derive(Clone, Debug)]
pub struct Series {
    /// A variable, or a total over one row.
    pub value: Expr,
    /// The loop of the first of two subscripts. With one subscript, all is in row 1.
    pub rows: Option<LoopId>,
    pub items: LoopId,
}

impl Series {
    pub fn outermost(&self) -> LoopId {
        self.rows.unwrap_or(self.items)
    }
}

/// No two turns of `owner`, in one run of `within`, have the same keys.
#[derive(Clone, Debug)]
pub struct Distinct {
    pub keys: Vec<Expr>,
    pub owner: LoopId,
    pub within: LoopId,
    /// What messages quote.
    pub rule: Rule,
}

/// Values that must rise or fall from turn to turn, so the generator leaves room for the later ones.
#[derive(Clone, Debug)]
pub struct Chain {
    pub vars: Vec<VarId>,
    pub along: LoopId,
    pub rising: bool,
    /// How far they move in a turn at least, as they are held.
    pub gap: Expr,
}

impl Loop {
    pub fn inner_loops(&self) -> impl DoubleEndedIterator<Item = LoopId> {
        self.body.iter().filter_map(|step| if let Step::Loop(id) = step { Some(*id) } else { None })
    }

    pub fn is_binary_tree(&self) -> bool {
        matches!(self.shape, Shape::List(List { binary_tree: true, .. }))
    }

    /// Whether it is a list with an item on each line. The last loop of its body is that item.
    pub fn is_nested_list(&self) -> bool {
        matches!(self.shape, Shape::Repeat) && !self.name.is_empty()
    }
}

impl Graph {
    /// Whether it may have both an edge and its reverse, as different edges.
    pub fn has_both_ways(self) -> bool {
        self.directed && !self.acyclic && !self.ordered
    }
}

impl Shape {
    pub fn is_branch(&self) -> bool {
        matches!(self, Self::If | Self::Alternative(_))
    }

    /// Whether it is written as a block of lines, and not as a type.
    pub fn is_block(&self) -> bool {
        self.is_branch() || matches!(self, Self::Repeat)
    }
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
    WordHash,
}

impl Fold {
    pub fn start(self) -> Range {
        match self {
            Self::Sum | Self::WordHash => Range::int(0),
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
            Self::WordHash => Range::int((total.low.floor() * 257 + term.low.floor()) % PRIME),
        }
    }
}

/// The number that stands for a word in comparisons.
pub fn word_hash(word: &str) -> Number {
    let add = |total, byte: u8| Fold::WordHash.add(total, Range::int(byte.into()));
    word.bytes().fold(Fold::WordHash.start(), add).low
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
            Expr::Turn(id) => vec![self.loops[id].count],
            Expr::Item(ref item) => {
                let series = &self.series[item.series];
                let counts = [series.outermost(), series.items].map(|id| self.loops[id].count);
                [self.reads(&series.value), counts.to_vec()].concat()
            }
            _ => Vec::new(),
        };
        expr.leaves().into_iter().flat_map(of_leaf).collect()
    }

    /// The field that is one of the `name_lists`.
    pub fn name_of_list(&self, list: usize) -> &str {
        &self.loops[self.name_lists[list]].name
    }

    /// The loop around `id`.
    pub fn parent(&self, id: LoopId) -> LoopId {
        self.vars[self.loops[id].count].owner
    }

    /// Whether `inner` is `outer`, or within it.
    pub fn encloses(&self, outer: LoopId, inner: LoopId) -> bool {
        self.loops[inner].path.contains(&outer)
    }

    /// Whether it is a `repeat` whose count is not in the input.
    pub fn is_open_ended(&self, id: LoopId) -> bool {
        let this = &self.loops[id];
        matches!(
            (&this.shape, &self.vars[this.count].kind),
            (Shape::Repeat, Kind::Count { free: true })
        )
    }

    /// Whether a subscript names `var`, or its bounds depend on the turn.
    pub fn is_indexed(&self, var: VarId) -> bool {
        self.vars[var].depends_on_turn()
            || self.series.iter().any(|series| series.value == Expr::Var(var))
    }

    pub fn bounds_read(&self, var: VarId) -> Vec<VarId> {
        let Var { low, high, .. } = &self.vars[var];
        [self.reads(&low.expr), self.reads(&high.expr)].concat()
    }
}

impl Var {
    /// The one word that it is, if the grammar spells it out.
    pub fn literal(&self) -> Option<&str> {
        match &self.kind {
            Kind::Choice { options, .. } if self.label.is_empty() => Some(&options[0].text),
            _ => None,
        }
    }

    pub fn depends_on_turn(&self) -> bool {
        let leaves = [self.low.expr.leaves(), self.high.expr.leaves()].concat();
        leaves.iter().any(|leaf| matches!(leaf, Expr::Turn(_) | Expr::Item(_)))
    }

    pub fn number(&self, stored: i128) -> Number {
        match &self.kind {
            Kind::Int | Kind::Time { .. } | Kind::Count { .. } => Number::Int(stored),
            Kind::Choice { options, .. } => options[stored as usize].value,
            Kind::Real { digits, .. } => match 10i128.pow(*digits) {
                unit if stored % unit == 0 => Number::Int(stored / unit),
                unit => Number::Real(stored as f64 / unit as f64),
            },
        }
    }

    /// `span` must not be empty.
    pub fn range(&self, span: Span) -> Range {
        let ends = Range::of(self.number(span.low)).hull(Range::of(self.number(span.high)));
        match self.kind {
            Kind::Choice { words: true, .. } => (span.low..span.high)
                .fold(ends, |all, stored| all.hull(Range::of(self.number(stored)))),
            _ => ends,
        }
    }

    /// The values that its bounds may allow.
    pub fn span(&self, values: &impl Values) -> Span {
        if let Kind::Choice { options, .. } = &self.kind {
            return Span { low: 0, high: options.len() as i128 - 1 };
        }
        self.span_of(Range {
            low: self.low.expr.range(values).low,
            high: self.high.expr.range(values).high,
        })
    }

    /// The least span that holds each of its values that is in a range.
    pub fn span_of(&self, Range { low, high }: Range) -> Span {
        let span = match &self.kind {
            Kind::Int | Kind::Time { .. } => Span { low: low.ceil(), high: high.floor() },
            Kind::Count { .. } => Span { low: low.ceil().max(0), high: high.floor() },
            Kind::Choice { options, .. } => {
                let fits = |option: &Choice| low <= option.value && option.value <= high;
                let ends = options.iter().position(fits).zip(options.iter().rposition(fits));
                ends.map_or(Span::EMPTY, |(low, high)| Span {
                    low: low as i128,
                    high: high as i128,
                })
            }
            Kind::Real { digits, .. } => {
                let unit = 10i128.pow(*digits);
                let stored = |bound| match bound {
                    Number::Int(int) => int.saturating_mul(unit),
                    Number::Real(real) => (real * unit as f64).round() as i128,
                };
                let (first, last) = (stored(low), stored(high));
                Span {
                    low: first.saturating_add((self.number(first) < low).into()),
                    high: last.saturating_sub((self.number(last) > high).into()),
                }
            }
        };
        let span = span.within(Span { low: -MAX_MAGNITUDE, high: MAX_MAGNITUDE });
        if span.is_empty() { Span::EMPTY } else { span }
    }

    pub fn write(&self, stored: i128, out: &mut Vec<u8>) {
        // Writing to a vector cannot fail.
        let _ = match &self.kind {
            Kind::Choice { options, .. } => out.write_all(options[stored as usize].text.as_bytes()),
            Kind::Real { digits, shortest: true, .. } => {
                write!(
                    out,
                    "{}",
                    bigdecimal::BigDecimal::new(stored.into(), (*digits).into())
                        .normalized()
                        .to_plain_string()
                )
            }
            Kind::Real { digits: digits @ 1.., .. } => {
                let (unit, width) = (10i128.pow(*digits), *digits as usize);
                let sign = if stored < 0 { "-" } else { "" };
                write!(out, "{sign}{}.{:0width$}", stored.abs() / unit, stored.abs() % unit)
            }
            Kind::Time { parts: 2 } => write!(out, "{:02}:{:02}", stored / 60, stored % 60),
            Kind::Time { .. } => {
                write!(out, "{:02}:{:02}:{:02}", stored / 3600, stored / 60 % 60, stored % 60)
            }
            _ if let Ok(short) = i64::try_from(stored) => write!(out, "{short}"),
            _ => write!(out, "{stored}"),
        };
    }
}
