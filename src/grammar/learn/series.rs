//! What holds along a list or a `repeat`, between the numbers of a line, and over a whole input.

use std::collections::HashSet;
use std::hash::Hash;
use std::ops::Range;

use super::bounds::{Extent, NAT, round_up, to_source};
use super::layout::Count;
use super::tables::{ColumnId, TableId, Values};
use super::write::Writer;

const ORDER_BITS: f64 = 10.0;
const DISTINCT_BITS: f64 = 8.0;

fn has_repeat<T: Hash + Eq>(mut keys: impl Iterator<Item = T>) -> bool {
    let mut seen = HashSet::new();
    !keys.all(|key| seen.insert(key))
}

/// Sorting is the faster for many numbers, so only the start is searched first.
pub fn has_repeated<T: Hash + Ord>(keys: impl Iterator<Item = T> + Clone) -> bool {
    const START: usize = 2000;
    has_repeat(keys.clone().take(START))
        || (keys.clone().nth(START).is_some() && {
            let mut all: Vec<_> = keys.collect();
            all.sort_unstable();
            all.windows(2).any(|pair| pair[0] == pair[1])
        })
}

fn pairs_in(rows: &Range<usize>) -> f64 {
    (rows.len() * rows.len().saturating_sub(1) / 2) as f64
}

/// How many values some numbers were probably drawn from.
fn width(values: &[i64]) -> f64 {
    let count = values.len().max(2) as f64;
    Extent::of(values.iter().copied().take(10_000)).width() * (count + 1.0) / (count - 1.0)
}

/// Whether a column rises or falls in each run, and the evidence for that.
struct Order {
    rises: bool,
    bits: f64,
}

impl Writer<'_> {
    fn numbers(&self, id: ColumnId) -> &[i64] {
        self.tables.columns[id].values.numbers().unwrap_or_default()
    }

    fn runs_of(&self, id: ColumnId) -> impl Iterator<Item = &[i64]> + Clone {
        let values = self.numbers(id);
        self.tables.runs(self.tables.columns[id].table).filter_map(|rows| values.get(rows))
    }

    fn order(&self, id: ColumnId) -> Option<Order> {
        let mut moves = [0.0; 2];
        for pair in
            self.runs_of(id).flat_map(|run| run.windows(2)).filter(|pair| pair[0] != pair[1])
        {
            moves[usize::from(pair[0] < pair[1])] += 1.5;
            if moves[0] > 0.0 && moves[1] > 0.0 {
                return None;
            }
        }
        Some(Order { rises: moves[1] > 0.0, bits: moves[0] + moves[1] })
            .filter(|order| order.bits > 0.0)
    }

    /// The evidence that a column has no value twice in a run, if that is so.
    fn distinctness(&self, id: ColumnId) -> Option<f64> {
        let column = &self.tables.columns[id];
        let runs = self.tables.runs(column.table).filter(|rows| rows.len() > 1);
        let bits = |rows: Range<usize>| match &column.values {
            // Names are far more often promised to differ than chance could show.
            Values::Words(words) => (!has_repeat(words[rows.clone()].iter()))
                .then(|| pairs_in(&rows) * if self.extents[id].high > 2 { 0.2 } else { 0.05 }),
            _ => {
                let values = &self.numbers(id)[rows.clone()];
                (!has_repeated(values.iter())).then(|| pairs_in(&rows) * NAT / width(values))
            }
        };
        runs.map(bits).sum::<Option<f64>>().filter(|&bits| bits > 0.0)
    }

    pub fn list_type(&mut self, id: ColumnId, count: &str) -> String {
        let (name, table) =
            (self.names[id].clone(), &self.tables.tables[self.tables.columns[id].table]);
        let (distinct, first) = (self.distinctness(id), self.extents[id].low);
        let from = if first == 0 { ", first=0" } else { "" };
        let is_whole =
            self.tables.columns[id].values.integers().is_some() && (0..=1).contains(&first);
        let has_evidence = is_whole
            && table.count != Some(Count::Free)
            && self.runs_of(id).map(|run| run.len().saturating_sub(1)).sum::<usize>() >= 4;
        if has_evidence
            && distinct.is_some()
            && self.runs_of(id).all(|run| run.iter().all(|&item| item < first + run.len() as i64))
        {
            if first == 1
                && self.runs_of(id).all(|run| run.iter().zip(1..).all(|(&item, at)| item != at))
            {
                self.rule(format!("{name}[i] != i"), self.runs_of(id).count() as f64 * NAT, 8.0);
            }
            return format!("permutation({count}{from})");
        }
        if let Some(Count::Of { at, times: 1, plus: -1 }) = table.count
            && has_evidence
            && self.runs_of(id).all(|run| run.iter().zip(first..).all(|(&item, most)| item <= most))
        {
            return format!("parents({}{from})", self.names[at]);
        }
        let (item, mut flags) = (self.item_type(id), String::new());
        match self.order(id) {
            Some(Order { rises: true, bits }) => {
                flags += &self.draft.claim(", sorted".into(), bits, ORDER_BITS)
            }
            Some(Order { bits, .. }) => {
                self.rule(format!("{name}[i] >= {name}[i+1]"), bits, ORDER_BITS)
            }
            None => {}
        }
        match distinct {
            Some(bits) => flags += &self.draft.claim(", distinct".into(), bits, DISTINCT_BITS),
            None => {
                flags += &self
                    .completeness(id)
                    .map(|bits| self.draft.claim(", complete".into(), bits, 4.0))
                    .unwrap_or_default();
                self.neighbours(id);
            }
        }
        format!("list({count}, {item}{flags})")
    }

    /// The evidence that each run has every position up to an earlier number, if that is so.
    fn completeness(&self, id: ColumnId) -> Option<f64> {
        let relation = self.upper_bounds[id].filter(|relation| {
            relation.slack == 0
                && self.extents[id].low == 1
                && self.stated(id, true).is_none_or(|stated| stated == self.names[relation.other])
        })?;
        let table = self.tables.columns[id].table;
        let bits = |(kinds, rows): (i64, Range<usize>)| {
            let mut seen =
                vec![false; usize::try_from(kinds).ok().filter(|&kinds| kinds <= rows.len())?];
            self.numbers(id)[rows.clone()].iter().for_each(|&item| seen[item as usize - 1] = true);
            (!seen.contains(&false))
                .then(|| (kinds - 1) as f64 * (-(rows.len() as f64) / kinds as f64).exp() * NAT)
        };
        let is_own = relation.is_position
            && self.tables.columns[relation.other].table == self.tables.tables[table].parent;
        is_own.then(|| self.tables.under(table, relation.other).map(bits).sum())?
    }

    fn neighbours(&mut self, id: ColumnId) {
        let differ = |run: &[i64]| {
            run.windows(2)
                .all(|pair| pair[0] != pair[1])
                .then(|| run.len().saturating_sub(1) as f64 * NAT / width(run))
        };
        if let Some(bits @ 3.0..) = self.runs_of(id).map(differ).sum::<Option<f64>>() {
            self.rule(format!("{0}[i] != {0}[i+1]", self.names[id]), bits, 12.0);
        }
    }

    /// Rules between the turns of a `repeat`, for the single words of one of its lines.
    pub fn turn_rules(&mut self, table: TableId, columns: Range<ColumnId>) {
        let mut is_settled = false;
        for id in columns.clone().filter(|&id| !self.tables.columns[id].is_size) {
            let (name, distinct) = (self.names[id].clone(), self.distinctness(id));
            is_settled |= distinct.is_some_and(|bits| bits >= DISTINCT_BITS);
            match (self.order(id), distinct) {
                (Some(Order { rises, bits }), _) => {
                    let sign = if rises { "<" } else { ">" }.to_owned()
                        + if distinct.is_some() { "" } else { "=" };
                    self.rule(format!("{name}[i] {sign} {name}[i+1]"), bits, ORDER_BITS);
                }
                (None, Some(bits)) => self.rule(format!("distinct({name})"), bits, DISTINCT_BITS),
                (None, None) => {}
            }
        }
        let (x, y) = (columns.start, columns.start + 1);
        if is_settled
            || columns.len() < 2
            || self.numbers(x).is_empty()
            || self.numbers(y).is_empty()
        {
            return;
        }
        let bits = |rows: Range<usize>| {
            let (xs, ys) = (&self.numbers(x)[rows.clone()], &self.numbers(y)[rows.clone()]);
            (!has_repeated(xs.iter().zip(ys)))
                .then(|| pairs_in(&rows) * NAT / width(xs) / width(ys))
        };
        if let Some(bits @ 0.5..) = self.tables.runs(table).map(bits).sum::<Option<f64>>() {
            self.rule(format!("distinct({}, {})", self.names[x], self.names[y]), bits, 5.0);
        }
    }

    /// Rules on the integers of one line.
    pub fn line_rules(&mut self, columns: Range<ColumnId>) {
        for id in columns.clone() {
            let Some(values) = self.tables.columns[id].values.integers() else { continue };
            let name = self.names[id].clone();
            if values.contains(&-1) && values.contains(&1) && !values.contains(&0) {
                self.rule(
                    format!("{name} != 0"),
                    values.iter().filter(|value| value.abs() == 1).count() as f64 * 0.6,
                    6.0,
                );
            }
            if let Some(first) = values.first()
                && values.iter().all(|value| (value - first) % 2 == 0)
            {
                // Sizes are often round, and that says nothing.
                let telling: HashSet<_> =
                    values.iter().take(1000).filter(|&value| value % 10 != 0).collect();
                if telling.len() > 2 {
                    self.rule(
                        format!("{name} % 2 = {}", first.rem_euclid(2)),
                        telling.len() as f64,
                        8.0,
                    );
                }
            }
            let [Some(own), Some(before)] =
                [self.upper_bounds[id], self.upper_bounds[id.saturating_sub(1)]]
            else {
                continue;
            };
            let earlier = self.numbers(id - 1);
            if id > columns.start
                && own.other == before.other
                && values.iter().zip(earlier).all(|(a, b)| a != b)
                && values.iter().zip(earlier).any(|(a, b)| a < b)
            {
                let chances = self
                    .tables
                    .under(self.tables.columns[id].table, own.other)
                    .map(|(most, rows)| rows.len() as f64 * NAT / most.max(1) as f64);
                self.rule(format!("{} != {name}", self.names[id - 1]), chances.sum(), 1.5);
            }
        }
    }

    /// Limits on the sum of a size over the cases of an input.
    pub fn sum_rules(&mut self, cases: TableId) {
        let most_cases = self.tables.runs(cases).map(|rows| rows.len()).max().unwrap_or(0) as f64;
        for (id, column) in
            self.tables.columns.iter().enumerate().filter(|(_, column)| column.table == cases)
        {
            let (term, sums): (_, Vec<i64>) = match &column.values {
                Values::Words(words)
                    if self.tables.length_of(id, |row| words[row].len() as i64).is_none() =>
                {
                    (
                        format!("len({})", self.names[id]),
                        self.tables
                            .runs(cases)
                            .map(|rows| words[rows].iter().map(|word| word.len() as i64).sum())
                            .collect(),
                    )
                }
                _ if column.is_size => {
                    (self.names[id].clone(), self.runs_of(id).map(|run| run.iter().sum()).collect())
                }
                _ => continue,
            };
            let most = sums.into_iter().max().unwrap_or(0);
            let stated = self.symbols[id]
                .and_then(|symbol| symbol.limits[1].iter().find(|limit| limit.symbol.is_none()));
            match stated.map(|limit| limit.number.floor()) {
                // Statements put this limit in words, and it is nearly always that of one case.
                Some(limit) if limit >= most.into() => self.rule(
                    format!("sum({term}) <= {}", to_source(limit)),
                    (limit as f64).log2(),
                    11.0,
                ),
                _ => {
                    let spare = most_cases * self.extents[id].high as f64 / most.max(1) as f64;
                    let limit = to_source(
                        round_up(most, most / 4).max(self.extents[id].rounded()[1]).into(),
                    );
                    if spare > 2.0 {
                        self.rule(format!("sum({term}) <= {limit}"), spare.log2(), 2.5);
                    }
                }
            }
        }
    }

    /// A limit on the area of a grid, where its sides are never both at their largest.
    pub fn area_rule(&mut self, rows: ColumnId, columns: ColumnId) {
        if self.tables.columns[rows].table != self.tables.columns[columns].table {
            return;
        }
        let most = self
            .numbers(rows)
            .iter()
            .zip(self.numbers(columns))
            .map(|(a, b)| a.saturating_mul(*b))
            .max()
            .unwrap_or(0);
        let spare =
            self.extents[rows].high as f64 * self.extents[columns].high as f64 / most.max(1) as f64;
        if spare > 4.0 && most >= 10_000 {
            self.rule(
                format!(
                    "{} * {} <= {}",
                    self.names[rows],
                    self.names[columns],
                    to_source(round_up(most, most / 4).into())
                ),
                spare.log2(),
                3.0,
            );
        }
    }

    /// For a square grid of numbers, whose rows are the turns of `rows`.
    pub fn matrix_rules(&mut self, id: ColumnId, rows: TableId) {
        let (list, values) = (self.tables.columns[id].table, self.numbers(id));
        let parent = self.tables.tables[rows].parent;
        let squares: Vec<_> = self
            .tables
            .runs(rows)
            .enumerate()
            .filter_map(|(at, run)| {
                Some((run.len(), values.get(self.tables.rows_under(list, parent, at))?))
            })
            .collect();
        let chance = self.extents[id].width().log2().min(4.0);
        let sides: usize = squares.iter().map(|(side, _)| side).sum();
        let is_symmetric = squares.iter().all(|&(side, cells)| {
            (0..side).all(|i| (0..i).all(|j| cells[i * side + j] == cells[j * side + i]))
        });
        let pairs: usize = squares.iter().map(|(side, _)| side * side.saturating_sub(1) / 2).sum();
        let diagonal = values.first().copied().filter(|&first| {
            squares.iter().all(|&(side, cells)| (0..side).all(|i| cells[i * side + i] == first))
        });
        let name = self.names[id].clone();
        if is_symmetric {
            self.rule(format!("{name}[i][j] = {name}[j][i]"), pairs as f64 * chance, 8.0);
        }
        if let Some(value) =
            diagonal.filter(|_| self.tables.columns[id].values.integers().is_some())
        {
            self.rule(format!("{name}[i][i] = {value}"), sides as f64 * chance, 8.0);
        }
    }
}
