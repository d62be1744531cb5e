//! The rules that are about a whole list or graph.

use std::cmp::Ordering;

use super::model::{Graph, List};
use super::range::Number;

#[derive(Clone, Copy, PartialEq, PartialOrd)]
pub enum Key<'a> {
    Number(Number),
    Word(&'a [u8]),
}

/// Where in the input the fault is, if at one spot, and how the sentence about it ends.
type Flaw = (Option<usize>, String);

/// `items` come with their places in the input.
pub fn check_list(list: List, items: &mut [(Key, usize)]) -> Result<(), Flaw> {
    if list.sorted
        && let Some(pair) = items.windows(2).find(|pair| pair[0].0 > pair[1].0)
    {
        return Err((
            Some(pair[1].1),
            "must be sorted, but this item is less than the last".into(),
        ));
    }
    if list.distinct
        && let Some(at) = first_repeat(items)
    {
        let rule = if list.permutation { "a permutation" } else { "distinct" };
        return Err((Some(at), format!("must be {rule}, but this item came before")));
    }
    Ok(())
}

fn first_repeat<T: PartialOrd>(items: &mut [(T, usize)]) -> Option<usize> {
    items.sort_unstable_by(|a, b| a.partial_cmp(b).unwrap_or(Ordering::Equal));
    items.windows(2).filter(|pair| pair[0].0 == pair[1].0).map(|pair| pair[1].1).min()
}

/// `ends` has two vertices for each edge, all from 1 to `vertices`.
pub fn check_graph(graph: Graph, vertices: i128, ends: &[(Key, usize)]) -> Result<(), Flaw> {
    let vertex = |key: Key| if let Key::Number(number) = key { number.floor() } else { 0 };
    let edge = |pair: &[(Key<'_>, usize)]| {
        let (from, to) = (vertex(pair[0].0), vertex(pair[1].0));
        (if graph.directed { (from, to) } else { (from.min(to), from.max(to)) }, pair[0].1)
    };
    let mut edges: Vec<_> = ends.chunks_exact(2).map(edge).collect();
    if graph.connected {
        check_connected(graph.tree, vertices, &edges)?;
    }
    if graph.simple && !graph.tree {
        if let Some(&(_, at)) = edges.iter().find(|((from, to), _)| from == to) {
            return Err((Some(at), "must be simple, but this edge is a self-loop".into()));
        }
        if let Some(at) = first_repeat(&mut edges) {
            return Err((Some(at), "must be simple, but this edge came before".into()));
        }
    }
    Ok(())
}

fn check_connected(
    tree: bool,
    vertices: i128,
    edges: &[((i128, i128), usize)],
) -> Result<(), Flaw> {
    if vertices > edges.len() as i128 + 1 {
        return Err((
            None,
            format!("must be connected, but has too few edges for {vertices} vertices"),
        ));
    }
    let mut parts = DisjointSets::new(vertices as usize + 1);
    for &((from, to), at) in edges {
        if !parts.join(from as usize, to as usize) && tree {
            return Err((Some(at), "must be a tree, but this edge closes a cycle".into()));
        }
    }
    match (2..=vertices as usize).find(|&vertex| parts.find(vertex) != parts.find(1)) {
        Some(vertex) => Err((None, format!("must be connected, but no path joins 1 and {vertex}"))),
        None => Ok(()),
    }
}

/// A disjoint-set forest.
pub struct DisjointSets(Vec<usize>);

impl DisjointSets {
    pub fn new(count: usize) -> Self {
        Self((0..count).collect())
    }

    pub fn find(&mut self, mut member: usize) -> usize {
        while self.0[member] != member {
            self.0[member] = self.0[self.0[member]];
            member = self.0[member];
        }
        member
    }

    /// Whether they were apart.
    pub fn join(&mut self, a: usize, b: usize) -> bool {
        let (a, b) = (self.find(a), self.find(b));
        self.0[a.max(b)] = a.min(b);
        a != b
    }
}
