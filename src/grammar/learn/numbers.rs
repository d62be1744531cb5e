//! The patterns of single numbers, and the limits on their totals.

use std::collections::HashSet;

use super::extent::round_up;
use super::layout::Count;
use super::outline::Kind;
use super::prior::{self, Bits, NAT};
use super::property::{Effect, Flag, Limit};
use super::survey::Survey;
use super::tables::{ColumnId, TableId, Values};
use crate::constraints::Term;
use crate::model::range::Op;
use crate::model::syntax::Syntax;

impl Survey<'_> {
    pub fn add_number_patterns(&mut self, id: ColumnId) {
        let (column, own) = (&self.tables.columns[id], self.outline.value(id));
        let name = own.text.clone();
        let values = match &column.values {
            Values::Integers(_) if column.among.is_some() => {
                return self.add_unequal(id).unwrap_or_default();
            }
            Values::Integers(all) if column.counted.is_none() => all,
            Values::Reals { stored, digits, fixed, shortest, .. }
                if !self.outline.is_for_function() =>
            {
                let is_seen = matches!(self.outline.columns[id].kind, Kind::Real { digits: Some(own) } if own == *digits);
                let (flag, evidence) = match (*fixed && is_seen, shortest) {
                    (true, _) => (Flag::FixedDigits, stored.len() as Bits),
                    // Only one number in ten could have ended with a zero.
                    (_, true) => (Flag::ShortestDigits, stored.len() as Bits * 0.3),
                    _ => return,
                };
                // No solution minds how a number is written, so the other ways are not searched.
                return self.add(Effect::Flag(id, flag), evidence - prior::SPELLING.cost, &[]);
            }
            _ => return,
        };
        if values.contains(&-1) && values.contains(&1) && !values.contains(&0) {
            let evidence =
                values.iter().filter(|value| value.abs() == 1).count() as Bits * NAT / 2.0;
            let rule = Effect::Rule(vec![id], own.clone().with(Op::Unequal, Syntax::int(0)));
            self.pattern(prior::NOT_ZERO, &[id], evidence, format!("{name} may be 0"), vec![rule]);
        }
        if let Some(parity) = values.first().map(|first| first.rem_euclid(2))
            && values.iter().all(|value| value.rem_euclid(2) == parity)
        {
            // Sizes are often round, and that says nothing.
            let telling: HashSet<_> = values.iter().take(1000).filter(|&it| it % 10 != 0).collect();
            let rule =
                own.clone().with(Op::Rem, Syntax::int(2)).with(Op::Equal, Syntax::int(parity));
            let assumes = format!("{name} may be {}", if parity == 0 { "odd" } else { "even" });
            self.pattern(
                prior::PARITY,
                &[id],
                telling.len() as Bits,
                assumes,
                vec![Effect::Rule(vec![id], rule)],
            );
        }
        self.add_unequal(id);
    }

    /// That two positions side by side are never the same, as the ends of an edge or of a journey.
    fn add_unequal(&mut self, id: ColumnId) -> Option<()> {
        let before = id.checked_sub(1)?;
        let size = self.upper_bounds[id].filter(|it| it.is_position)?.other;
        self.stated[id][1].iter().all(|it| matches!(it, Limit::Column(..))).then_some(())?;
        let [first, second] = [before, id].map(|id| &self.tables.columns[id]);
        let pairs = || first.numbers().iter().zip(second.numbers());
        let is_pair = first.table == second.table && self.upper_bounds[before]?.other == size;
        // Where the first is always the lesser, a bound says so.
        (is_pair && pairs().all(|(a, b)| a != b) && pairs().any(|(a, b)| a > b)).then_some(())?;
        let chances = self.tables.under(second.table, size);
        let evidence =
            chances.map(|(most, rows)| rows.len() as f64 * NAT / most.max(1) as f64).sum();
        let [a, b] = [before, id].map(|id| self.outline.value(id));
        let assumes = format!("{} may equal {}", b.text, a.text);
        let rule = Effect::Rule(vec![before, id], a.with(Op::Unequal, b));
        if self.is_stated_unequal(before, id) {
            return None;
        }
        self.pattern(prior::UNEQUAL, &[before, id], evidence, assumes, vec![rule]).map(drop)
    }

    pub fn is_stated_unequal(&self, a: ColumnId, b: ColumnId) -> bool {
        let is = |term: &Term, id| self.pairing.columns(term).contains(&id);
        let mut unequal = self.constraints.comparisons().filter(|it| it.1 == Op::Unequal);
        unequal.any(|(x, _, y, _)| (is(x, a) && is(y, b)) || (is(x, b) && is(y, a)))
    }

    /// The limits on the sum of a size over the turns of a table, and on the area of a grid.
    pub fn add_totals(&mut self, id: TableId) {
        let table = &self.tables.tables[id];
        if table.is_grid {
            self.add_area(id);
        }
        let is_sum = |term: &Term| matches!(term, Term::Sum(_));
        if table.parent != 0
            || table.is_list
            || self.constraints.comparisons().any(|it| is_sum(it.0))
        {
            return;
        }
        let most_cases = self.tables.runs(id).map(|rows| rows.len()).max().unwrap_or(0) as f64;
        for (size, column) in self.tables.columns.iter().enumerate() {
            if column.table != id || column.counted.is_some() || !self.is_sized(size) {
                continue;
            }
            let sums = self.tables.runs(id).map(|rows| {
                column.numbers()[rows].iter().fold(0i64, |sum, &it| sum.saturating_add(it))
            });
            let (most, extent) = (sums.max().unwrap_or(0), self.extents[size]);
            let (limit, evidence) = match self.stated[size][1].first() {
                // A statement may put it in words that are not understood. It is nearly always that of one case.
                Some(Limit::Constant(limit))
                    if limit.floor() >= most.into() && limit.floor() > 2000 =>
                {
                    (limit.floor(), prior::TOTAL.cost + prior::SURE)
                }
                _ if !self.is_complete => continue,
                _ => {
                    let spare = most_cases * extent.high as f64 / most.max(1) as f64;
                    (round_up(most, most / 4).max(extent.rounded()[1]).into(), spare.log2())
                }
            };
            self.add_total(size, Syntax::call("sum", [self.outline.number(size)]), limit, evidence);
        }
    }

    /// Where a complete set of tests never has both sides at their largest.
    fn add_area(&mut self, grid: TableId) -> Option<()> {
        let tables = self.tables;
        let cell = &tables.columns[tables.tables[grid].first_column(&tables.tables)];
        let width = cell.length.or(tables.tables[cell.table].count)?;
        let [Count::Of { at: a, times: 1, plus: 0 }, Count::Of { at: b, times: 1, plus: 0 }] =
            [tables.tables[grid].count?, width]
        else {
            return None;
        };
        let [rows, columns] = [a, b].map(|id| &tables.columns[id]);
        let most = rows
            .numbers()
            .iter()
            .zip(columns.numbers())
            .map(|(a, b)| a.saturating_mul(*b))
            .max()?;
        let spare = self.extents[a].high as f64 * self.extents[b].high as f64 / most.max(1) as f64;
        if self.is_complete && rows.table == columns.table && most >= 10_000 {
            let area = self.outline.number(a).with(Op::Mul, self.outline.number(b));
            self.add_total(b, area, round_up(most, most / 4).into(), spare.log2());
        }
        Some(())
    }

    fn add_total(&mut self, id: ColumnId, total: Syntax, limit: i128, evidence: Bits) {
        let limit = Syntax::int(limit);
        let assumes = format!("{} may be more than {}", total.text, limit.text);
        self.pattern(
            prior::TOTAL,
            &[id],
            evidence,
            assumes,
            vec![Effect::Total(total.with(Op::AtMost, limit))],
        );
    }
}
