//! Works out a grammar from example inputs.
//!
//! `search` finds the simplest `layout` of lines and counts that explains some of the inputs, and
//! takes in each input that proves it wrong. `tables` then sorts every word of every input into
//! columns. `bounds`, `words`, `series` and `graphs` weigh what holds of those, with what the
//! `statement` says, and `write` makes a [`GrammarDraft`] of it.
//!
//! Evidence is counted in bits: a property that random values would have once in 256 tries has 8.

mod bounds;
mod draft;
mod fit;
mod graphs;
mod input;
mod layout;
mod names;
mod range;
mod search;
mod series;
mod statement;
mod tables;
mod words;
mod write;

pub use bounds::to_source;
pub use draft::GrammarDraft;
use input::Input;
use layout::Node;
pub use range::WideningKind;
use tables::Tables;

use crate::grammar::Grammar;

/// The search starts with the smallest inputs, and some that have up to `SHORT` lines.
const FIRST_SAMPLE: usize = 8;
const SHORT: usize = 200;
/// The finished grammar is tried on the smallest inputs, up to this many bytes.
const CHECKED_BYTES: usize = 2 << 20;

/// The line that no grammar was found for.
#[derive(Debug)]
pub struct Unexplained {
    /// A position among the inputs.
    pub input: usize,
    /// From 1.
    pub line: usize,
    pub reason: String,
}

/// `texts` must not be empty. `statement` is Markdown with `$maths$`.
pub fn learn(texts: &[&[u8]], statement: &str) -> Result<GrammarDraft, Unexplained> {
    let mut inputs = texts
        .iter()
        .enumerate()
        .map(|(at, text)| Input::new(at, text))
        .collect::<Result<Vec<_>, _>>()?;
    inputs.sort_by_key(|input| texts[input.position].len());
    let all: Vec<_> = inputs.iter().collect();
    let (layout, tables) = explain(&all).map_err(|miss| outlier(&all, None).unwrap_or(miss))?;
    if layout::counts(&layout).contains(&layout::Count::Free)
        && let Some(miss) = outlier(&all, Some(&layout))
    {
        return Err(miss);
    }
    let extra_spaces = inputs.iter().any(|input| input.has_extra_spaces);
    let draft = write::draft(&tables.typed(), &statement::symbols(statement), extra_spaces);
    let check = |draft: GrammarDraft| {
        let miss = |input, line, reason| Unexplained { input, line, reason };
        let grammar = Grammar::parse(&draft.text()).map_err(|fault| miss(0, 1, fault.message))?;
        let mut bytes = 0;
        for &Input { position, .. } in &inputs {
            bytes += texts[position].len();
            if bytes > CHECKED_BYTES {
                break;
            }
            grammar
                .validate(texts[position])
                .map_err(|fault| miss(position, fault.line, fault.message))?;
        }
        grammar.explore(1, 0, Some(4)).map_err(|fault| miss(0, 1, fault.message))?;
        Ok(draft)
    };
    check(draft.clone()).or_else(|_| check(draft.widest()))
}

/// The simplest layout of all `inputs`, which go from the smallest to the largest.
fn explain<'a>(inputs: &[&Input<'a>]) -> Result<(Vec<Node>, Tables<'a>), Unexplained> {
    let short = inputs
        .iter()
        .rev()
        .filter(|input| input.lines.len() <= SHORT && input.bytes <= 100 * SHORT)
        .take(FIRST_SAMPLE / 2);
    let mut sample: Vec<_> = inputs.iter().take(FIRST_SAMPLE).chain(short).copied().collect();
    sample.sort_by_key(|input| (input.bytes, input.position));
    sample.dedup_by_key(|input| input.position);
    let mut last_miss = None;
    loop {
        let layout = search::simplest(&sample).map_err(|miss| last_miss.take().unwrap_or(miss))?;
        let mut tables = Tables::new(&layout);
        let Some((input, miss)) =
            inputs.iter().find_map(|input| Some((input, tables.add(input).err()?)))
        else {
            return Ok((layout, tables));
        };
        if sample.iter().any(|known| known.position == input.position) {
            return Err(miss);
        }
        sample.push(input);
        last_miss = Some(miss);
    }
}

/// An input that breaks a count which holds in nearly all the others. It is likelier to be damaged
/// than the count is to mean nothing, as it does in the layout `whole`.
fn outlier(inputs: &[&Input], whole: Option<&[Node]>) -> Option<Unexplained> {
    let inputs =
        &inputs[..inputs.iter().take_while(|input| input.lines.len() <= 10 * SHORT).count()];
    (0..3).filter(|_| inputs.len() >= 4).find_map(|third| {
        let some: Vec<_> =
            inputs.iter().rev().skip(third).step_by(3).take(FIRST_SAMPLE).copied().collect();
        let layout = search::simplest(&some).ok()?;
        if whole.is_some_and(|whole| layout::stated_counts(&layout) <= layout::stated_counts(whole))
        {
            return None;
        }
        let misses: Vec<_> =
            inputs.iter().filter_map(|input| Tables::new(&layout).add(input).err()).collect();
        (misses.len() * 4 <= inputs.len()).then(|| misses.into_iter().next())?
    })
}
