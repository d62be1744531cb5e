//! The patterns of lines whose first two numbers are vertices.

use super::layout::Count;
use super::prior::{self, Bits, NAT, Pattern};
use super::property::{Effect, Flag, Limit};
use super::series::has_repeated;
use super::survey::{Survey, id_of, implies};
use super::tables::{ColumnId, TableId};
use crate::model::range::{Number, Op};
use crate::model::shapes::{DisjointSets, Edge, edge_on_cycle, edge_outside_clique, has_path};
use crate::model::syntax::Syntax;

/// The number of vertices, and the edges on those from 0.
type Graph = (usize, Vec<(usize, usize)>);

fn is_connected((vertices, edges): &Graph) -> bool {
    *vertices <= edges.len() + 1 && {
        let mut parts = DisjointSets::new(*vertices);
        edges.iter().filter(|(from, to)| parts.join(*from, *to)).count() + 1 >= *vertices
    }
}

/// How many edges a spanning forest leaves out.
fn cycles((_, edges): &Graph) -> usize {
    let mut ends: Vec<_> = edges.iter().flat_map(|&(from, to)| [from, to]).collect();
    ends.sort_unstable();
    let (mut parts, rank) =
        (DisjointSets::new(ends.len()), |end| ends.partition_point(|&it| it < end));
    edges.iter().filter(|&&(from, to)| !parts.join(rank(from), rank(to))).count()
}

fn from_one((_, edges): &Graph) -> Vec<Edge> {
    edges.iter().map(|&(from, to)| ((from as i128 + 1, to as i128 + 1), 0)).collect()
}

impl Survey<'_> {
    /// The column that counts the vertices that two columns name, and the first of those.
    fn vertices(&self, table: TableId, [from, to]: [ColumnId; 2]) -> Option<(ColumnId, i64)> {
        let tables = self.tables;
        let ends = [tables.columns[from].values.integers()?, tables.columns[to].values.integers()?];
        (tables.columns[from].among == tables.columns[to].among).then_some(())?;
        let first = match self.stated[from][0].first() {
            Some(&Limit::Constant(Number::Int(first @ 0..=1))) => first as i64,
            Some(_) => return None,
            None => self.extents[from].low.min(self.extents[to].low).min(1),
        };
        let own = match tables.tables[table].count? {
            Count::Of { at, times: 1, plus: -1 } => Some(at),
            Count::Free => return None,
            _ => None,
        };
        let stated = self.stated[from][1].iter().filter_map(|limit| match limit {
            Limit::Column(size, _) => Some(*size),
            _ => None,
        });
        let seen = [to, from]
            .into_iter()
            .filter_map(|end| self.upper_bounds[end])
            .filter(|it| it.slack <= 1);
        let holds_all = |&size: &ColumnId| {
            let allows = |end: ColumnId| {
                !self.is_stated(end, true)
                    || self.stated[end][1]
                        .iter()
                        .any(|it| matches!(*it, Limit::Column(own, _) if own == size))
            };
            let is_within = |(vertices, mut rows): (i64, std::ops::Range<usize>)| {
                vertices >= 0 && rows.all(|row| ends[0][row].max(ends[1][row]) < vertices + first)
            };
            size < from
                && tables.columns[size].values.integers().is_some()
                && allows(from)
                && allows(to)
                && tables.under(table, size).all(is_within)
        };
        let size = stated.chain(own).chain(seen.map(|it| it.other)).find(holds_all)?;
        let least = self.extents[from].low.min(self.extents[to].low);
        (first >= 0 && (least >= first || ends[0].is_empty())).then_some((size, first))
    }

    pub fn add_graph(&mut self, table: TableId) -> Option<()> {
        let tables = self.tables;
        let columns = tables.tables[table].only_line().filter(|all| all.len() >= 2)?;
        let ends @ [from, to] = [columns.start, columns.start + 1];
        let (size, first) = self.vertices(table, ends)?;
        let vertex =
            |end: ColumnId, row: usize| (tables.columns[end].numbers()[row] - first) as usize;
        let sizes = tables.under(tables.tables[table].parent, size);
        let sizes = sizes.flat_map(|(vertices, rows)| rows.map(move |_| vertices as usize));
        let edges = tables
            .runs(table)
            .map(|rows| rows.map(|row| (vertex(from, row), vertex(to, row))).collect());
        let graphs: Vec<Graph> = sizes.zip(edges).collect();
        let all_edges =
            |holds: fn(&(usize, usize)) -> bool| graphs.iter().all(|it| it.1.iter().all(holds));
        let sum = |bits: fn(f64, f64) -> Bits| -> Bits {
            graphs
                .iter()
                .map(|(vertices, edges)| bits((*vertices).max(1) as f64, edges.len() as f64))
                .sum()
        };
        let has_twins = |key: fn(&(usize, usize)) -> (usize, usize)| {
            graphs.iter().any(|it| has_repeated(it.1.iter().map(key)))
        };
        let (loopless, ordered) = (all_edges(|it| it.0 != it.1), all_edges(|it| it.0 < it.1));
        let is_simple = loopless && !has_twins(|&(a, b)| (a.min(b), a.max(b)));
        let loop_bits = sum(|vertices, edges| edges / vertices * NAT);
        let repeats = || "an edge may repeat".to_owned();
        if columns.len() > 3 {
            // No graph has two weights, so a rule has to say it.
            let key = [Op::Min, Op::Max]
                .map(|op| self.outline.value(from).with(op, self.outline.value(to)));
            let rule = vec![Effect::Rule(ends.into(), Syntax::call("distinct", key))];
            if is_simple && !tables.tables[table].is_tuples {
                self.pattern(prior::SIMPLE, &ends, loop_bits, repeats(), rule);
            }
            return None;
        }
        let connected = graphs.iter().all(is_connected);
        let is_tree = connected
            && tables.tables[table].count == Some(Count::Of { at: size, times: 1, plus: -1 });
        let connected_bits = sum(|vertices, edges| {
            (vertices - 2.0).max(0.0) * (-2.0 * edges / vertices).exp() * NAT * 2.0
        });
        // Ranges such as `l <= r` are no edges.
        let is_ordering_stated =
            self.stated[to][0].iter().any(|it| matches!(*it, Limit::Column(own, _) if own == from));
        let may_be_single =
            self.stated[to][0].iter().any(|it| matches!(*it, Limit::Column(own, 0) if own == from));
        if may_be_single || (!loopless && (!connected || all_edges(|it| it.0 <= it.1))) {
            return None;
        }

        let start = self.properties.len();
        let score =
            if is_tree || loopless { 0.0 } else { connected_bits - 2.0 * prior::CONNECTED.cost };
        self.add(Effect::Graph(table, size, first), score, &[]);
        let id = |pattern: Pattern| id_of(pattern, &ends);
        let is_unequal = is_ordering_stated || self.is_stated_unequal(from, to);
        let mut add = |pattern: Pattern,
                       evidence: Bits,
                       assumes: &str,
                       flags: &[Flag],
                       weaker: &[Pattern]| {
            let flags = flags.iter().map(|&flag| Effect::Flag(from, flag)).collect();
            implies(
                self.pattern(pattern, &ends, evidence, assumes.into(), flags),
                weaker.iter().copied().map(id),
            );
        };
        let edge_count = sum(|_, edges| edges);
        if loopless {
            let evidence = if is_unequal { prior::STATED } else { loop_bits };
            add(
                prior::LOOPLESS,
                evidence,
                "an edge may join a vertex to itself",
                &[Flag::Loopless],
                &[],
            );
        }
        if ordered {
            let evidence = if is_ordering_stated { prior::STATED } else { edge_count };
            add(
                prior::ORDERED,
                evidence,
                "an edge may start at its greater end",
                &[Flag::Ordered],
                &[prior::LOOPLESS],
            );
        }
        if is_tree {
            add(prior::TREE, edge_count, "the edges need not form a tree", &[Flag::Tree], &[]);
            if !has_twins(|it| (it.1, 0)) && all_edges(|it| it.1 != 0) {
                add(
                    prior::ROOTED,
                    edge_count,
                    "an edge may lead towards the root",
                    &[Flag::Rooted],
                    &[],
                );
            }
        } else {
            if connected {
                add(
                    prior::CONNECTED,
                    connected_bits,
                    "the graph need not be connected",
                    &[Flag::Connected],
                    &[],
                );
            } else if graphs.iter().all(|it| has_path(true, it.0 as i128, &from_one(it))) && ordered
            {
                let evidence =
                    sum(|vertices, edges| (vertices * vertices / edges.max(1.0) / 8.0).min(1.0));
                let flags = [Flag::Directed, Flag::ReachesLast];
                add(
                    prior::REACHES_LAST,
                    evidence,
                    "no path need lead to the last vertex",
                    &flags,
                    &[prior::ORDERED],
                );
            }
            if loopless
                && graphs.iter().all(|it| edge_on_cycle(true, &from_one(it)).is_none())
                && !ordered
            {
                let evidence = sum(|vertices, edges| (edges - vertices + 1.0).max(0.0) * 0.4);
                add(
                    prior::ACYCLIC,
                    evidence,
                    "the edges may form a cycle",
                    &[Flag::Directed, Flag::Acyclic],
                    &[prior::LOOPLESS],
                );
            }
            if loopless && (is_simple || !has_twins(|it| *it)) {
                let flags: &[_] =
                    if is_simple { &[Flag::Simple] } else { &[Flag::Directed, Flag::Simple] };
                add(prior::SIMPLE, loop_bits, &repeats(), flags, &[prior::LOOPLESS]);
            }
            if is_simple && graphs.iter().all(|it| edge_outside_clique(&from_one(it)).is_none()) {
                // One clique alone is what authors write first, whatever is allowed.
                let several = graphs.iter().filter(|it| !is_connected(it));
                let evidence = 2.0 * several.map(cycles).sum::<usize>() as Bits;
                let assumes = "two neighbours of a vertex need not be joined";
                let weaker = [prior::SIMPLE, prior::LOOPLESS];
                add(prior::TRANSITIVE, evidence, assumes, &[Flag::Transitive], &weaker);
            }
        }
        // The bounds and rules of its columns take its place where they need not be vertices.
        if !is_tree && !self.is_stated(from, true) {
            self.properties[start]
                .dropped_by
                .extend(ends.map(|end| id_of(prior::BELOW, &[end, size])));
        }
        Some(())
    }
}
