//! The edges of trees and graphs.

use std::collections::HashSet;

use super::rng::Rng;
use crate::model::Graph;
use crate::model::range::Span;

/// The tree that a graph is built around.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum TreeShape {
    Random,
    Path,
    Star,
    Binary,
    Caterpillar,
    Broom,
    Deep,
}

impl TreeShape {
    pub fn any(rng: &mut Rng) -> Self {
        use TreeShape::*;
        rng.choose(&[Random, Random, Random, Deep, Deep, Path, Star, Binary, Caterpillar, Broom])
    }

    /// Vertices count from 0, and `vertex` is not the root.
    pub fn parent(self, vertex: u64, vertices: u64, rng: &mut Rng) -> u64 {
        match self {
            Self::Random => rng.below(vertex),
            Self::Path => vertex - 1,
            Self::Star => 0,
            Self::Binary => (vertex - 1) / 2,
            Self::Caterpillar => (vertex - 1) / 2 * 2,
            Self::Broom => (vertex - 1).min(vertices / 2),
            Self::Deep => vertex - 1 - rng.below(vertex.min(3)),
        }
    }

    /// How many are left of the root, in a part of a binary tree with `nodes` of its `all`.
    pub fn left_nodes(self, nodes: u64, all: u64, rng: &mut Rng) -> u64 {
        match self {
            Self::Random => rng.below(nodes),
            Self::Binary => {
                // Every level is full but the last, which fills from the left.
                let widest = 1u64 << nodes.ilog2();
                (widest - 1).min(nodes - widest.div_ceil(2))
            }
            Self::Star if nodes == all => nodes / 2,
            Self::Broom if nodes <= all / 2 => nodes / 2,
            Self::Path | Self::Star | Self::Broom => 0,
            Self::Caterpillar => (nodes - 1).min(1),
            Self::Deep => rng.below(nodes.min(4)),
        }
    }
}

/// How many vertices the edges may use, and how many pairs those make. `None` if there is no such graph.
pub fn room(graph: Graph, vertices: i128, count: u64) -> Option<(u64, u64)> {
    // Vertices that no edge can touch need no memory.
    let used =
        vertices.clamp(0, if graph.reaches_last { 1 } else { 2 } * i128::from(count) + 1) as u64;
    let pairs = used * used.saturating_sub(1) / if graph.has_both_ways() { 1 } else { 2 };
    let forest = graph.acyclic && !graph.directed;
    if (graph.simple && count > pairs)
        || (graph.connected && vertices > i128::from(count) + 1)
        || (used <= graph.loopless.into() && count > 0)
        || (forest && count >= used.max(1))
    {
        return None;
    }
    Some((used, pairs))
}

/// `None` if there is no such graph.
pub fn edges(
    graph: Graph,
    tree_shape: TreeShape,
    vertices: i128,
    count: u64,
    rng: &mut Rng,
) -> Option<Vec<[i128; 2]>> {
    let (used, pairs) = room(graph, vertices, count)?;
    let forest = graph.acyclic && !graph.directed;
    let scattered = !graph.connected && !graph.reaches_last && tree_shape == TreeShape::Random;
    let branches = match (scattered, forest) {
        (true, true) => used.saturating_sub(1),
        (true, false) => 0,
        (false, _) => count.min(used.saturating_sub(1)),
    };
    let mut edges: Vec<_> =
        (1..=branches).map(|to| [tree_shape.parent(to, used, rng), to]).collect();
    if graph.transitive {
        let is_one = graph.connected || graph.reaches_last;
        edges = cliques(used, count, rng).filter(|_| !is_one || count == pairs)?;
    } else if branches < count {
        add_edges(graph, used, pairs, count as usize, &mut edges, rng);
    } else if branches > count {
        rng.shuffle(&mut edges);
        edges.truncate(count as usize);
    }
    let mut labels =
        rng.subset(Span { low: graph.first, high: vertices + graph.first - 1 }, used as usize);
    if let [first, .., last] = &mut labels[..]
        && graph.reaches_last
    {
        (*first, *last) = (graph.first, vertices + graph.first - 1);
    }
    // A path or a star in its plain order is the worst case for whoever starts from vertex 1.
    if tree_shape == TreeShape::Random || rng.one_in(2) {
        let root =
            usize::from(tree_shape == TreeShape::Path || graph.reachable || graph.reaches_last)
                .min(labels.len());
        if !graph.ordered {
            rng.shuffle(&mut labels[root..]);
        }
        rng.shuffle(&mut edges);
        edges
            .iter_mut()
            .filter(|_| !graph.directed && !graph.ordered)
            .for_each(|edge| rng.shuffle(edge));
    }
    Some(edges.into_iter().map(|edge| edge.map(|end| labels[end as usize])).collect())
}

/// Cliques of random sizes that have `count` edges in all. `None` if it finds no room for them.
fn cliques(vertices: u64, mut count: u64, rng: &mut Rng) -> Option<Vec<[u64; 2]>> {
    let pairs = |size: u64| size * (size - 1) / 2;
    let largest = |count: u64| (8 * count + 1).isqrt().div_ceil(2);
    let needed = |count: u64| -> u64 {
        let rests = std::iter::successors(Some(count), |&rest| Some(rest - pairs(largest(rest))));
        rests.take_while(|&rest| rest > 0).map(largest).sum()
    };
    let (mut edges, mut first) = (Vec::new(), 0);
    while count > 0 {
        let sizes = [2 + rng.below(largest(count) - 1), largest(count)];
        let fits = |&size: &u64| first + size + needed(count - pairs(size)) <= vertices;
        let size = sizes.into_iter().find(fits)?;
        edges.extend((first..first + size).flat_map(|to| (first..to).map(move |from| [from, to])));
        (first, count) = (first + size, count - pairs(size));
    }
    Some(edges)
}

/// Adds random edges until there are `count`.
pub fn add_edges(
    graph: Graph,
    vertices: u64,
    pairs: u64,
    count: usize,
    edges: &mut Vec<[u64; 2]>,
    rng: &mut Rng,
) {
    if graph.loopless && !graph.simple {
        return edges.resize_with(count, || {
            let from = rng.below(vertices);
            let to = (from + 1 + rng.below(vertices - 1)) % vertices;
            if graph.has_both_ways() { [from, to] } else { [from.min(to), from.max(to)] }
        });
    }
    if !graph.simple {
        return edges.resize_with(count, || [rng.below(vertices), rng.below(vertices)]);
    }
    let fits = |[from, to]: [u64; 2]| from < to || (graph.has_both_ways() && from > to);
    let mut taken: HashSet<_> = edges.iter().copied().collect();
    if pairs <= 2 * count as u64 {
        let all = (0..vertices).flat_map(|from| (0..vertices).map(move |to| [from, to]));
        let mut free: Vec<_> = all.filter(|edge| fits(*edge) && !taken.contains(edge)).collect();
        rng.shuffle(&mut free);
        edges.extend(&free[..count - edges.len()]);
    }
    while edges.len() < count {
        let edge = [rng.below(vertices), rng.below(vertices)];
        if fits(edge) && taken.insert(edge) {
            edges.push(edge);
        }
    }
}
