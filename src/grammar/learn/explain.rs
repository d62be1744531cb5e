//! Finds the layouts that explain all the inputs, by searching on some and checking on the rest.

use super::Unexplained;
use super::input::Input;
use super::layout::{self, Count, Node};
use super::prior::{self, Bits};
use super::search::{self, Wanted};
use super::tables::Tables;

/// The search starts with the smallest inputs, and some that have up to `SHORT` lines.
const FIRST_SAMPLE: usize = 8;
const SHORT: usize = 200;
const MOST_MISSES: usize = 60;

/// Each with its cost, from the cheapest on. `inputs` go from the smallest to the largest.
/// If they are `few`, they may leave several open. The statement has counts of the `stated_forms`.
pub fn layouts<'a>(
    inputs: &mut [Input<'a>],
    are_few: bool,
    stated_forms: &[(i64, i64)],
) -> Result<Vec<(Tables<'a>, Bits)>, Unexplained> {
    let wanted = Wanted { stated_forms, ..Wanted::CHEAPEST };
    let found = cheapest(inputs, wanted);
    let all: Vec<_> = inputs.iter().collect();
    let (layout, tables, cost) = found.map_err(|miss| outlier(&all, None).unwrap_or(miss))?;
    if layout::counts(&layout).contains(&Count::Free)
        && let Some(miss) = outlier(&all, Some(&layout))
    {
        return Err(miss);
    }
    let (mut known, mut found) = (vec![layout], vec![(tables, cost)]);
    let brief = Wanted { work: wanted.work / 20, ..wanted };
    let others = [
        (Wanted { margin: prior::MARGIN, ..brief }, 0.0),
        (Wanted { lines_per_kind: 1, ..brief }, 2.0 * prior::layout::KIND),
        (Wanted { prefers_lists: true, ..brief }, prior::layout::COINCIDENCE / 2.0),
    ];
    for (wanted, more) in others.into_iter().filter(|_| are_few) {
        for (layout, cost) in search::layouts(&all, wanted).unwrap_or_default() {
            if !known.contains(&layout) {
                found.extend(filled(&layout, &all).ok().map(|tables| (tables, cost + more)));
                known.push(layout);
            }
        }
    }
    Ok(found)
}

fn filled<'a>(layout: &[Node], inputs: &[&Input<'a>]) -> Result<Tables<'a>, Unexplained> {
    let mut tables = Tables::new(layout);
    inputs.iter().try_for_each(|input| tables.add(input)).map(|()| tables)
}

/// Each line that proves a layout wrong is among those that the next search looks at.
fn cheapest<'a>(
    inputs: &mut [Input<'a>],
    wanted: Wanted,
) -> Result<(Vec<Node>, Tables<'a>, Bits), Unexplained> {
    let is_short = |&at: &usize| inputs[at].lines.len() <= SHORT && inputs[at].bytes <= 100 * SHORT;
    let short = (0..inputs.len()).rev().filter(is_short).take(FIRST_SAMPLE / 2);
    let mut sample: Vec<_> = (0..inputs.len().min(FIRST_SAMPLE)).chain(short).collect();
    let mut misses: Vec<Unexplained> = Vec::new();
    loop {
        sample.sort_unstable();
        sample.dedup();
        let some: Vec<_> = sample.iter().map(|&at| &inputs[at]).collect();
        let found = search::layouts(&some, wanted);
        let (layout, cost) = found.map_err(|miss| misses.pop().unwrap_or(miss))?.swap_remove(0);
        let miss = match filled(&layout, &inputs.iter().collect::<Vec<_>>()) {
            Ok(tables) => return Ok((layout, tables, cost)),
            Err(miss) => miss,
        };
        let at = inputs.iter().position(|input| input.position == miss.input).unwrap_or(0);
        if inputs[at].telling.contains(&(miss.line - 1)) || misses.len() == MOST_MISSES {
            return Err(miss);
        }
        inputs[at].telling.push(miss.line - 1);
        sample.push(at);
        misses.push(miss);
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
        let (layout, _) = search::layouts(&some, Wanted::CHEAPEST).ok()?.swap_remove(0);
        if whole.is_some_and(|whole| layout::stated_counts(&layout) <= layout::stated_counts(whole))
        {
            return None;
        }
        let misses: Vec<_> =
            inputs.iter().filter_map(|input| Tables::new(&layout).add(input).err()).collect();
        (misses.len() * 4 <= inputs.len()).then(|| misses.into_iter().next())?
    })
}
