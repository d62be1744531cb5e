//! Works out a range of grammars from example inputs, their answers and a statement.
//!
//! 1. `explain` has `search` find the `layout`s of lines and counts that fit, and sorts every word
//!    into the columns of `tables`. For a `function`, the signature gives those.
//! 2. `pairing` tells which column each symbol of the statement is, and an `outline` names them all.
//! 3. A `survey` lists each `property` that is `stated` or that the inputs share: `bounds`,
//!    `numbers`, `words`, `series` and `graphs`. `prior` has the one scale on which they are scored.
//! 4. A [`GrammarRange`] picks properties from that list, and `write` makes a syntax tree of them.

mod bounds;
mod explain;
mod extent;
mod fit;
mod function;
mod graphs;
mod input;
mod layout;
mod letters;
mod numbers;
mod outline;
mod pairing;
mod prior;
mod property;
mod range;
mod search;
mod series;
mod stated;
mod survey;
mod tables;
mod typing;
mod walk;
mod words;
mod write;

pub use self::function::{Call, Scalar};
use self::input::Input;
use self::outline::Outline;
use self::pairing::Pairing;
pub use self::property::{Widening, WideningKind, ids};
pub use self::range::GrammarRange;
use self::survey::Survey;
use self::tables::Tables;
use crate::constraints::Constraints;
pub use crate::model::compose::to_source;

/// Inputs of more bytes than this leave only one layout open.
const FEW_BYTES: usize = 20_000;

/// What a grammar is learned from.
#[derive(Clone, Copy)]
pub struct Evidence<'a> {
    /// At least one.
    pub inputs: &'a [&'a [u8]],
    /// One for each input, or none.
    pub answers: &'a [&'a [u8]],
    pub constraints: &'a Constraints,
    /// The inputs are a problem's whole set of tests, so they reach its limits.
    pub is_complete: bool,
    /// A function's entry and then its methods, or none for inputs of lines.
    pub calls: &'a [Call],
}

/// The line that no grammar was found for.
#[derive(Debug)]
pub struct Unexplained {
    /// A position among the inputs.
    pub input: usize,
    /// From 1.
    pub line: usize,
    pub reason: String,
}

/// The layouts that fit the evidence, from the likeliest on.
pub struct Layouts<'a> {
    evidence: Evidence<'a>,
    has_extra_spaces: bool,
    found: Vec<(Tables<'a>, Pairing)>,
}

impl<'a> Layouts<'a> {
    pub fn of(evidence: Evidence<'a>) -> Result<Self, Unexplained> {
        let Evidence { inputs: texts, constraints, calls, .. } = evidence;
        if !calls.is_empty() {
            let found = vec![function::tables(texts, calls, constraints)?];
            return Ok(Self { evidence, has_extra_spaces: false, found });
        }
        let inputs = texts.iter().enumerate().map(|(at, text)| Input::new(at, text));
        let mut inputs = inputs.collect::<Result<Vec<_>, _>>()?;
        inputs.sort_by_key(|input| input.bytes);
        let bytes: usize = inputs.iter().map(|input| input.bytes).sum();
        let are_few = !evidence.is_complete && bytes < FEW_BYTES;
        let counts = constraints.symbols.iter().flat_map(|symbol| &symbol.counts);
        let forms: Vec<_> = counts
            .filter(|count| !count.may_have_heading())
            .map(|count| (count.times, count.plus))
            .collect();
        if constraints.has_spaces_in_strings() && input::has_running_text(&inputs) {
            inputs.iter_mut().for_each(Input::join_text);
        }
        let layouts = explain::layouts(&mut inputs, are_few, &forms)?;
        let answers = inputs.iter().filter_map(|input| evidence.answers.get(input.position));
        let lines: Vec<_> =
            answers.map(|it| it.trim_ascii().split(|&byte| byte == b'\n').count()).collect();
        let weighed = layouts.into_iter().map(|(tables, cost)| {
            let mut tables = tables.typed();
            let pairing = Pairing::of(&mut tables, constraints);
            let answered =
                if explains_answers(&tables, &lines) { prior::pairing::ANSWERS } else { 0.0 };
            (cost - pairing.score - answered, tables, pairing)
        });
        let mut weighed: Vec<_> = weighed.collect();
        weighed.sort_by(|a, b| a.0.total_cmp(&b.0));
        let found = weighed.into_iter().map(|(_, tables, pairing)| (tables, pairing)).collect();
        Ok(Self { evidence, has_extra_spaces: inputs.iter().any(|it| it.has_extra_spaces), found })
    }

    /// How many there are: at least one.
    pub fn count(&self) -> usize {
        self.found.len()
    }

    pub fn range(&self, layout: usize) -> Result<GrammarRange, Unexplained> {
        let (Evidence { inputs, constraints, is_complete, calls, .. }, (tables, pairing)) =
            (self.evidence, &self.found[layout]);
        let outline = Outline {
            has_extra_spaces: self.has_extra_spaces,
            ..Outline::new(tables, pairing, calls)
        };
        GrammarRange::new(Survey::new(tables, outline, pairing, constraints, is_complete), inputs)
    }
}

/// Whether each turn of some `repeat`, or each query of some kind, has equally many of these lines.
fn explains_answers(tables: &Tables, lines: &[usize]) -> bool {
    let explains = |table: usize| {
        let turns = |input| tables.rows_under(table, 0, input).len();
        let each = |per_turn: usize| {
            lines.iter().enumerate().all(|(input, &all)| all == per_turn * turns(input))
        };
        !tables.tables[table].is_list
            && (0..lines.len()).any(|input| turns(input) > 1)
            && (1..=3).any(each)
    };
    (1..tables.tables.len()).any(explains)
}
