//! Tells which column each symbol of a statement is.

mod counts;
mod repeats;

use super::extent::Extent;
use super::layout::Count;
use super::prior::Bits;
use super::prior::pairing::*;
use super::tables::{ColumnId, Tables, Values};
use crate::constraints::{Constraints, Symbol, Term, is_unnamed};
use crate::model::range::Op;

/// How many partial pairings are followed.
const BEAM: usize = 48;
/// How many values are looked at.
const ENOUGH: usize = 500;

#[derive(Clone, Default)]
pub struct Pairing {
    /// The columns that have the values of each name.
    pub values: Vec<(String, ColumnId)>,
    /// The columns whose numbers each term is.
    pub numbers: Vec<(Term, ColumnId)>,
    /// How well the statement and the layout agree.
    pub score: Bits,
}

impl Pairing {
    /// For an input of lines. It takes as words the digits that the statement calls a string.
    pub fn of(tables: &mut Tables, constraints: &Constraints) -> Self {
        let is_written =
            |&id: &ColumnId| tables.columns[id].counted.or(tables.columns[id].among).is_none();
        let columns: Vec<_> = (0..tables.columns.len()).filter(is_written).collect();
        let symbols: Vec<_> = constraints.symbols.iter().filter(|it| !it.is_general).collect();
        let (mut pairs, score) = best(tables, constraints, &columns, &symbols);
        let score = score + repeats::add_twins(tables, constraints, &mut pairs);
        let score = score + counts::agreement(tables, &symbols, &pairs);
        // Where both are left over, some symbol has missed its column.
        let unpaired = columns.iter().filter(|&&id| {
            tables.columns[id].words().is_none() && pairs.iter().all(|it| it.1 != id)
        });
        let spare = symbols.iter().filter(|symbol| pairs.iter().all(|it| it.0.name != symbol.name));
        let spare = spare.filter(|symbol| !is_unnamed(&symbol.name));
        let score = score - AGREES * unpaired.count().min(spare.count()) as Bits;
        repeats::add_general(tables, constraints, &columns, &mut pairs);
        let mut pairing = Self { score, ..Self::default() };
        for (symbol, id) in pairs {
            if is_text(constraints, symbol) && tables.columns[id].words().is_none() {
                tables.columns[id].values.retype_as_words();
                tables.find_length(id);
                tables.find_grids();
            }
            pairing.add(tables, &symbol.name, id, 0);
            let table = tables.columns[id].table;
            if tables.tables[table].is_list && tables.columns[id].words().is_none() {
                pairing.add_count(tables, Term::Length(symbol.name.clone(), 0), table);
            }
        }
        for (id, column) in tables.columns.iter().enumerate() {
            let is_bounded = |(term, own): &(Term, ColumnId)| {
                *own == id && !constraints.limits(term, true).is_empty()
            };
            let has_letters = column.lengths.iter().flatten().any(|&length| length > 1);
            if has_letters && !pairing.numbers.iter().any(is_bounded) {
                pairing.numbers.push((Term::Length(String::new(), 0), id));
            }
        }
        pairing.add_aliases(constraints);
        pairing
    }

    /// `depth` is how many subscripts one of its words takes.
    pub fn add(&mut self, tables: &Tables, name: &str, id: ColumnId, depth: usize) {
        self.values.push((name.into(), id));
        let column = &tables.columns[id];
        let length = match (column.words(), column.length) {
            (None, _) => return self.numbers.push((Term::symbol(name), id)),
            (_, Some(Count::Of { at, times: 1, plus: 0 })) => at,
            (_, Some(_)) => return,
            (_, None) => id,
        };
        let terms = [Term::Length(name.into(), depth), Term::Bars(Term::symbol(name).into())];
        self.numbers.extend(terms.map(|term| (term, length)));
    }

    pub fn add_count(&mut self, tables: &Tables, term: Term, table: usize) {
        let id = match tables.tables[table].count {
            Some(Count::Of { at, times: 1, plus: 0 }) => Some(at),
            _ => tables.columns.iter().position(|column| column.counted == Some(table)),
        };
        self.numbers.extend(id.map(|id| (term, id)));
    }

    /// Those of `n == nums.length`.
    pub fn add_aliases(&mut self, constraints: &Constraints) {
        for (a, _, b, _) in constraints.comparisons().filter(|it| it.1 == Op::Equal) {
            for (alias, known) in [(a, b), (b, a)] {
                if let (Term::Symbol(_), [], &[id]) =
                    (alias, &self.columns(alias)[..], &self.columns(known)[..])
                {
                    self.numbers.push((alias.clone(), id));
                }
            }
        }
    }

    pub fn columns(&self, term: &Term) -> Vec<ColumnId> {
        self.numbers.iter().filter(|(own, _)| own == term).map(|(_, id)| *id).collect()
    }

    pub fn name_of(&self, id: ColumnId) -> Option<&str> {
        let aliases = self.numbers.iter().filter_map(|(term, id)| match term {
            Term::Symbol(name) => Some((name, id)),
            _ => None,
        });
        let mut all = self.values.iter().map(|(name, id)| (name, id)).chain(aliases);
        all.find(|(name, own)| **own == id && !is_unnamed(name))
            .map(|(name, _)| name.trim_end_matches('\''))
    }
}

fn length_terms(symbol: &Symbol) -> [Term; 2] {
    [Term::Length(symbol.name.clone(), 0), Term::Bars(Term::symbol(&symbol.name).into())]
}

/// Nobody bounds the size of a number from below, so `1 <= |s|` is about a length.
fn is_text(constraints: &Constraints, symbol: &Symbol) -> bool {
    let [_, bars] = length_terms(symbol);
    symbol.is_text || !constraints.limits(&bars, false).is_empty()
}

/// What speaks for `symbol` being this column, taken alone. `None` if it cannot be.
fn agreement(
    tables: &Tables,
    constraints: &Constraints,
    id: ColumnId,
    symbol: &Symbol,
) -> Option<Bits> {
    let (column, own) = (&tables.columns[id], Term::symbol(&symbol.name));
    let ends = |term: &Term| [false, true].map(|upper| constraints.end(term, upper).real());
    let is_bounded = |ends: [f64; 2]| ends.iter().any(|end| end.is_finite());
    let [length, bars] = length_terms(symbol).map(|term| ends(&term));
    let as_length = [length[0].max(bars[0]), length[1].min(bars[1])];
    let as_value = [ends(&own)[0].max(-bars[1]), ends(&own)[1].min(bars[1])];
    let is_count = symbol.counts_lines || symbol.counts_items;
    let counts_lines = tables
        .tables
        .iter()
        .any(|table| !table.is_list && table.count.is_some_and(|it| it.numbers().contains(&id)));
    let some =
        |numbers: &[i64]| Extent::of(numbers.iter().step_by(numbers.len() / ENOUGH + 1).copied());
    let (stated, extent, unit, penalty) = match (&column.values, is_text(constraints, symbol)) {
        (Values::Words(_), _) if is_bounded(ends(&own)) || is_count => return None,
        (Values::Times { .. }, _) if is_bounded(as_value) => return None,
        (Values::Words(all), is_text) => {
            let lengths = Extent::of(all.iter().take(ENOUGH).map(|word| word.len() as i64));
            (as_length, lengths, 1.0, if is_text { 0.0 } else { HINT / 2.0 })
        }
        (Values::Integers(all), true) if !column.is_size && all.iter().all(|&it| it >= 0) => {
            let digits = all.iter().take(ENOUGH).map(|value| value.to_string().len() as i64);
            (as_length, Extent::of(digits), 1.0, HINT / 2.0)
        }
        (_, true) => return None,
        (&Values::Reals { digits, .. }, _) => {
            (as_value, some(column.numbers()), 10f64.powi(digits as i32), 0.0)
        }
        _ => (as_value, some(column.numbers()), 1.0, 0.0),
    };
    let (least, most) = (extent.low as f64 / unit, extent.high as f64 / unit);
    if extent.count > 0 && (least < stated[0] || most > stated[1]) {
        return None;
    }
    let (is_list, is_once) = (tables.tables[column.table].is_list, column.table == 0);
    if is_unnamed(&symbol.name)
        && symbol.is_indexed
        && !symbol.is_general
        && (is_once || column.is_size)
    {
        return None;
    }
    let is_usual_size = ["n", "m", "q", "t"].contains(&&*symbol.name.to_lowercase());
    let signs = [
        (true, HINT - penalty),
        (is_bounded(stated), AGREES),
        (most == stated[1], HINT),
        (symbol.counts_lines && counts_lines, COUNTS),
        (symbol.counts_items && column.is_size, COUNTS / 2.0),
        (is_count && !column.is_size, -HINT),
        (is_usual_size && column.is_size, HINT),
        (symbol.is_indexed && !is_once, HINT),
        (symbol.is_indexed && is_once, -AGREES),
        (!symbol.is_indexed && is_list, -AGREES),
    ];
    Some(signs.iter().filter(|(holds, _)| *holds).map(|(_, bits)| bits).sum())
}

/// Whether no number of `a` is above that of `b`. `None` if they do not stand together.
fn is_at_most(tables: &Tables, a: ColumnId, b: ColumnId) -> Option<bool> {
    let keeps = |inner: ColumnId, outer: ColumnId, holds: fn(&i64, &i64) -> bool| {
        let (own, values) = (&tables.columns[inner], tables.columns[inner].values.integers()?);
        tables.columns[outer].values.integers()?;
        tables.encloses(tables.columns[outer].table, own.table).then(|| {
            let mut runs = tables.under(own.table, outer).take(ENOUGH);
            runs.all(|(bound, rows)| values[rows].iter().take(ENOUGH).all(|it| holds(it, &bound)))
        })
    };
    keeps(a, b, i64::le).or_else(|| keeps(b, a, i64::ge))
}

/// The symbols for some of `columns` that agree best with their values, order and comparisons.
pub fn best<'a>(
    tables: &Tables,
    constraints: &Constraints,
    columns: &[ColumnId],
    symbols: &[&'a Symbol],
) -> (Vec<(&'a Symbol, ColumnId)>, Bits) {
    let position = |term: &Term| symbols.iter().position(|it| *term == Term::symbol(&it.name));
    let ordered = constraints.comparisons().filter(|it| matches!(it.1, Op::Less | Op::AtMost));
    let ordered: Vec<_> = ordered.filter_map(|it| position(it.0).zip(position(it.2))).collect();
    let mut compared = std::collections::HashMap::new();
    let mut beam: Vec<(Vec<(usize, ColumnId)>, Bits)> = vec![(Vec::new(), 0.0)];
    for &id in columns {
        let alone = symbols.iter().map(|symbol| agreement(tables, constraints, id, symbol));
        let alone: Vec<_> = alone.enumerate().filter_map(|(at, bits)| Some((at, bits?))).collect();
        let mut longer = Vec::new();
        for (pairs, score) in &beam {
            for &(at, mut bits) in &alone {
                let is_taken = pairs.iter().any(|pair| pair.0 == at);
                match pairs.last() {
                    // A short list of a fixed length has a column for each item.
                    Some(&last) if last == (at, id.wrapping_sub(1)) && symbols[at].is_indexed => {
                        let is_beside = tables.columns[last.1].table == tables.columns[id].table;
                        bits = if is_beside { HINT / 2.0 } else { continue };
                    }
                    _ if is_taken => continue,
                    Some(&(last, _)) if at < last => {
                        let is_described = symbols[at].is_described && symbols[last].is_described;
                        bits -= if is_described { OUT_OF_ORDER } else { HINT / 2.0 };
                    }
                    Some(&(last, column))
                        if symbols[at].is_described
                            && symbols[at].sentence == symbols[last].sentence
                            && tables.are_on_one_line(column, id) =>
                    {
                        bits += AGREES
                    }
                    _ => {}
                }
                let count =
                    tables.tables[tables.row_table(id)].count.map_or(Vec::new(), Count::numbers);
                for &(other, column) in pairs {
                    if symbols[at].counted_by.as_ref() == Some(&symbols[other].name) {
                        bits += if count.contains(&column) { AGREES } else { -AGREES };
                    }
                    let ends = match () {
                        _ if ordered.contains(&(at, other)) => (id, column),
                        _ if ordered.contains(&(other, at)) => (column, id),
                        _ => continue,
                    };
                    match *compared
                        .entry(ends)
                        .or_insert_with(|| is_at_most(tables, ends.0, ends.1))
                    {
                        Some(true) => bits += HINT,
                        Some(false) => bits = Bits::MIN,
                        None => {}
                    }
                }
                if bits > -OUT_OF_ORDER {
                    longer.push(([&pairs[..], &[(at, id)]].concat(), score + bits));
                }
            }
        }
        longer.append(&mut beam);
        longer.sort_by(|a, b| b.1.total_cmp(&a.1));
        longer.truncate(BEAM);
        beam = longer;
    }
    let (pairs, score) = beam.swap_remove(0);
    (pairs.into_iter().map(|(at, id)| (symbols[at], id)).collect(), score)
}
