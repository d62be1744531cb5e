//! Holds what a statement says its symbols count against what a layout has them count.

use crate::constraints::{Counted, Symbol};
use crate::learn::layout::Count;
use crate::learn::prior::Bits;
use crate::learn::prior::pairing::{AGREES, MISCOUNTS};
use crate::learn::tables::{ColumnId, Tables};

fn has_form(stated: Counted, own: Counted) -> bool {
    own.times == stated.times
        && (own.plus == stated.plus || own.plus == 0 && stated.may_have_heading())
}

/// Items may each have a line.
fn is_meant(stated: Counted, own: Counted) -> bool {
    has_form(stated, own) && (own.are_lines || !stated.are_lines)
}

pub fn agreement(tables: &Tables, symbols: &[&Symbol], pairs: &[(&Symbol, ColumnId)]) -> Bits {
    let of_tables = tables.tables.iter().map(|table| (table.count, !table.is_list));
    let of_words = tables.columns.iter().map(|column| (column.length, false));
    let laid_out: Vec<_> = of_tables.chain(of_words).collect();
    let of_symbol = |symbol: &&Symbol| {
        let is_own = |id| pairs.iter().any(|pair| pair.0.name == symbol.name && pair.1 == id);
        let own = laid_out.iter().filter_map(|&(count, are_lines)| match count {
            Some(Count::Of { at, times, plus }) if is_own(at) => {
                Some(Counted { times, plus, are_lines })
            }
            _ => None,
        });
        let kept = symbol
            .counts
            .iter()
            .filter(|stated| own.clone().any(|it| is_meant(**stated, it)))
            .count();
        let has_form = |own: &Counted| symbol.counts.iter().any(|it| has_form(*it, *own));
        let unstated = own.clone().filter(|it| !has_form(it)).count();
        AGREES * kept as Bits - MISCOUNTS * (symbol.counts.len() - kept + unstated) as Bits
    };
    symbols.iter().filter(|symbol| !symbol.counts.is_empty()).map(of_symbol).sum()
}
