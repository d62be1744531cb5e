//! Lines whose first two numbers are vertices.

use super::bounds::{NAT, plus};
use super::layout::Count;
use super::series::has_repeated;
use super::tables::{ColumnId, TableId};
use super::write::Writer;
use crate::model::shapes::{DisjointSets, edge_on_cycle, has_path};

/// The number of vertices, and the edges on those from 0.
type Graph = (usize, Vec<(usize, usize)>);

fn is_connected((vertices, edges): &Graph) -> bool {
    *vertices <= edges.len() + 1 && {
        let mut parts = DisjointSets::new(*vertices);
        edges.iter().filter(|(from, to)| parts.join(*from, *to)).count() + 1 >= *vertices
    }
}

fn is_acyclic((_, edges): &Graph) -> bool {
    let edges: Vec<_> = edges.iter().map(|&(from, to)| ((from as i128, to as i128), 0)).collect();
    edge_on_cycle(true, &edges).is_none()
}

impl Writer<'_> {
    /// The type of a column in which each turn names an earlier one, as a vertex does its parent.
    pub fn parent_type(&mut self, id: ColumnId) -> Option<String> {
        let (tables, column) = (self.tables, &self.tables.columns[id]);
        let (table, values) = (&tables.tables[column.table], column.values.integers()?);
        let is_in_grid = table.is_list
            && tables.tables[table.parent].count.is_some()
            && tables.tables[table.parent].parts.len() == 1;
        if table.count.is_none()
            || is_in_grid
            || column.is_size
            || self.extents[id].low < -1
            || self.extents[id].high < 5
        {
            return None;
        }
        let runs =
            || tables.runs(column.table).map(|rows| &values[rows]).filter(|run| !run.is_empty());
        let lead = |run: &[i64]| {
            run.iter().zip(1..).try_fold(i64::MIN, |most, (value, turn)| {
                (*value <= turn).then(|| most.max(value - turn))
            })
        };
        let lead = runs()
            .try_fold(i64::MIN, |most, run| Some(most.max(lead(run)?)))
            .filter(|&lead| lead >= -2)?;
        let (root, least) = (runs().next()?[0], runs().flat_map(|run| &run[1..]).copied().min()?);
        // The turns must be the things that it names: edges that happen to come in order are not.
        let is_count =
            |other: ColumnId| table.count.is_some_and(|count| count.numbers() == [other]);
        let names_turns = tables.in_scope(id).all(|other| {
            is_count(other)
                || tables.columns[other].table == column.table
                || !self.is_position_among(id, other)
        });
        if !names_turns || runs().map(|run| run.len() - 1).sum::<usize>() < 10 {
            return None;
        }
        if root < least && runs().all(|run| run[0] == root) {
            self.rule(format!("i = 1 or {}[i] >= {least}", self.names[id]), 1.0, 0.0);
        }
        Some(format!("int({}, {})", self.extents[id].low, plus("i", lead.into())))
    }

    /// The type of a `repeat` that is a tree, or a graph with some rule on it.
    pub fn graph_type(&mut self, table: TableId, count: &str) -> Option<String> {
        let tables = self.tables;
        let columns = tables.only_line(table).filter(|columns| (2..=3).contains(&columns.len()))?;
        let (from, to) = (columns.start, columns.start + 1);
        let ends = [tables.columns[from].values.integers()?, tables.columns[to].values.integers()?];
        let first = self.extents[from].low.min(self.extents[to].low).min(1);
        let counted = tables.tables[table].count.filter(|count| !count.is_free())?;
        let holds_all = |size| {
            tables.under(table, size).all(|(vertices, mut rows)| {
                vertices >= 0 && rows.all(|row| ends[0][row].max(ends[1][row]) < vertices + first)
            })
        };
        let own = match counted {
            Count::Of { at, times: 1, plus: -1 } => Some(at),
            _ => None,
        };
        let named = [to, from].into_iter().filter_map(|end| {
            Some(
                self.upper_bounds[end]
                    .filter(|relation| relation.other < from && relation.slack <= 1)?
                    .other,
            )
        });
        let size = own.into_iter().chain(named).find(|&size| {
            first >= 0 && tables.columns[size].lengths.is_none() && holds_all(size)
        })?;

        let vertices = tables
            .under(tables.tables[table].parent, size)
            .flat_map(|(vertices, rows)| rows.map(move |_| vertices as usize));
        let edges = |rows: std::ops::Range<usize>| {
            rows.map(|row| ((ends[0][row] - first) as usize, (ends[1][row] - first) as usize))
                .collect()
        };
        let graphs: Vec<Graph> = vertices.zip(tables.runs(table).map(edges)).collect();
        let all_edges = |holds: fn(usize, usize) -> bool| {
            graphs.iter().all(|(_, edges)| edges.iter().all(|&(from, to)| holds(from, to)))
        };
        let sum = |bits: fn(f64, f64) -> f64| {
            graphs
                .iter()
                .map(|(vertices, edges)| bits((*vertices).max(1) as f64, edges.len() as f64))
                .sum::<f64>()
        };
        let (connected, loopless, ordered) = (
            graphs.iter().all(is_connected),
            all_edges(|from, to| from != to),
            all_edges(|from, to| from < to),
        );
        let is_tree = connected && own == Some(size);
        let connected_bits = sum(|vertices, edges| {
            (vertices - 2.0).max(0.0) * (-2.0 * edges / vertices).exp() * NAT * 2.0
        });
        if !(is_tree || loopless || (connected && connected_bits >= 4.0)) {
            return None;
        }

        let mut flags = String::new();
        if let Some(weight) = columns.clone().nth(2) {
            flags += &format!(", weights={}", self.item_type(weight));
        }
        if first == 0 {
            flags += ", first=0";
        }
        if ordered {
            flags += &self.draft.claim(", ordered".into(), sum(|_, edges| edges), 16.0);
        }
        if is_tree {
            return Some(format!("tree({}{flags})", self.names[size]));
        }
        if connected {
            flags += &self.draft.claim(", connected".into(), connected_bits, 2.0);
        }
        let has_twins = |both_ways: bool| {
            graphs.iter().any(|(_, edges)| {
                has_repeated(
                    edges
                        .iter()
                        .map(|&(a, b)| if both_ways { (a, b) } else { (a.min(b), a.max(b)) }),
                )
            })
        };
        let is_directed = loopless && !ordered && has_twins(false) && !has_twins(true);
        let has_paths = |(vertices, edges): &Graph| {
            has_path(
                true,
                *vertices as i128,
                &edges
                    .iter()
                    .map(|&(from, to)| ((from as i128 + 1, to as i128 + 1), 0))
                    .collect::<Vec<_>>(),
            )
        };
        if !connected && ordered && graphs.iter().all(has_paths) {
            flags += &self.draft.claim(
                ", directed, reaches_last".into(),
                sum(|vertices, edges| (vertices * vertices / edges.max(1.0) / 8.0).min(1.0)),
                6.0,
            );
        }
        if loopless && !ordered && graphs.iter().all(is_acyclic) {
            flags += &self.draft.claim(
                ", directed, acyclic".into(),
                sum(|vertices, edges| (edges - vertices + 1.0).max(0.0) * 0.4),
                4.0,
            );
        }
        if loopless {
            let loop_bits = sum(|vertices, edges| edges / vertices * NAT);
            let simple = if is_directed {
                Some(", directed, simple")
            } else {
                (!has_twins(false)).then_some(", simple")
            };
            let options: Vec<_> =
                simple.into_iter().chain([", loopless", ""]).map(Into::into).collect();
            let chosen = if loop_bits >= 1.0 { 0 } else { options.len() - 1 };
            flags += &self.draft.guess(options, chosen);
        }
        Some(format!("graph({}, {count}{flags})", self.names[size]))
    }
}
