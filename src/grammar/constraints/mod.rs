//! Reads what a statement says of the input, from LaTeX, Markdown or what a browser copies.
//!
//! `markup` makes all of those one plain text, and `sentence` splits that into tokens. `formula`
//! finds the comparisons in a sentence, `symbols` tells which name each spelling is, and `prose`
//! knows the usual phrases. `reader` gathers the facts. None of them knows the samples: `learn`
//! holds each fact against those before it uses it.

mod formula;
mod markup;
mod prose;
mod reader;
mod sentence;
mod symbols;
mod term;

pub(crate) use self::term::Term;
use crate::model::range::{Number, Op, Range};

/// What a statement says. What it says of its subtasks is left out.
#[derive(Clone, Debug, Default)]
pub struct Constraints {
    /// In the order in which the text first names them.
    pub(crate) symbols: Vec<Symbol>,
    pub(crate) facts: Vec<Fact>,
    /// The sentences with no formula that promise something of the input, understood or not.
    pub(crate) promises: Vec<String>,
    /// It has a section on the input or describes it, so it is more than some bounds that a user typed.
    pub(crate) is_whole: bool,
    /// In its story too.
    pub(crate) mentions_order: bool,
    pub(crate) mentions_distinctness: bool,
    /// It says "print any", or the like.
    pub several_answers: bool,
    /// The words and characters that it quotes.
    pub words: Vec<String>,
    /// The numbers that it mentions outside its bounds.
    pub constants: Vec<i128>,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Symbol {
    /// `x_1` is `x1`, unless it is an item of `x`. A name that is given a second meaning gets a `'`.
    pub name: String,
    /// It is written with an index, as in `a_i`.
    pub is_indexed: bool,
    /// It is first named outside a comparison, so its place among the symbols is that in the input.
    pub is_described: bool,
    /// As in "the next `m` lines".
    pub counts_lines: bool,
    /// As in "`n` integers".
    pub counts_items: bool,
    /// Each thing that it is said to count.
    pub counts: Vec<Counted>,
    /// The `m` of "each of the next `m` lines contains this".
    pub counted_by: Option<String>,
    /// The number of the sentence that first names it.
    pub sentence: usize,
    /// It has no name, and stands for any value that has no bounds of its own.
    pub is_general: bool,
    /// As in "a string `s`".
    pub is_text: bool,
}

/// As in "`2(n - 1)` lines", which is 2 times `n`, plus -2.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Counted {
    pub times: i64,
    pub plus: i64,
    pub are_lines: bool,
}

impl Counted {
    /// The first of `n + 1` lines is as a rule unlike the others.
    pub fn may_have_heading(self) -> bool {
        self.are_lines && self.plus == 1
    }
}

/// Starts the name of a symbol for what has bounds and no name, as "a number from 1 to 13" has.
const UNNAMED: char = '#';

pub(crate) fn is_unnamed(name: &str) -> bool {
    name.starts_with(UNNAMED)
}

#[derive(Clone, Debug)]
pub(crate) struct Fact {
    pub rule: Rule,
    /// The formula or sentence that says so.
    pub text: String,
}

/// Where a rule has no symbols, its sentence named none: it is about whatever field it fits.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Rule {
    /// The operator is `Less`, `AtMost`, `Equal` or `Unequal`. `1 <= l, r <= n` gives four of these.
    Compare(Term, Op, Term),
    OneOf {
        symbols: Vec<String>,
        values: Vec<String>,
    },
    /// Bit `c` is set if a string may have the character `c`.
    Alphabet {
        symbols: Vec<String>,
        letters: u128,
    },
    /// A real number has at most this many digits after the point.
    Decimals(u32),
    /// `holds` is false for "not necessarily distinct" and "there may be loops".
    Claim {
        claim: Claim,
        symbols: Vec<String>,
        holds: bool,
    },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Claim {
    Distinct,
    Permutation,
    /// It never falls, or it never rises.
    Sorted,
    Tree,
    Connected,
    NoLoops,
    NoRepeatedEdges,
    Acyclic,
    /// Brackets match.
    Balanced,
    /// A letter occurs a fixed number of times.
    ExactCount,
    AtLeastOne,
    Parity,
    Symmetric,
    /// It is a whole number, too long to be anything but a string of digits.
    Number,
}

impl Constraints {
    pub fn read(text: &str) -> Self {
        reader::read(&sentence::split(&markup::plain(text)))
    }

    /// Whether it says nothing that a grammar could keep.
    pub fn is_empty(&self) -> bool {
        self.facts.is_empty()
    }

    pub(crate) fn has_spaces_in_strings(&self) -> bool {
        let has_space = |rule: &Rule| matches!(rule, Rule::Alphabet { letters, .. } if letters >> b' ' & 1 == 1);
        self.facts.iter().any(|fact| has_space(&fact.rule))
    }

    pub(crate) fn comparisons(&self) -> impl Iterator<Item = (&Term, Op, &Term, &str)> {
        self.facts.iter().filter_map(|fact| match &fact.rule {
            Rule::Compare(low, op, high) => Some((low, *op, high, fact.text.as_str())),
            _ => None,
        })
    }

    /// What is stated to be next below `term` or, if `upper`, next above it; whether strictly; and where.
    pub(crate) fn limits(&self, term: &Term, upper: bool) -> Vec<(&Term, bool, &str)> {
        let limits = self.comparisons().filter_map(|(low, op, high, text)| {
            let (near, far) = if upper { (low, high) } else { (high, low) };
            match op {
                Op::Less | Op::AtMost | Op::Equal if near == term => {
                    Some((far, op == Op::Less, text))
                }
                Op::Equal if far == term => Some((near, false, text)),
                _ => None,
            }
        });
        limits.collect()
    }

    /// The least or greatest value of `term`, by way of other symbols too. Infinite if nothing states it.
    pub(crate) fn end(&self, term: &Term, upper: bool) -> Number {
        const MOST_STEPS: usize = 200;
        self.end_along(term, upper, &mut Vec::new(), &mut { MOST_STEPS })
    }

    /// `path` holds the terms whose ends are being sought.
    fn end_along(
        &self,
        term: &Term,
        upper: bool,
        path: &mut Vec<Term>,
        steps: &mut usize,
    ) -> Number {
        let unknown = if upper { Number::MAX } else { Number::MIN };
        if term.number().is_some() || path.contains(term) || *steps == 0 {
            return term.number().unwrap_or(unknown);
        }
        *steps -= 1;
        path.push(term.clone());
        let limits = self.limits(term, upper).into_iter();
        let mut ends: Vec<_> =
            limits.map(|(limit, ..)| self.end_along(limit, upper, path, steps)).collect();
        if let Term::Binary(op, a, b) = term {
            let [a, b] = [a, b].map(|part| Range {
                low: self.end_along(part, false, path, steps),
                high: self.end_along(part, true, path, steps),
            });
            let range = a.apply(*op, b);
            ends.push(if upper { range.high } else { range.low });
        }
        path.pop();
        ends.into_iter().fold(unknown, if upper { Number::min } else { Number::max })
    }
}
