//! The rules that are about a whole list, graph or string of brackets.

use std::cmp::Ordering;
use std::collections::HashMap;

use crate::model::range::{Number, Range};
use crate::model::{Graph, List, Var};

#[derive(Clone, Copy, PartialEq, PartialOrd)]
pub enum Key<'a> {
    Number(Number),
    Word(&'a [u8]),
}

/// Where in the input the fault is, if at one spot, and how the sentence about it ends.
type Flaw = (Option<usize>, String);

/// `items` come with their places in the input. An item may have any of `choices` values.
pub fn check_list(list: List, choices: i128, items: &mut [(Key, usize)]) -> Result<(), Flaw> {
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
    if list.complete {
        first_repeat(items);
        let found = items.chunk_by(|a, b| a.0 == b.0).count();
        if (found as i128) < choices {
            return Err((None, format!("must have each of its {choices} values, but has {found}")));
        }
    }
    Ok(())
}

fn first_repeat<T: PartialOrd>(items: &mut [(T, usize)]) -> Option<usize> {
    items.sort_unstable_by(|a, b| a.partial_cmp(b).unwrap_or(Ordering::Equal));
    items.windows(2).filter(|pair| pair[0].0 == pair[1].0).map(|pair| pair[1].1).min()
}

/// `ends` has two vertices for each edge, all within their bounds.
pub fn check_graph(graph: Graph, vertices: i128, ends: &[(Key, usize)]) -> Result<(), Flaw> {
    let vertex =
        |key: Key| if let Key::Number(number) = key { number.floor() - graph.first + 1 } else { 0 };
    let edge = |pair: &[(Key<'_>, usize)]| {
        let (from, to) = (vertex(pair[0].0), vertex(pair[1].0));
        (if graph.directed { (from, to) } else { (from.min(to), from.max(to)) }, pair[0].1)
    };
    let mut edges: Vec<_> = ends.chunks_exact(2).map(edge).collect();
    if graph.ordered
        && let Some(pair) = ends.chunks_exact(2).find(|pair| pair[0].0 >= pair[1].0)
    {
        return Err((Some(pair[0].1), "must have the lower vertex of each edge first".into()));
    }
    if graph.connected {
        check_connected(graph, vertices, &edges)?;
    }
    if graph.loopless
        && let Some(&(_, at)) = edges.iter().find(|((from, to), _)| from == to)
    {
        return Err((Some(at), "must have no self-loops, but this edge is one".into()));
    }
    if graph.acyclic
        && let Some(at) = edge_on_cycle(graph.directed, &edges)
    {
        return Err((Some(at), "must be acyclic, but this edge is on a cycle".into()));
    }
    if graph.reachable
        && let Some(vertex) = unreachable(vertices as usize, &edges)
    {
        let (first, vertex) = (graph.first, vertex as i128 + graph.first - 1);
        return Err((
            None,
            format!("must have a path from {first} to each vertex, but has none to {vertex}"),
        ));
    }
    if graph.reaches_last && !has_path(graph.directed, vertices, &edges) {
        return Err((None, "must have a path from its first vertex to its last".into()));
    }
    if graph.simple && !graph.tree {
        if let Some(&(_, at)) = edges.iter().find(|((from, to), _)| from == to) {
            return Err((Some(at), "must be simple, but this edge is a self-loop".into()));
        }
        if let Some(at) = first_repeat(&mut edges) {
            return Err((Some(at), "must be simple, but this edge came before".into()));
        }
    }
    if graph.transitive
        && let Some(at) = edge_outside_clique(&edges)
    {
        let why =
            "must be transitive, but one end of this edge has a neighbour that the other lacks";
        return Err((Some(at), why.into()));
    }
    Ok(())
}

/// Its ends, counted from 1, and its place in the input.
pub type Edge = ((i128, i128), usize);

/// The place of such an edge, if there is a cycle.
pub fn edge_on_cycle(directed: bool, edges: &[Edge]) -> Option<usize> {
    // There may be far more vertices than edges.
    let mut numbers = HashMap::new();
    let mut number = |vertex| {
        let next = numbers.len();
        *numbers.entry(vertex).or_insert(next)
    };
    let edges: Vec<_> =
        edges.iter().map(|&((from, to), at)| (number(from), number(to), at)).collect();
    if !directed {
        let mut parts = DisjointSets::new(numbers.len());
        return edges.iter().find(|(from, to, _)| !parts.join(*from, *to)).map(|edge| edge.2);
    }
    let mut leaving = vec![Vec::new(); numbers.len()];
    edges.iter().for_each(|&(from, to, at)| leaving[from].push((to, at)));
    let mut on_path = vec![false; numbers.len()];
    for start in 0..numbers.len() {
        let mut path = vec![start];
        while let Some(&vertex) = path.last() {
            let next = leaving[vertex].pop();
            on_path[vertex] = next.is_some();
            match next {
                Some((to, at)) if on_path[to] => return Some(at),
                Some((to, _)) => path.push(to),
                None => drop(path.pop()),
            }
        }
    }
    None
}

/// The place of an edge of a simple graph whose ends have different neighbours, if there is one.
pub fn edge_outside_clique(edges: &[Edge]) -> Option<usize> {
    let mut around = HashMap::<_, Vec<_>>::new();
    for &((a, b), _) in edges {
        around.entry(a).or_insert_with(|| vec![a]).push(b);
        around.entry(b).or_insert_with(|| vec![b]).push(a);
    }
    around.values_mut().for_each(|vertices| vertices.sort_unstable());
    edges.iter().find(|((a, b), _)| around[a] != around[b]).map(|edge| edge.1)
}

/// Whether a path leads from vertex 1 to `last`.
pub fn has_path(directed: bool, last: i128, edges: &[Edge]) -> bool {
    let mut leaving = HashMap::<_, Vec<_>>::new();
    for &((from, to), _) in edges {
        leaving.entry(from).or_default().push(to);
        if !directed {
            leaving.entry(to).or_default().push(from);
        }
    }
    let mut open = vec![1];
    while let Some(vertex) = open.pop() {
        if vertex >= last {
            return true;
        }
        open.extend(leaving.remove(&vertex).into_iter().flatten());
    }
    false
}

/// The first vertex to which no path leads from vertex 1.
fn unreachable(vertices: usize, edges: &[Edge]) -> Option<usize> {
    let mut leaving = vec![Vec::new(); vertices.max(1) + 1];
    edges.iter().for_each(|&((from, to), _)| leaving[from as usize].push(to as usize));
    let (mut reached, mut open) = (vec![false; leaving.len()], vec![1]);
    while let Some(vertex) = open.pop() {
        reached[vertex] = true;
        open.append(&mut leaving[vertex]);
    }
    (1..=vertices).find(|&vertex| !reached[vertex])
}

fn check_connected(graph: Graph, vertices: i128, edges: &[Edge]) -> Result<(), Flaw> {
    if vertices > edges.len() as i128 + 1 {
        return Err((
            None,
            format!("must be connected, but has too few edges for {vertices} vertices"),
        ));
    }
    let mut parts = DisjointSets::new(vertices as usize + 1);
    for &((from, to), at) in edges {
        if !parts.join(from as usize, to as usize) && graph.tree {
            return Err((Some(at), "must be a tree, but this edge closes a cycle".into()));
        }
    }
    match (2..=vertices as usize).find(|&vertex| parts.find(vertex) != parts.find(1)) {
        Some(vertex) => {
            let (first, vertex) = (graph.first, vertex as i128 + graph.first - 1);
            Err((None, format!("must be connected, but no path joins {first} and {vertex}")))
        }
        None => Ok(()),
    }
}

/// Each kind of bracket, with the opening one first.
pub const BRACKETS: [&str; 4] = ["()", "[]", "{}", "<>"];

/// What closes each of the brackets that are open so far.
#[derive(Default)]
pub struct OpenBrackets(Vec<u8>);

impl OpenBrackets {
    /// Takes `wanted` if the `left` brackets from here on can then match, and else one that lets them.
    fn take(&mut self, wanted: u8, left: usize) -> u8 {
        let mut kinds = BRACKETS.iter().map(|kind| kind.as_bytes());
        let Some(&[opening, closing]) = kinds.find(|kind| kind.contains(&wanted)) else {
            return wanted;
        };
        if (wanted == closing || self.0.len() >= left)
            && let Some(due) = self.0.pop()
        {
            return due;
        }
        self.0.push(closing);
        opening
    }

    /// As `take`, for a letter as it is held.
    pub fn take_stored(&mut self, letter: &Var, wanted: i128, left: usize) -> i128 {
        let taken = self.take(letter.number(wanted).floor() as u8, left);
        letter.span_of(Range::int(taken.into())).low
    }

    /// Where `word` goes wrong, if it is not balanced.
    pub fn mismatch(word: &[u8]) -> Option<usize> {
        let mut open = Self::default();
        let wrong = word.iter().position(|&bracket| open.take(bracket, usize::MAX) != bracket);
        wrong.or((!open.0.is_empty()).then_some(word.len()))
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
