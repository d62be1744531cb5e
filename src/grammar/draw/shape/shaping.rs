//! Tells the drawer what a shape wants.

use super::edges::{Edges, Figure};
use super::fields::{Field, FieldKind};
use super::values::Values;
use super::{Choice, InputShape};
use crate::draw::graph::TreeShape;
use crate::draw::{Rng, Turn};
use crate::model::range::Span;
use crate::model::{Graph, VarId};

pub struct Shaping<'a> {
    fields: &'a [Field],
    choices: Vec<Option<Choice>>,
    caps: &'a [i128],
    /// The most that each size could have been.
    pub(super) rooms: Vec<i128>,
    /// The latest list of each variable whose values are chosen together.
    lists: Vec<Vec<i128>>,
    /// The variable of a graph's weights, and which of its edges are light.
    light_edges: (VarId, Vec<bool>),
}

impl<'a> Shaping<'a> {
    pub(super) fn new(fields: &'a [Field], shape: &InputShape, caps: &'a [i128]) -> Self {
        let mut choices = vec![None; caps.len()];
        for field in fields {
            choices[field.var] = shape.0.get(&field.var).copied().or(field.usual());
        }
        let (rooms, lists) = (vec![0; caps.len()], vec![Vec::new(); caps.len()]);
        Self { fields, choices, caps, rooms, lists, light_edges: (0, Vec::new()) }
    }

    fn values(&self, var: VarId) -> Option<Values> {
        if let Some(Choice::Values(values)) = self.choices[var] { Some(values) } else { None }
    }

    fn edges(&self, var: VarId) -> Option<Edges> {
        if let Some(Choice::Edges(edges)) = self.choices[var] { Some(edges) } else { None }
    }

    /// The part of `span` that keeps to the size that is being drawn.
    pub fn capped(&self, var: VarId, span: Span) -> Span {
        Span { low: span.nearest(-self.caps[var]), ..span }.up_to(self.caps[var])
    }

    /// Whether the size `var` should leave as much room for `rival` as it takes.
    pub fn shares_room(&self, var: VarId, rival: VarId) -> bool {
        let is_even = |it| matches!(it, Values::Highest | Values::NextHighest | Values::Half);
        [var, rival].iter().all(|&size| self.values(size).is_none_or(is_even))
    }

    pub fn size(&mut self, var: VarId, span: Span, rng: &mut Rng) -> i128 {
        self.rooms[var] = self.rooms[var].max(span.high);
        let size = self.values(var).and_then(|values| values.at(span, 0, 1, rng));
        span.nearest(size.unwrap_or(span.high).max(1))
    }

    pub(in crate::draw) fn value(
        &mut self,
        var: VarId,
        span: Span,
        turn: Turn,
        rng: &mut Rng,
    ) -> i128 {
        let (values, index) = (self.values(var).unwrap_or(Values::Random), turn.index as usize);
        let (weights, is_light) = &self.light_edges;
        if *weights == var && is_light.get(index) == Some(&true) {
            return span.nearest(1);
        }
        // A lone value keeps its place in its span at every size, so that the times lie on a curve.
        let rng = if turn.count == 1 && self.is(var, FieldKind::Single) {
            &mut Rng::new(1, var as u64)
        } else {
            rng
        };
        values.at(span, turn.index, turn.count, rng).unwrap_or_else(|| {
            if self.lists[var].len() != turn.count as usize {
                let distinct = self.is(var, FieldKind::Series { distinct: true });
                self.lists[var] = values.all(span, turn.count, distinct, rng);
            }
            span.nearest(self.lists[var][index])
        })
    }

    fn is(&self, var: VarId, kind: FieldKind) -> bool {
        self.fields.iter().any(|field| field.var == var && field.kind == kind)
    }

    /// The items of a list of `count` different values, which `span` has. `None` leaves them random.
    pub fn distinct(&self, var: VarId, span: Span, count: u64, rng: &mut Rng) -> Option<Vec<i128>> {
        let values = self.values(var).filter(|&values| values != Values::Random)?;
        Some(values.all(span, count, true, rng))
    }

    /// `var` is the first of the tree's loop.
    pub fn tree_shape(&self, var: VarId) -> Option<TreeShape> {
        if let Figure::Tree(shape) = self.edges(var)?.0 { Some(shape) } else { None }
    }

    /// `None` leaves the graph random.
    pub fn graph(
        &mut self,
        var: VarId,
        graph: Graph,
        vertices: i128,
        count: u64,
        rng: &mut Rng,
    ) -> Option<Vec<[i128; 2]>> {
        let chosen = self.edges(var)?;
        let edges = chosen.draw(graph, vertices, count, rng)?;
        self.light_edges = (var + 2, edges.iter().map(|&edge| chosen.is_light(edge)).collect());
        Some(edges)
    }
}
