//! The figures of trees and graphs that are known to make programs slow.

use crate::draw::Rng;
use crate::draw::graph::{self, TreeShape};
use crate::model::Graph;

/// A grid is narrow, so that paths are long and many are nearly the shortest.
const GRID_HEIGHT: u64 = 10;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Figure {
    /// With random edges beside it, in a graph that has more.
    Tree(TreeShape),
    /// Its edges are light across and heavy along, so a queue visits each vertex again and again.
    Grid,
    Cliques,
    /// The first edge again and again, beside a path if the graph must be connected.
    Parallel,
}

/// How the edges are listed. A union-find grows a long chain from a star in one of the first two.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Listing {
    InOrder,
    EndsSwapped,
    Backwards,
    Shuffled,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Edges(pub Figure, pub Listing);

impl Edges {
    /// `None` if there is no such graph.
    pub fn draw(
        self,
        graph: Graph,
        vertices: i128,
        count: u64,
        rng: &mut Rng,
    ) -> Option<Vec<[i128; 2]>> {
        let (used, pairs) = graph::room(graph, vertices, count)?;
        if graph.transitive && self.0 != Figure::Cliques {
            return None;
        }
        let is_spanned = graph.connected || graph.reachable || graph.reaches_last;
        let mut edges: Vec<_> = match self.0 {
            Figure::Tree(shape) => (1..used).map(|to| [shape.parent(to, used, rng), to]).collect(),
            Figure::Grid => {
                let side = if is_spanned { used } else { used.min(count / 2 + 1) };
                grid(side).take(count as usize).collect()
            }
            Figure::Cliques if is_spanned => {
                let path = (1..used).map(|to| [to - 1, to]);
                let chords = (2..used).flat_map(|to| (0..to - 1).map(move |from| [from, to]));
                path.chain(chords).take(count as usize).collect()
            }
            Figure::Cliques => cliques(used, count),
            Figure::Parallel if graph.simple || graph.acyclic && !graph.directed || used < 2 => {
                return None;
            }
            Figure::Parallel => {
                let path = (1..if is_spanned { used } else { 1 }).map(|to| [to - 1, to]);
                path.chain(std::iter::repeat([0, 1])).take(count as usize).collect()
            }
        };
        edges.truncate(count as usize);
        if edges.len() < count as usize {
            graph::add_edges(graph, used, pairs, count as usize, &mut edges, rng);
        }
        match self.1 {
            Listing::EndsSwapped if !graph.ordered => edges.iter_mut().for_each(|it| it.reverse()),
            Listing::Backwards => edges.reverse(),
            Listing::Shuffled => rng.shuffle(&mut edges),
            _ => {}
        }
        let label = |vertex: u64| {
            let is_goal = graph.reaches_last && vertex + 1 == used;
            graph.first + if is_goal { vertices - 1 } else { vertex.into() }
        };
        Some(edges.into_iter().map(|edge| edge.map(label)).collect())
    }

    /// Whether an edge that it drew should have the least weight.
    pub fn is_light(self, [from, to]: [i128; 2]) -> bool {
        self.0 == Figure::Grid && from.abs_diff(to) == 1
    }

    pub fn describe(self) -> String {
        let figure = match self.0 {
            Figure::Tree(TreeShape::Random) => "a random tree",
            Figure::Tree(TreeShape::Path) => "a path",
            Figure::Tree(TreeShape::Star) => "a star",
            Figure::Tree(TreeShape::Binary) => "a full binary tree",
            Figure::Tree(TreeShape::Caterpillar) => "a path with a leaf at each vertex",
            Figure::Tree(TreeShape::Broom) => "a path that ends in a star",
            Figure::Tree(TreeShape::Deep) => "a deep tree",
            Figure::Grid => "a narrow grid",
            Figure::Cliques => "cliques",
            Figure::Parallel => "one edge many times",
        };
        let listing = match self.1 {
            Listing::InOrder => "",
            Listing::EndsSwapped => ", with the higher end first",
            Listing::Backwards => ", listed backwards",
            Listing::Shuffled => ", shuffled",
        };
        format!("{figure}{listing}")
    }
}

/// A spanning tree comes first, so that any number of the edges is connected. Edges beyond the
/// grid's own join near vertices, as a few random ones would make every path short.
fn grid(vertices: u64) -> impl Iterator<Item = [u64; 2]> {
    let along = |to: u64| [to - GRID_HEIGHT, to];
    let is_on_top = |vertex: u64| vertex.is_multiple_of(GRID_HEIGHT);
    let tree = (1..vertices).map(move |to| if is_on_top(to) { along(to) } else { [to - 1, to] });
    let others = (2..vertices).filter(|&distance| distance != GRID_HEIGHT);
    let near =
        others.flat_map(move |distance| (distance..vertices).map(move |to| [to - distance, to]));
    tree.chain((GRID_HEIGHT..vertices).filter(move |&to| !is_on_top(to)).map(along)).chain(near)
}

/// Each is as large as the vertices and edges that are left allow.
fn cliques(vertices: u64, count: u64) -> Vec<[u64; 2]> {
    let (mut edges, mut first) = (Vec::new(), 0);
    for to in 1..vertices {
        if edges.len() as u64 + to - first > count {
            first = to;
        }
        edges.extend((first..to).map(|from| [from, to]));
    }
    edges
}
