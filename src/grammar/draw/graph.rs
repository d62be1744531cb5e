//! The edges of trees and graphs.

use std::collections::HashSet;

use super::rng::Rng;
use crate::grammar::model::Graph;
use crate::grammar::range::Span;

/// The tree that a graph is built around.
#[derive(Clone, Copy, Debug, PartialEq)]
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
    fn parent(self, vertex: u64, vertices: u64, rng: &mut Rng) -> u64 {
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
}

/// `None` if there is no such graph.
pub fn edges(
    graph: Graph,
    tree_shape: TreeShape,
    vertices: i128,
    count: u64,
    rng: &mut Rng,
) -> Option<Vec<[i128; 2]>> {
    // Vertices that no edge can touch need no memory.
    let used = vertices.clamp(0, 2 * i128::from(count) + 1) as u64;
    let pairs = used * used.saturating_sub(1) / if graph.directed { 1 } else { 2 };
    if (graph.simple && count > pairs)
        || (graph.connected && vertices > i128::from(count) + 1)
        || (used == 0 && count > 0)
    {
        return None;
    }
    let scattered = !graph.connected && tree_shape == TreeShape::Random;
    let branches = if scattered { 0 } else { count.min(used.saturating_sub(1)) };
    let mut edges: Vec<_> =
        (1..=branches).map(|to| [tree_shape.parent(to, used, rng), to]).collect();
    if branches < count {
        add_edges(graph, used, pairs, count as usize, &mut edges, rng);
    }
    let mut labels = rng.subset(Span { low: 1, high: vertices }, used as usize);
    // A path or a star in its plain order is the worst case for whoever starts from vertex 1.
    if tree_shape == TreeShape::Random || rng.one_in(2) {
        let root = usize::from(tree_shape == TreeShape::Path).min(labels.len());
        rng.shuffle(&mut labels[root..]);
        rng.shuffle(&mut edges);
        edges.iter_mut().filter(|_| !graph.directed).for_each(|edge| rng.shuffle(edge));
    }
    Some(edges.into_iter().map(|edge| edge.map(|end| labels[end as usize])).collect())
}

fn add_edges(
    graph: Graph,
    vertices: u64,
    pairs: u64,
    count: usize,
    edges: &mut Vec<[u64; 2]>,
    rng: &mut Rng,
) {
    if !graph.simple {
        return edges.resize_with(count, || [rng.below(vertices), rng.below(vertices)]);
    }
    let fits = |[from, to]: [u64; 2]| from < to || (graph.directed && from > to);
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
