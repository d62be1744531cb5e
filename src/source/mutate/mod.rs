//! Makes wrong programs from a right one, each with one of the mistakes that people make.
//!
//! `visit` walks the syntax tree once, and asks `expressions` and `statements` for each node's
//! [`Mutation`]s. One holds only the few bytes that it changes, so memory grows with the source and
//! no faster. [`Mutations::apply`] gives the text with one of them. [`Mutations::switched`] gives a
//! text with many, of which each run turns on one, written as the language's row in `dialect` says.

mod declarations;
mod dialect;
mod expressions;
mod parse;
mod statements;
mod switch;
#[cfg(test)]
mod tests;
mod visit;

use std::ops::Range;

use self::dialect::Dialect;
pub use self::switch::{Choice, SWITCH_VARIABLE, Switched, take_marks};
use crate::Syntax;

/// A kind of mistake.
#[derive(Clone, Copy, Debug, Eq, Ord, PartialEq, PartialOrd)]
pub enum Mistake {
    Comparison,
    OffByOne,
    InitialValue,
    Operator,
    MinForMax,
    SwappedOperands,
    DroppedCase,
    DroppedModulus,
    DroppedBranch,
    DroppedStatement,
    Reordered,
    NarrowerType,
    LimitTooSmall,
}

impl Mistake {
    pub fn words(self) -> &'static str {
        match self {
            Self::Comparison => "comparison",
            Self::OffByOne => "off by one",
            Self::InitialValue => "initial value",
            Self::Operator => "wrong operator",
            Self::MinForMax => "min for max",
            Self::SwappedOperands => "swapped operands",
            Self::DroppedCase => "dropped case",
            Self::DroppedModulus => "dropped modulus",
            Self::DroppedBranch => "dropped branch",
            Self::DroppedStatement => "dropped statement",
            Self::Reordered => "statements out of order",
            Self::NarrowerType => "narrower type",
            Self::LimitTooSmall => "array too small",
        }
    }
}

/// One mistake in one program.
#[derive(Debug)]
pub struct Mutation {
    pub mistake: Mistake,
    /// In the order of the text. None overlaps another.
    edits: Vec<Edit>,
}

impl Mutation {
    /// Whether it can share a build with others. A type or a constant needs one of its own.
    pub fn is_switchable(&self) -> bool {
        self.edits.iter().all(|edit| edit.form != Form::Fixed)
    }
}

#[derive(Debug)]
struct Edit {
    /// A node's bytes.
    range: Range<usize>,
    text: String,
    form: Form,
    /// Both texts can be evaluated with no effect, so a run can tell whether they ever differ.
    is_comparable: bool,
}

/// What an edit does to its node. Of two on one node, the earlier here encloses the later.
#[derive(Clone, Copy, Debug, Eq, Ord, PartialEq, PartialOrd)]
enum Form {
    /// Adds a statement beside it.
    Before,
    After,
    /// Replaces it. An empty statement drops it.
    Statement,
    Condition,
    Value,
    /// Replaces what must be known when the program is compiled.
    Fixed,
}

/// A text, and the mistakes that can be made in it.
pub struct Mutations {
    text: String,
    dialect: &'static Dialect,
    pub all: Vec<Mutation>,
    /// Where the code that switches may stand.
    top: usize,
}

/// The lines that a mutation changes, without their indentation.
#[derive(Debug)]
pub struct ChangedLines {
    pub line: usize,
    pub before: String,
    pub after: String,
}

impl Mutations {
    /// `None` for a language with no grammar, and for a text that takes too long to parse.
    pub fn of(syntax: &'static Syntax, text: &str) -> Option<Self> {
        let dialect = Dialect::of(syntax)?;
        let tree = parse::parse(syntax, text)?;
        let all = visit::mutations(dialect, text, tree.root_node());
        Some(Self { text: text.into(), dialect, all, top: parse::top(tree.root_node()) })
    }

    /// The text with this one mutation.
    pub fn apply(&self, number: usize) -> String {
        let (mut new, mut copied) = (String::new(), 0);
        for Edit { range, text, form, .. } in &self.all[number].edits {
            let (old, indent) = (&self.text[range.clone()], indent_at(&self.text, range.start));
            new += &self.text[copied..range.start];
            new += &match form {
                Form::Before => format!("{text}\n{indent}{old}"),
                Form::After => format!("{old}\n{indent}{text}"),
                Form::Statement if text.is_empty() => self.dialect.empty_statement.into(),
                _ => text.clone(),
            };
            copied = range.end;
        }
        new + &self.text[copied..]
    }

    /// Of a change that is made in many places, only the first.
    pub fn changed_lines(&self, number: usize) -> ChangedLines {
        let new = self.apply(number);
        let [old, new] = [&self.text, &new].map(|text| text.lines().collect::<Vec<_>>());
        let same = old.iter().zip(&new).take_while(|(old, new)| old == new).count();
        let (old, new) = (&old[same..], &new[same..]);
        let same_at_end = match old.len() == new.len() {
            true => old.len().saturating_sub(1),
            false => old.iter().rev().zip(new.iter().rev()).take_while(|(a, b)| a == b).count(),
        };
        let [before, after] = [old, new].map(|lines| {
            let changed = lines[..lines.len() - same_at_end].iter();
            changed.map(|line| line.trim()).collect::<Vec<_>>().join("\n")
        });
        ChangedLines { line: same + 1, before, after }
    }
}

/// The white space before `at`, as far back as the start of its line.
fn indent_at(text: &str, at: usize) -> &str {
    &text[text[..at].trim_end_matches([' ', '\t']).len()..at]
}
