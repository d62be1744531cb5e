//! The one scale on which all is weighed: bits.
//!
//! A cost says how seldom problems have something: 8 bits is one in 256. Evidence says how seldom
//! chance would have given the inputs. A score is the evidence less the cost, so at 0 a property is
//! as likely as not.

use crate::constraints::Claim;

pub type Bits = f64;

/// The bits in a chance of one in `e`.
pub const NAT: Bits = std::f64::consts::LOG2_E;
/// The score of what is stated, or settled by the user.
pub const STATED: Bits = Bits::INFINITY;
/// The score of what only the narrowest grammar keeps, where nothing more is known of it.
pub const DOUBTFUL: Bits = -1.0;
/// From this score on, a property is not worth a search without it.
pub const SURE: Bits = 6.0;
/// The evidence against a structure which a whole input section might have promised, and does not.
pub const UNPROMISED: Bits = 2.0;
/// A layout that costs this much more than the cheapest is not worth a look.
pub const MARGIN: Bits = 12.0;

/// What the parts of a layout cost.
pub mod layout {
    use super::Bits;

    /// A line or a `repeat`.
    pub const NODE: Bits = 4.0;
    pub const WORD: Bits = 1.5;
    pub const LIST: Bits = 2.0;
    /// An `either`, and each of its lines.
    pub const KIND: Bits = 2.0;
    /// A column that has both numbers and other words.
    pub const MIXED: Bits = 12.0;
    /// The counts `n`, `n - 1`, `n + 1`, `2 * n` and `2 * n - 2`, as a factor and an addend.
    pub const COUNTS: [(i64, i64, Bits); 5] =
        [(1, 0, 0.5), (1, -1, 2.5), (1, 1, 9.0), (2, 0, 5.0), (2, -2, 8.0)];
    /// Any other count than `n`, where the statement tells of counts and not of such a one.
    pub const UNSTATED: Bits = 6.0;
    pub const PRODUCT: Bits = 7.0;
    pub const FIXED: Bits = 6.0;
    /// Rows of a few numbers that all happen to be as long as an earlier number says, or a `repeat`
    /// whose lines all look alike or are just another `repeat`. Edges and points are commoner than either.
    pub const COINCIDENCE: Bits = 5.0;
    /// A count that is not in the input.
    pub const FREE: Bits = 14.0;
    /// Each time that such a count has to be told.
    pub const FREE_RUN: Bits = 3.0;
    /// It only decides between layouts that are otherwise equal.
    pub const TIE: Bits = 0.1;
}

/// A kind of pattern that inputs may share.
#[derive(Clone, Copy)]
pub struct Pattern {
    /// Starts the id of the assumption that it does not hold.
    pub id: &'static str,
    pub cost: Bits,
    /// Statements often promise it, so the narrowest grammar keeps it on any evidence. It keeps
    /// the others once the evidence is half their cost.
    pub is_usual: bool,
    /// How a statement says it.
    pub claim: Option<Claim>,
    pub topic: Topic,
}

/// What a pattern is about.
#[derive(Clone, Copy, PartialEq)]
pub enum Topic {
    /// The order in which things are listed, and whether values repeat. Samples often have these by
    /// habit or by chance, and a statement that promises one says so.
    Listing,
    Repeats,
    /// These two may follow from the story, as it does that a start is before its end, or that a graph is connected.
    Comparison,
    Structure,
}

impl Pattern {
    const fn about(self, topic: Topic) -> Self {
        Self { topic, ..self }
    }
}

const fn usual(id: &'static str, cost: Bits, claim: Option<Claim>) -> Pattern {
    Pattern { id, cost, is_usual: true, claim, topic: Topic::Structure }
}

const fn rare(id: &'static str, cost: Bits, claim: Option<Claim>) -> Pattern {
    Pattern { id, cost, is_usual: false, claim, topic: Topic::Structure }
}

// Bounds by another number.
pub const BELOW: Pattern = usual("above", 5.0, None).about(Topic::Comparison);
pub const ABOVE: Pattern = usual("below", 5.0, None).about(Topic::Comparison);
pub const STRICT: Pattern = usual("equal", 3.0, None).about(Topic::Comparison);
pub const SAME_SIZE: Pattern = usual("differ", 4.0, None);
pub const EARLIER_TURN: Pattern = rare("later", 12.0, None).about(Topic::Comparison);

// Along a list or a `repeat`.
pub const DISTINCT: Pattern = usual("repeat", 8.0, Some(Claim::Distinct)).about(Topic::Repeats);
pub const DISTINCT_ROWS: Pattern = usual("repeat", 5.0, Some(Claim::Distinct));
pub const SORTED: Pattern = usual("unsorted", 10.0, Some(Claim::Sorted)).about(Topic::Listing);
pub const PERMUTATION: Pattern = usual("any", 4.0, Some(Claim::Permutation));
pub const PARENTS: Pattern = usual("later", 2.0, Some(Claim::Tree));
pub const COMPLETE: Pattern = rare("missing", 4.0, None);
pub const NEIGHBOURS_DIFFER: Pattern = rare("neighbours", 12.0, None);
pub const NO_FIXED_POINT: Pattern = rare("fixed", 8.0, None);
pub const SYMMETRIC: Pattern = usual("asymmetric", 8.0, Some(Claim::Symmetric));
pub const DIAGONAL: Pattern = usual("diagonal", 8.0, None);

// Of single numbers.
pub const NOT_ZERO: Pattern = rare("zero", 6.0, None);
pub const PARITY: Pattern = rare("parity", 8.0, Some(Claim::Parity));
pub const UNEQUAL: Pattern = usual("equal", 1.5, Some(Claim::NoLoops));
pub const UNEQUAL_WORDS: Pattern = usual("equal", 5.0, None);
pub const SPELLING: Pattern = usual("digits", 3.0, None);
pub const TOTAL: Pattern = rare("total", 2.5, None);

// Of words.
pub const CHOICES: Pattern = usual("words", 3.0, None);
pub const BALANCED: Pattern = usual("unbalanced", 3.0, Some(Claim::Balanced));
pub const LETTER_ONCE: Pattern = usual("count", 6.0, Some(Claim::ExactCount));
pub const LETTER_COUNT: Pattern = rare("count", 6.0, Some(Claim::ExactCount));
/// Tests nearly always have each letter, whatever is allowed, so only a statement can show this.
pub const LETTER_PRESENT: Pattern = rare("count", 6.0, Some(Claim::AtLeastOne));

// Of graphs.
pub const TREE: Pattern = usual("disconnected", -4.0, Some(Claim::Tree));
pub const CONNECTED: Pattern = usual("disconnected", 2.0, Some(Claim::Connected));
pub const LOOPLESS: Pattern = usual("loops", 1.0, Some(Claim::NoLoops));
pub const SIMPLE: Pattern = usual("parallel", 1.0, Some(Claim::NoRepeatedEdges));
pub const ACYCLIC: Pattern = usual("cycles", 4.0, Some(Claim::Acyclic));
pub const TRANSITIVE: Pattern = rare("intransitive", 6.0, None);
/// Authors list the lesser end first out of habit.
pub const ORDERED: Pattern = usual("backwards", 16.0, None).about(Topic::Listing);
pub const ROOTED: Pattern = usual("backwards", 16.0, None).about(Topic::Listing);
pub const REACHES_LAST: Pattern = usual("unreachable", 6.0, Some(Claim::Connected));

/// What speaks for a symbol of the statement being a column.
pub mod pairing {
    use super::Bits;

    /// The values keep its bounds, or a comparison with another symbol.
    pub const AGREES: Bits = 2.0;
    /// A weaker sign, such as its name.
    pub const HINT: Bits = 0.75;
    /// The statement and the layout both say that it counts lines, or that it counts its own line.
    pub const COUNTS: Bits = 6.0;
    /// It counts something that the layout lacks, or the layout has it count something else.
    pub const MISCOUNTS: Bits = 6.0;
    /// The input's description names it before the previous column's symbol.
    pub const OUT_OF_ORDER: Bits = 3.0;
    /// Each turn of some `repeat` has equally many lines in the answers.
    pub const ANSWERS: Bits = 3.0;
}
