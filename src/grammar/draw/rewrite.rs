//! Writes an edited flat input as text, mending what the edit broke where it can.

use std::collections::HashSet;

use crate::model::expr::Expr;
use crate::model::shapes::{DisjointSets, OpenBrackets};
use crate::model::state::{InputText, State};
use crate::model::{Graph, Kind, LoopId, Model, ROOT, Shape, Step, VarId};
use crate::read::flat::FlatInput;

/// Lowers the size in slot `slot` by `count`. What it measures loses the items from `start` on.
#[derive(Clone, Copy)]
pub struct Cut {
    pub slot: usize,
    pub start: i128,
    pub count: i128,
    /// Whether values that it bounds are positions, and move with the items.
    pub renumber: bool,
}

impl Cut {
    /// Where the item at `position`, counted from `first`, ends up.
    fn moved(self, position: i128, first: i128) -> i128 {
        position.min(self.start + first).max(position - self.count)
    }
}

/// Values are clamped to their bounds, and loops that are too long are cut short. The result may
/// still be illegal.
pub fn rewrite(model: &Model, mut flat: FlatInput, cut: Option<Cut>) -> Option<Vec<u8>> {
    let mut measured = vec![false; model.vars.len()];
    if let Some(cut) = cut {
        let size = flat.0[cut.slot].var;
        for (var, measured) in measured.iter_mut().enumerate() {
            *measured = var == size || model.vars[var].high.expr.vars().any(|read| read == size);
        }
        contract_graphs(model, &mut flat, cut, &measured);
    }
    let (state, input_text) = (State::new(model), InputText::default());
    let mut writer = Writer { flat, at: 0, state, input_text, cut, measured, cutting: false };
    writer.run(ROOT)?;
    Some(writer.input_text.0)
}

struct Writer<'a> {
    flat: FlatInput,
    at: usize,
    state: State<'a>,
    input_text: InputText,
    cut: Option<Cut>,
    /// The variables that the cut's size bounds.
    measured: Vec<bool>,
    /// Whether that size still has the value that was cut.
    cutting: bool,
}

impl Writer<'_> {
    fn cut_of(&self, var: VarId) -> Option<Cut> {
        self.cut.filter(|_| self.cutting && self.measured[var])
    }

    fn take(&mut self, var: VarId) -> Option<i128> {
        let mut stored = self.flat.0[self.at].stored;
        let declared = &self.state.model.vars[var];
        if let Some(cut) = self.cut.filter(|cut| self.flat.0[cut.slot].var == var) {
            self.cutting = cut.slot == self.at;
            stored -= if self.cutting { cut.count } else { 0 };
        } else if let Some(cut) = self.cut_of(var).filter(|cut| cut.renumber)
            && matches!(declared.kind, Kind::Int)
        {
            stored = cut.moved(stored, (declared.low.expr != Expr::int(0)).into());
        }
        self.at += 1;
        let span = declared.span(&self.state);
        (!span.is_empty()).then(|| span.nearest(stored))
    }

    fn run(&mut self, id: LoopId) -> Option<()> {
        let model = self.state.model;
        let this = &model.loops[id];
        let stored = self.flat.0[self.at].stored;
        let count = self.take(this.count)?;
        if count > stored {
            return if this.shape.is_branch() { self.write_simplest(id, count) } else { None };
        }
        let start = self.cut_of(this.count).map_or(count, |cut| cut.start.min(count));
        let dropped = start..start + stored - count;
        self.state.enter(id, count);
        let (mut cut_vars, mut open) = (Vec::new(), OpenBrackets::default());
        match this.shape {
            Shape::Text(_) if count > 0 => self.input_text.separate(),
            Shape::List(list) if list.permutation => {
                let items = self.flat.0[self.at..][..stored as usize].iter_mut().zip(0..);
                let mut kept: Vec<_> = items.filter(|(_, turn)| !dropped.contains(turn)).collect();
                kept.sort_by_key(|(slot, _)| slot.stored);
                kept.into_iter()
                    .zip(model.vars[this.count + 1].span(&self.state).low..)
                    .for_each(|((slot, _), rank)| slot.stored = rank);
                cut_vars.push(this.count + 1);
            }
            Shape::Graph(_) => cut_vars.extend([this.count + 1, this.count + 2]),
            _ => {}
        }
        // These are renumbered already.
        cut_vars.into_iter().for_each(|var| self.measured[var] = false);
        for turn in 0..stored {
            if dropped.contains(&turn) {
                self.at = self.flat.after_turn(model, id, self.at);
                continue;
            }
            let index = if turn < start { turn } else { turn - (stored - count) };
            self.state.begin_turn(id, index as usize);
            for step in &this.body {
                match *step {
                    Step::Value(var) => {
                        let mut stored = self.take(var)?;
                        if this.balanced {
                            stored = open.take_stored(
                                &model.vars[var],
                                stored,
                                (count - index) as usize,
                            );
                        }
                        self.state.set(var, stored);
                        self.input_text.value(&self.state, var, stored);
                    }
                    Step::Loop(inner) => self.run(inner)?,
                    Step::EndLine => self.input_text.end_line(),
                }
            }
            self.state.end_turn(id).ok()?;
        }
        Some(())
    }

    /// Writes the simplest lines for a branch that the input did not take before.
    fn write_simplest(&mut self, id: LoopId, count: i128) -> Option<()> {
        let model = self.state.model;
        let simplest = |var: VarId, state: &State| {
            Some(model.vars[var].span(state))
                .filter(|span| !span.is_empty())
                .map(|span| span.nearest(0))
        };
        self.state.enter(id, count);
        if matches!(model.loops[id].shape, Shape::Text(_)) && count > 0 {
            self.input_text.separate();
        }
        for index in 0..usize::try_from(count)
            .ok()
            .filter(|&count| count + self.input_text.0.len() <= 64 * self.flat.0.len())?
        {
            self.state.begin_turn(id, index);
            for step in &model.loops[id].body {
                match *step {
                    Step::Value(var) => {
                        let stored = simplest(var, &self.state)?;
                        self.state.set(var, stored);
                        self.input_text.value(&self.state, var, stored);
                    }
                    Step::Loop(inner) => self
                        .write_simplest(inner, simplest(model.loops[inner].count, &self.state)?)?,
                    Step::EndLine => self.input_text.end_line(),
                }
            }
            self.state.end_turn(id).ok()?;
        }
        Some(())
    }
}

/// Takes the cut's vertices out of every graph whose vertices it counts.
fn contract_graphs(model: &Model, flat: &mut FlatInput, cut: Cut, measured: &[bool]) {
    let size = flat.0[cut.slot].var;
    for (id, this) in model.loops.iter().enumerate() {
        let Shape::Graph(graph) = this.shape else { continue };
        let mut at = cut.slot + 1;
        while measured[this.count + 1] && flat.0.get(at).is_some_and(|slot| slot.var != size) {
            if flat.0[at].var == this.count {
                let removed = contract(model, flat, id, at, graph, cut);
                let edges = model.vars[this.count].high.expr.vars().find(|&var| var != size);
                if let Some(slot) = flat.0[..at].iter_mut().rfind(|slot| Some(slot.var) == edges) {
                    slot.stored -= removed;
                }
            }
            at += 1;
        }
    }
}

/// Merges each vertex of the cut into a neighbour, which keeps a tree a tree. The graph's count
/// is slot `at`. Gives the number of edges that went.
fn contract(
    model: &Model,
    flat: &mut FlatInput,
    id: LoopId,
    at: usize,
    graph: Graph,
    cut: Cut,
) -> i128 {
    let mut edges = Vec::new();
    let mut end = at + 1;
    for _ in 0..flat.0[at].stored {
        let start = end;
        end = flat.after_turn(model, id, start);
        edges.push(flat.0[start..end].to_vec());
    }
    let doomed = |vertex: i128| (0..cut.count).contains(&(vertex - graph.first - cut.start));
    // Survivors come first, so that a part is named after its survivor if it has one.
    let mut vertices: Vec<_> =
        edges.iter().flat_map(|edge| [edge[0].stored, edge[1].stored]).collect();
    vertices.sort_unstable_by_key(|&vertex| (doomed(vertex), vertex));
    vertices.dedup();
    let index = |vertex| {
        vertices.partition_point(|&other| (doomed(other), other) < (doomed(vertex), vertex))
    };
    let mut parts = DisjointSets::new(vertices.len());
    edges.retain(|edge| {
        let (from, to) = (parts.find(index(edge[0].stored)), parts.find(index(edge[1].stored)));
        let touched = doomed(vertices[from]) || doomed(vertices[to]);
        // Merging could close a cycle, so there an edge just goes with its vertex.
        !(touched && ((graph.acyclic && !graph.connected) || parts.join(from, to)))
    });
    let mut seen = HashSet::new();
    edges.retain_mut(|edge| {
        let [from, to] = [0, 1].map(|end| vertices[parts.find(index(edge[end].stored))]);
        let (from, to) = if graph.ordered { (from.min(to), from.max(to)) } else { (from, to) };
        (edge[0].stored, edge[1].stored) =
            (cut.moved(from, graph.first), cut.moved(to, graph.first));
        let pair = if graph.directed { (from, to) } else { (from.min(to), from.max(to)) };
        !doomed(from)
            && (!graph.loopless || from != to)
            && (!graph.simple || (from != to && seen.insert(pair)))
    });
    let removed = flat.0[at].stored - edges.len() as i128;
    flat.0[at].stored -= removed;
    flat.0.splice(at + 1..end, edges.into_iter().flatten());
    removed
}
