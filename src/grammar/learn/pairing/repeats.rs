//! Finds the symbols that stand for more than one column.

use super::agreement;
use crate::constraints::{Constraints, Symbol, Term};
use crate::learn::prior::Bits;
use crate::learn::tables::{ColumnId, Part, Tables};

type Pairs<'a> = Vec<(&'a Symbol, ColumnId)>;

fn is_bounded(constraints: &Constraints, symbol: &Symbol) -> bool {
    let (own, length) = (Term::symbol(&symbol.name), Term::Length(symbol.name.clone(), 0));
    [Term::Bars(own.clone().into()), own, length]
        .iter()
        .any(|it| !constraints.limits(it, true).is_empty())
}

/// The columns of each line that a part has, and whether the line is repeated and ends in a list.
fn lines_of(tables: &Tables, part: &Part) -> Vec<(Vec<ColumnId>, [bool; 2])> {
    match part {
        Part::Line { columns, list } => {
            let all = columns.start..columns.end + usize::from(list.is_some());
            vec![(all.collect(), [false, list.is_some()])]
        }
        Part::Repeat(inner) => {
            let lines = tables.tables[*inner].parts.iter().flat_map(|it| lines_of(tables, it));
            lines.map(|(columns, [_, has_list])| (columns, [true, has_list])).collect()
        }
        Part::Either(_) => Vec::new(),
    }
}

/// Where lines with no bounds stand next to lines of the same shapes, the statement describes them once
/// for both, as in "the second car follows in the same format". It gives what speaks for that.
pub fn add_twins(tables: &Tables, constraints: &Constraints, pairs: &mut Pairs) -> Bits {
    let mut score = 0.0;
    for table in &tables.tables {
        let lines: Vec<_> = table.parts.iter().flat_map(|part| lines_of(tables, part)).collect();
        let blocks = (1..=lines.len() / 2).rev().flat_map(|length| lines.windows(2 * length));
        let halves = blocks.map(|both| both.split_at(both.len() / 2));
        for (first, second) in halves.flat_map(|(a, b)| [(a, b), (b, a)]) {
            let is_alike =
                first.iter().zip(second).all(|(a, b)| (a.0.len(), a.1) == (b.0.len(), b.1));
            let [described, others] =
                [first, second].map(|lines| lines.iter().flat_map(|it| &it.0));
            let symbol_of =
                |id: ColumnId| pairs.iter().find(|pair| pair.1 == id).map(|pair| pair.0);
            if !is_alike
                || others
                    .clone()
                    .filter_map(|&id| symbol_of(id))
                    .any(|it| is_bounded(constraints, it))
            {
                continue;
            }
            let twins = described.zip(others).map(|(&known, &id)| {
                let symbol = symbol_of(known).filter(|symbol| symbol.is_described)?;
                let is_same_role = tables.columns[known].is_size == tables.columns[id].is_size;
                Some((
                    symbol,
                    id,
                    agreement(tables, constraints, id, symbol).filter(|_| is_same_role)?,
                ))
            });
            // One number is like any other.
            let twins = twins.collect::<Option<Vec<_>>>().filter(|all| all.len() > 1);
            for (symbol, id, bits) in twins.into_iter().flatten() {
                pairs.retain(|pair| pair.1 != id);
                pairs.push((symbol, id));
                score += bits / 2.0;
            }
        }
    }
    score
}

/// Bounds that name nothing, as in "all values are at most 1000", hold for each column of values
/// that has none.
pub fn add_general<'a>(
    tables: &Tables,
    constraints: &'a Constraints,
    columns: &[ColumnId],
    pairs: &mut Pairs<'a>,
) {
    let is_bounded = |symbol: &Symbol| is_bounded(constraints, symbol);
    let general = constraints.symbols.iter().filter(|it| it.is_general && is_bounded(it));
    for &id in columns {
        let column = &tables.columns[id];
        let is_open = pairs.iter().all(|pair| pair.1 != id || !is_bounded(pair.0));
        let is_constant = |symbol: &Symbol| {
            constraints
                .limits(&Term::symbol(&symbol.name), true)
                .iter()
                .all(|it| it.0.number().is_some())
        };
        let fits = |symbol: &&Symbol| {
            agreement(tables, constraints, id, symbol).is_some()
                && (is_constant(symbol) || column.table != 0 && column.is_whole())
        };
        if is_open && !column.is_size && column.words().is_none() {
            pairs.extend(general.clone().find(fits).map(|symbol| (symbol, id)));
        }
    }
}
