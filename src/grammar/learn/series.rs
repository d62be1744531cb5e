//! The patterns along a list or a `repeat`: order, repeats and permutations.

use std::collections::HashSet;
use std::hash::Hash;
use std::ops::Range;

use super::extent::Extent;
use super::layout::Count;
use super::prior::{self, Bits, NAT};
use super::property::{Effect, Flag, Limit};
use super::survey::{Survey, id_of, implies};
use super::tables::{ColumnId, Part, TableId};
use crate::constraints::Claim;
use crate::model::range::Op;
use crate::model::syntax::Syntax;

/// Sorting is the faster for many keys, so only the start is searched first.
pub fn has_repeated<T: Hash + Ord>(keys: impl Iterator<Item = T> + Clone) -> bool {
    const START: usize = 2000;
    let mut seen = HashSet::new();
    !keys.clone().take(START).all(|key| seen.insert(key))
        || (keys.clone().nth(START).is_some() && {
            let mut all: Vec<_> = keys.collect();
            all.sort_unstable();
            all.windows(2).any(|pair| pair[0] == pair[1])
        })
}

/// How many values some numbers were probably drawn from.
fn width(values: &[i64]) -> f64 {
    let count = values.len().max(2) as f64;
    Extent::of(values.iter().copied().take(10_000)).width() * (count + 1.0) / (count - 1.0)
}

fn position() -> Syntax {
    Syntax::name("i")
}

impl<'a> Survey<'a> {
    pub fn runs_of(&self, id: ColumnId) -> impl Iterator<Item = &'a [i64]> + Clone + use<'a> {
        let column = &self.tables.columns[id];
        let values = column.values.numbers().unwrap_or_default();
        self.tables.runs(column.table).filter_map(|rows| values.get(rows))
    }

    pub fn add_series(&mut self, id: TableId) {
        let table = &self.tables.tables[id];
        if table.is_list && self.tables.tables[table.parent].is_grid {
            return self.add_matrix(table.first_column(&self.tables.tables), table.parent);
        }
        let [Part::Line { columns, .. }] = &table.parts[..] else { return self.add_headings(id) };
        if table.is_grid || table.count.is_none() {
            return;
        }
        let columns: Vec<_> =
            columns.clone().filter(|&id| !self.tables.columns[id].is_size).collect();
        // Rows can be told apart by their first two numbers, as points are, or by all of them.
        let mut keys: Vec<_> =
            [columns.len(), 2].iter().filter_map(|&it| columns.get(..it)).collect();
        keys.dedup();
        keys.retain(|key| key.len() > 1 && !table.is_tuples);
        let row_ids: Vec<_> = keys.iter().map(|key| id_of(prior::DISTINCT_ROWS, key)).collect();
        let mut is_settled = false;
        for &column in &columns {
            let distinct = self.distinctness(&[column]).filter(|_| !table.is_tuples);
            is_settled |= distinct.is_some_and(|bits| bits >= prior::DISTINCT.cost + prior::SURE);
            let is_sorted = self.add_order(column);
            self.add_earlier_turns(column);
            let Some(evidence) = distinct else {
                if table.is_list {
                    self.add_completeness(column);
                    self.add_neighbours(column);
                }
                continue;
            };
            let assumes = format!("a value of {} may repeat", self.outline.columns[column].name);
            let flag = vec![Effect::Flag(column, Flag::Distinct)];
            implies(
                self.pattern(prior::DISTINCT, &[column], evidence, assumes, flag),
                row_ids.clone(),
            );
            if table.is_list && !table.is_binary_tree && !is_sorted {
                self.add_permutation(column);
            }
        }
        for (at, key) in keys.iter().enumerate().filter(|_| !is_settled) {
            let Some(evidence) = self.distinctness(key) else { break };
            let names: Vec<_> = key.iter().map(|&id| self.outline.value(id)).collect();
            let spelled: Vec<_> = names.iter().map(|name| name.text.as_str()).collect();
            let assumes = format!("({}) may repeat", spelled.join(", "));
            let rule = vec![Effect::Rule(key.to_vec(), Syntax::call("distinct", names))];
            implies(
                self.pattern(prior::DISTINCT_ROWS, key, evidence, assumes, rule),
                row_ids[..at].to_vec(),
            );
        }
    }

    /// That the names which head some blocks of lines differ, if the statement says that any do.
    fn add_headings(&mut self, table: TableId) {
        for (id, column) in self.tables.columns.iter().enumerate() {
            if column.table == table
                && column.words().is_some()
                && column.length.is_none()
                && let Some(evidence) = self.distinctness(&[id])
                && self.claimed(Claim::Distinct, &[id]).is_some()
            {
                let assumes = format!("a value of {} may repeat", self.outline.columns[id].name);
                let flag = vec![Effect::Flag(id, Flag::Distinct)];
                self.pattern(prior::DISTINCT, &[id], evidence, assumes, flag);
            }
        }
    }

    /// Whether the column rises or falls in each run.
    fn add_order(&mut self, id: ColumnId) -> bool {
        const BITS_PER_STEP: Bits = 1.5;
        let mut steps = [0; 2];
        for pair in self.runs_of(id).flat_map(|run| run.windows(2)).filter(|it| it[0] != it[1]) {
            steps[usize::from(pair[0] < pair[1])] += 1;
            if steps[0] > 0 && steps[1] > 0 {
                return false;
            }
        }
        let flag = match steps {
            [0, 0] => return false,
            [0, _] => Flag::Sorted,
            _ => Flag::Descending,
        };
        let assumes = format!("{} need not be in order", self.outline.value(id).text);
        let evidence = BITS_PER_STEP * Bits::from(steps[0] + steps[1]);
        self.pattern(prior::SORTED, &[id], evidence, assumes, vec![Effect::Flag(id, flag)]);
        true
    }

    /// The evidence that no two rows of a run are the same in these columns, if that is so.
    fn distinctness(&self, key: &[ColumnId]) -> Option<Bits> {
        let columns: Vec<_> = key.iter().map(|&id| &self.tables.columns[id]).collect();
        let cell = |at: usize, row: usize| match columns[at].words() {
            Some(words) => (0, &*words[row]),
            None => (columns[at].numbers()[row], &[][..]),
        };
        let bits = |rows: Range<usize>| {
            let repeats = match &columns[..] {
                [only] if only.words().is_none() => {
                    has_repeated(only.numbers()[rows.clone()].iter())
                }
                [_, _] => has_repeated(rows.clone().map(|row| (cell(0, row), cell(1, row)))),
                _ => has_repeated(
                    rows.clone().map(|row| Vec::from_iter((0..key.len()).map(|at| cell(at, row)))),
                ),
            };
            // Names are far more often promised to differ than chance could show.
            let choices = key.iter().zip(&columns).map(|(&id, column)| match column.words() {
                Some(_) => {
                    if self.extents[id].high > 2 {
                        7.0
                    } else {
                        26.0
                    }
                }
                None => width(&column.numbers()[rows.clone()]),
            });
            let pairs = (rows.len() * (rows.len() - 1) / 2) as f64;
            (!repeats).then(|| pairs * NAT / choices.product::<f64>())
        };
        let runs = self.tables.runs(columns[0].table).filter(|rows| rows.len() > 1);
        runs.map(bits).sum()
    }

    /// Whether the statement lets a column be more than the number that counts its table.
    fn is_stated_otherwise(&self, id: ColumnId) -> bool {
        let count = self.tables.tables[self.tables.columns[id].table].count;
        let is_count = |limit: &Limit| match limit {
            Limit::Column(other, _) => count.is_some_and(|it| it.numbers() == [*other]),
            _ => false,
        };
        self.is_stated(id, true) && !self.stated[id][1].iter().any(is_count)
    }

    /// For a column that never repeats.
    fn add_permutation(&mut self, id: ColumnId) {
        let (column, first) = (&self.tables.columns[id], self.extents[id].low);
        let is_within = |run: &[i64]| run.iter().all(|&item| item < first + run.len() as i64);
        if column.values.integers().is_none()
            || !(0..=1).contains(&first)
            || self.runs_of(id).all(|run| run.len() < 2)
            || self.tables.tables[column.table].count == Some(Count::Free)
            || self.is_stated_otherwise(id)
            || !self.runs_of(id).all(is_within)
        {
            return;
        }
        let name = self.outline.columns[id].name.clone();
        let evidence =
            self.runs_of(id).map(|run| run.len().saturating_sub(1)).sum::<usize>() as Bits;
        let (assumes, flag) = (
            format!("{name} need not be a permutation"),
            Effect::Flag(id, Flag::Permutation(first)),
        );
        let property = self.pattern(prior::PERMUTATION, &[id], evidence, assumes, vec![flag]);
        implies(property, [id_of(prior::DISTINCT, &[id])]);
        if first == 1
            && self.runs_of(id).all(|run| run.iter().zip(1..).all(|(&item, at)| item != at))
        {
            let rule = self.outline.item(id, position()).with(Op::Unequal, position());
            let (evidence, assumes) =
                (self.runs_of(id).count() as Bits * NAT, format!("{name}[i] may be i"));
            self.pattern(
                prior::NO_FIXED_POINT,
                &[id],
                evidence,
                assumes,
                vec![Effect::Rule(vec![id], rule)],
            );
        }
    }

    /// That each turn names an earlier one, as a vertex does its parent.
    fn add_earlier_turns(&mut self, id: ColumnId) -> Option<()> {
        let (column, extent) = (&self.tables.columns[id], self.extents[id]);
        let table = &self.tables.tables[column.table];
        column
            .values
            .integers()
            .filter(|_| extent.low >= -1 && !table.is_tuples && !self.is_stated_otherwise(id))?;
        let runs = self.runs_of(id).filter(|run| !run.is_empty());
        let turns = runs.clone().flat_map(|run| run.iter().copied().zip(1..));
        let lead = turns.clone().try_fold(i64::MIN, |most, (value, turn)| {
            (value <= turn).then(|| most.max(value - turn))
        })?;
        let rarity = |(_, turn): (i64, i64)| {
            (extent.width() / (turn + lead - extent.low + 1).max(1) as f64).log2().max(0.0)
        };
        let evidence: Bits = turns.take(10_000).map(rarity).sum();
        let assumes = format!("{} may name a later position", self.outline.value(id).text);
        if table.is_list
            && matches!(table.count, Some(Count::Of { times: 1, plus: -1, .. }))
            && lead < extent.low
            && (0..=1).contains(&extent.low)
            && evidence > 0.0
        {
            self.pattern(
                prior::PARENTS,
                &[id],
                evidence,
                assumes,
                vec![Effect::Flag(id, Flag::Parents(extent.low))],
            );
            return Some(());
        }
        // The turns must be the things that it names: edges that happen to come in order are not.
        let is_count = |other: ColumnId| table.count.is_some_and(|it| it.numbers() == [other]);
        let names_turns = self.tables.in_scope(id).all(|other| {
            is_count(other)
                || self.tables.columns[other].table == column.table
                || !self.relation(id, other, true, 0).is_some_and(|it| it.is_position)
        });
        let keeps_up =
            runs.clone().all(|run| run.len() as i64 <= 2 * extent.high) || self.is_complete;
        (names_turns && keeps_up && lead >= -2).then_some(())?;
        let mut effects =
            vec![Effect::Bound(id, true, Limit::Formula(position().plus(lead.into())))];
        let (root, least) =
            (runs.clone().next()?[0], runs.clone().flat_map(|run| &run[1..]).copied().min()?);
        if root < least && runs.clone().all(|run| run[0] == root) {
            let is_root = position().with(Op::Equal, Syntax::int(1));
            let has_parent =
                self.outline.item(id, position()).with(Op::AtLeast, Syntax::int(least));
            effects.push(Effect::Rule(vec![id], is_root.with(Op::Or, has_parent)));
        }
        self.pattern(prior::EARLIER_TURN, &[id], evidence, assumes, effects).map(drop)
    }

    /// That each run has every position up to an earlier number.
    fn add_completeness(&mut self, id: ColumnId) -> Option<()> {
        let table = self.tables.columns[id].table;
        let kinds = self.upper_bounds[id].filter(|it| it.is_position && it.slack == 0)?.other;
        let is_kinds = |limit: &Limit| matches!(*limit, Limit::Column(other, 0) if other == kinds);
        let is_own = self.tables.columns[kinds].table == self.tables.tables[table].parent;
        (is_own && self.extents[id].low == 1 && self.stated[id][1].iter().all(is_kinds))
            .then_some(())?;
        let bits = |(kinds, rows): (i64, Range<usize>)| {
            let mut seen = vec![false; usize::try_from(kinds).ok().filter(|&it| it <= rows.len())?];
            let items = &self.tables.columns[id].numbers()[rows.clone()];
            items.iter().for_each(|&item| seen[item as usize - 1] = true);
            let chance = (-(rows.len() as f64) / kinds as f64).exp();
            (!seen.contains(&false)).then_some((kinds - 1) as f64 * chance * NAT)
        };
        let evidence = self.tables.under(table, kinds).map(bits).sum::<Option<Bits>>()?;
        let assumes = format!("{} may lack a value", self.outline.columns[id].name);
        let property = self.pattern(
            prior::COMPLETE,
            &[id],
            evidence,
            assumes,
            vec![Effect::Flag(id, Flag::Complete)],
        );
        implies(property, [id_of(prior::BELOW, &[id, kinds])]);
        Some(())
    }

    fn add_neighbours(&mut self, id: ColumnId) -> Option<()> {
        let bits = |run: &[i64]| {
            let differ = run.windows(2).all(|pair| pair[0] != pair[1]);
            differ.then(|| run.len().saturating_sub(1) as f64 * NAT / width(run))
        };
        let evidence = self.runs_of(id).map(bits).sum::<Option<Bits>>()?;
        let [this, next] = [0, 1].map(|step| self.outline.item(id, position().plus(step)));
        let assumes = format!("{} may equal {}", this.text, next.text);
        let rule = Effect::Rule(vec![id], this.with(Op::Unequal, next));
        self.pattern(prior::NEIGHBOURS_DIFFER, &[id], evidence, assumes, vec![rule]).map(drop)
    }

    /// For a grid of numbers, whose rows are the turns of `rows`.
    fn add_matrix(&mut self, id: ColumnId, rows: TableId) {
        let (tables, column) = (self.tables, &self.tables.columns[id]);
        let cells =
            |at| &column.numbers()[tables.rows_under(column.table, tables.tables[rows].parent, at)];
        let squares: Vec<_> =
            tables.runs(rows).enumerate().map(|(at, run)| (run.len(), cells(at))).collect();
        if tables.tables[column.table].count != tables.tables[rows].count
            || squares.iter().all(|it| it.0 < 2)
        {
            return;
        }
        let chance = self.extents[id].width().log2().min(4.0);
        let name = self.outline.columns[id].name.clone();
        let cell = |[row, column]: [&str; 2]| {
            Syntax::name(&name).item(Syntax::name(row)).item(Syntax::name(column))
        };
        if squares.iter().all(|&(side, cells)| {
            (0..side).all(|i| (0..i).all(|j| cells[i * side + j] == cells[j * side + i]))
        }) {
            let pairs: usize =
                squares.iter().map(|(side, _)| side * side.saturating_sub(1) / 2).sum();
            let rule = Effect::Rule(vec![id], cell(["i", "j"]).with(Op::Equal, cell(["j", "i"])));
            self.pattern(
                prior::SYMMETRIC,
                &[id],
                pairs as f64 * chance,
                format!("{name} need not be symmetric"),
                vec![rule],
            );
        }
        if let Some(&first) = column.values.integers().and_then(<[_]>::first)
            && squares.iter().all(|&(side, cells)| (0..side).all(|i| cells[i * side + i] == first))
        {
            let sides: usize = squares.iter().map(|(side, _)| side).sum();
            let rule = Effect::Rule(vec![id], cell(["i", "i"]).with(Op::Equal, Syntax::int(first)));
            self.pattern(
                prior::DIAGONAL,
                &[id],
                sides as f64 * chance,
                format!("{name}[i][i] need not be {first}"),
                vec![rule],
            );
        }
    }
}
