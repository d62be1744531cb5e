//! What may hold of a layout's values. A grammar is an outline and some of these.

use super::prior::Bits;
use super::tables::{ColumnId, TableId};
use crate::model::range::Number;
use crate::model::syntax::Syntax;

#[derive(Clone)]
pub struct Property {
    pub effects: Vec<Effect>,
    pub score: Bits,
    /// The ids of the assumptions under which it does not hold, its own first.
    pub dropped_by: Vec<String>,
    /// The formula or sentence that states it.
    pub source: Option<String>,
    /// It is a pattern that a statement's input section would promise, if it held.
    pub would_be_stated: bool,
}

#[derive(Clone)]
pub enum Effect {
    /// Of a number, or of a word's length. The flag says whether it is the upper one.
    Bound(ColumnId, bool, Limit),
    /// Bit `c` is set if a word may have the character `c`.
    Letters(ColumnId, u128),
    Choices(ColumnId, Vec<String>),
    /// A graph's flags are those of its first column.
    Flag(ColumnId, Flag),
    /// The turns of this table are edges on that many vertices, which count from the number.
    Graph(TableId, ColumnId, i64),
    /// A condition on these columns, which follows the line of the last.
    Rule(Vec<ColumnId>, Syntax),
    /// A condition on the whole input.
    Total(Syntax),
}

#[derive(Clone)]
pub enum Limit {
    Constant(Number),
    /// An earlier number, and what is added to it.
    Column(ColumnId, i128),
    Formula(Syntax),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Flag {
    Sorted,
    Descending,
    Distinct,
    Complete,
    /// These two have the number that their items count from.
    Permutation(i64),
    Parents(i64),
    FixedDigits,
    ShortestDigits,
    Balanced,
    DistinctLetters,
    Trimmed,
    NoLeadingZero,
    Tree,
    Connected,
    Loopless,
    Simple,
    Directed,
    Acyclic,
    Ordered,
    Rooted,
    ReachesLast,
    Transitive,
}

/// A way to admit more inputs.
#[derive(Clone, Debug, PartialEq)]
pub struct Widening {
    /// What a user types to confirm or deny it. Commas join those of several.
    pub id: String,
    /// As in "values may reach 10^9".
    pub assumes: String,
    pub kind: WideningKind,
    /// The evidence against it, in bits. Below 0 it is likelier than not.
    pub doubt: f64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum WideningKind {
    Size,
    Values,
    Pattern,
}

/// The ids of the widenings that are about many columns at once.
pub mod ids {
    pub const SMALL_SIZES: &str = "small-sizes";
    pub const MODEST_SIZES: &str = "sizes-100";
    pub const SIZES: &str = "sizes";
    pub const SMALL_VALUES: &str = "small-values";
    pub const ZEROS: &str = "zeros";
    pub const MODEST_VALUES: &str = "values-100";
    pub const VALUES: &str = "values";
    /// Every pattern whose score is below 0 is chance.
    pub const CHANCE: &str = "chance";
}

impl Property {
    pub fn is_dropped_by(&self, id: &str) -> bool {
        self.dropped_by.iter().any(|own| own == id)
    }
}
