//! Pairs the columns with a statement's symbols, and names the rest.

use super::bounds::Extent;
use super::layout::Count;
use super::statement::Symbol;
use super::tables::{ColumnId, Part, Tables, Values};

/// With this many inputs, a bound that none comes near is another column's.
const MANY_INPUTS: usize = 10;

/// The pairing that keeps the order of both, and agrees best with the values.
pub fn symbols_of<'a>(
    tables: &Tables,
    extents: &[Extent],
    symbols: &'a [Symbol],
) -> Vec<Option<&'a Symbol>> {
    let columns = tables.columns.len();
    let fits: Vec<Vec<_>> = (0..columns)
        .map(|column| {
            symbols.iter().map(|symbol| fit(tables, column, extents[column], symbol)).collect()
        })
        .collect();
    let mut best = vec![vec![0; symbols.len() + 1]; columns + 1];
    for (column, at) in
        (0..columns).rev().flat_map(|column| (0..symbols.len()).rev().map(move |at| (column, at)))
    {
        let paired = fits[column][at].map_or(0, |score| score + best[column + 1][at + 1]);
        best[column][at] = paired.max(best[column + 1][at]).max(best[column][at + 1]);
    }
    let (mut paired, mut column, mut at) = (vec![None; columns], 0, 0);
    while column < columns && at < symbols.len() {
        if fits[column][at]
            .is_some_and(|score| score + best[column + 1][at + 1] == best[column][at])
        {
            paired[column] = Some(&symbols[at]);
            (column, at) = (column + 1, at + 1);
        } else if best[column][at + 1] == best[column][at] {
            at += 1;
        } else {
            column += 1;
        }
    }
    paired
}

/// How well they agree. `None` if they cannot be the same.
fn fit(tables: &Tables, id: ColumnId, extent: Extent, symbol: &Symbol) -> Option<u32> {
    let column = &tables.columns[id];
    let unit = match column.values {
        Values::Reals { digits, .. } => 10f64.powi(digits as i32),
        Values::Words(_) if !symbol.is_length => {
            let is_usual =
                symbol.is_indexed || ["s", "t", "w"].contains(&&*symbol.name.to_lowercase());
            return (is_usual && symbol.limits.iter().all(Vec::is_empty)).then_some(1);
        }
        _ => 1.0,
    };
    let is_list = tables.tables[column.table].is_list;
    if (symbol.is_indexed && column.table == 0) || (!symbol.is_indexed && is_list) {
        return None;
    }
    let [low, high] = symbol.limits.each_ref().map(|limits| {
        limits.iter().find(|limit| limit.symbol.is_none()).map(|limit| limit.number.real())
    });
    let (least, most) = (extent.low as f64 / unit, extent.high as f64 / unit);
    let is_far =
        |high: f64| tables.tables[0].rows >= MANY_INPUTS && high > 1e4 * most.abs().max(1.0);
    let cut =
        if matches!(column.values, Values::Reals { is_cut: true, .. }) { 1.5 / unit } else { 0.0 };
    if low.is_some_and(|low| least + cut < low)
        || high.is_some_and(|high| most - cut > high || is_far(high))
    {
        return None;
    }
    let is_bounded = symbol.limits.iter().any(|limits| !limits.is_empty());
    Some(2 + 2 * u32::from(is_bounded) + 2 * u32::from(high == Some(most)))
}

/// Hands out names, each once.
pub struct Names(Vec<String>);

impl Names {
    pub fn new(symbols: &[Option<&Symbol>]) -> Self {
        Self(symbols.iter().flatten().map(|symbol| symbol.name.clone()).collect())
    }

    pub fn fresh(&mut self, usual: &[&str]) -> String {
        let numbered = (2..).map(|number| format!("{}{number}", usual[0]));
        let mut all = usual.iter().map(|&name| name.to_owned()).chain(numbered);
        let name = all.find(|name| !self.0.contains(name)).expect("there is no end of numbers");
        self.0.push(name.clone());
        name
    }

    pub fn of_column(&mut self, tables: &Tables, id: ColumnId) -> String {
        let column = &tables.columns[id];
        let counts_cases = tables.tables.iter().any(|table| {
            let is_long = table.parts.len() > 1 && matches!(table.parts[0], Part::Line { .. });
            is_long
                && table.parent == 0
                && table.count == Some(Count::Of { at: id, times: 1, plus: 0 })
        });
        self.fresh(match column.values {
            _ if counts_cases => &["t"],
            _ if column.is_size
                || (id == 0
                    && column.values.integers().is_some()
                    && tables
                        .columns
                        .get(1)
                        .is_some_and(|next| next.is_size && next.table == 0)) =>
            {
                &["n", "m", "q", "k"]
            }
            _ if tables.tables[column.table].is_list => &["a", "b", "c", "d"],
            Values::Words(_) => &["s", "w"],
            _ => &["x", "y", "z", "u", "v", "p", "r"],
        })
    }
}
