//! Lists whose items are chosen together: distinct, sorted or complete ones, parents, depths and brackets.

use std::collections::HashSet;

use super::graph::TreeShape;
use super::pattern::ValueStyle;
use super::{DrawFailure, Drawer, Turn};
use crate::model::range::Span;
use crate::model::shapes::OpenBrackets;
use crate::model::solver::Conflict;
use crate::model::{Kind, List, LoopId, Step, VarId};

/// How often an item may repeat an earlier one before the list is given up.
const REPEATS: u32 = 200;

impl Drawer<'_> {
    pub(super) fn ordered_list(
        &mut self,
        id: LoopId,
        list: List,
        first: Turn,
    ) -> Result<(), DrawFailure> {
        let item = self.model.loops[id].count + 1;
        if matches!(
            self.model.vars[item].kind,
            Kind::Count { .. } | Kind::Choice { words: true, .. }
        ) {
            return self.words(id, list, first);
        }
        let mut values = Vec::new();
        if list.distinct && first.count > 0 {
            let span = self.solver.span(item);
            if span.len() < first.count.into() {
                self.solver.conflict = Conflict::Var(item);
                return Err(DrawFailure::DeadEnd);
            }
            let (shaping, rng) = (self.shaping.as_ref(), &mut self.rng);
            values = shaping
                .and_then(|shaping| shaping.distinct(item, span, first.count, rng))
                .unwrap_or_else(|| self.patterns[item].distinct(span, first.count as usize, rng));
        }
        values.resize(first.count as usize, 0);
        let is_constrained = self.roles[item].is_constrained;
        let mut taken = HashSet::new();
        for (index, value) in (0..).zip(&mut values) {
            let turn = self.begin_turn(id, Turn { index, ..first })?;
            if !list.distinct {
                *value = self.pick(item, turn)?;
            } else if is_constrained {
                *value = self.unused(item, *value, &mut taken, turn)?;
            }
            self.solver.state.set(item, *value);
            self.end_turn(id)?;
        }
        if list.sorted {
            values.sort_unstable();
        }
        values.into_iter().for_each(|value| self.input_text.value(&self.solver.state, item, value));
        Ok(())
    }

    /// Each value once, and others by the pattern, in any order.
    pub(super) fn complete_list(
        &mut self,
        id: LoopId,
        list: List,
        first: Turn,
    ) -> Result<(), DrawFailure> {
        let item = self.model.loops[id].count + 1;
        let span = self.solver.span(item);
        if span.len() > first.count.into() || (span.is_empty() && first.count > 0) {
            self.solver.conflict = Conflict::Var(item);
            return Err(DrawFailure::DeadEnd);
        }
        let mut values: Vec<_> = (span.low..=span.high).collect();
        for index in values.len() as u64..first.count {
            values.push(self.patterns[item].value(span, index, first.count, &mut self.rng));
        }
        let var = &self.model.vars[item];
        match &var.kind {
            Kind::Choice { options, words: true } if list.sorted => {
                values.sort_by_key(|&stored| &options[stored as usize].text)
            }
            _ if list.sorted => values.sort_unstable(),
            _ => self.rng.shuffle(&mut values),
        }
        self.write_items(id, first, &values)
    }

    pub(super) fn parents(
        &mut self,
        id: LoopId,
        tree_shape: TreeShape,
        first: Turn,
    ) -> Result<(), DrawFailure> {
        let root = self.model.vars[self.model.loops[id].count + 1]
            .low
            .expr
            .range(&self.solver.state)
            .low
            .floor();
        let parent =
            |child| root + i128::from(tree_shape.parent(child, first.count + 1, &mut self.rng));
        let values: Vec<_> = (1..=first.count).map(parent).collect();
        self.write_items(id, first, &values)
    }

    /// Those of a binary tree's nodes, from left to right.
    pub(super) fn depths(
        &mut self,
        id: LoopId,
        tree_shape: TreeShape,
        first: Turn,
    ) -> Result<(), DrawFailure> {
        let mut depths = vec![0; first.count as usize];
        // A lopsided tree leans left, right, or both ways.
        let lean = self.rng.below(3);
        let mut open = vec![(0, first.count, 0)];
        while let Some((start, nodes, depth)) = open.pop() {
            if nodes == 0 {
                continue;
            }
            let is_mirrored =
                tree_shape != TreeShape::Binary && (lean == 0 || lean == 1 && self.rng.one_in(2));
            let left = tree_shape.left_nodes(nodes, first.count, &mut self.rng);
            let left = if is_mirrored { nodes - 1 - left } else { left };
            depths[(start + left) as usize] = depth;
            open.extend([
                (start, left, depth + 1),
                (start + left + 1, nodes - 1 - left, depth + 1),
            ]);
        }
        self.write_items(id, first, &depths)
    }

    fn write_items(&mut self, id: LoopId, first: Turn, values: &[i128]) -> Result<(), DrawFailure> {
        for (index, &value) in (0..).zip(values) {
            self.begin_turn(id, Turn { index, ..first })?;
            self.write(self.model.loops[id].count + 1, value);
            self.end_turn(id)?;
        }
        Ok(())
    }

    /// Letters as the pattern has them, wherever the brackets can still match.
    pub(super) fn brackets(&mut self, id: LoopId, first: Turn) -> Result<(), DrawFailure> {
        let (letter, mut open) = (self.model.loops[id].count + 1, OpenBrackets::default());
        for index in 0..first.count {
            let turn = self.begin_turn(id, Turn { index, ..first })?;
            let wanted = self.pick(letter, turn)?;
            self.write(
                letter,
                open.take_stored(&self.model.vars[letter], wanted, (first.count - index) as usize),
            );
            self.end_turn(id)?;
        }
        if first.count % 2 == 1 { Err(DrawFailure::DeadEnd) } else { Ok(()) }
    }

    fn unused(
        &mut self,
        item: VarId,
        mut value: i128,
        taken: &mut HashSet<i128>,
        turn: Turn,
    ) -> Result<i128, DrawFailure> {
        for _ in 0..REPEATS {
            self.solver.span(item);
            if self.solver.allows(item, Span::of(value)) && taken.insert(value) {
                return Ok(value);
            }
            self.patterns[item] = super::Pattern::UNIFORM;
            let style = std::mem::replace(&mut self.plan.style, ValueStyle::Uniform);
            let picked = self.pick(item, turn);
            self.plan.style = style;
            value = picked?;
        }
        Err(DrawFailure::DeadEnd)
    }

    fn words(&mut self, id: LoopId, list: List, first: Turn) -> Result<(), DrawFailure> {
        let step: Step = self.model.loops[id].body[0];
        let (mut words, mut taken) = (Vec::new(), HashSet::new());
        let plan = self.plan;
        for index in 0..first.count {
            let turn = self.begin_turn(id, Turn { index, ..first })?;
            let totals = self.solver.state.totals.clone();
            for repeats in 0.. {
                let input_text = std::mem::take(&mut self.input_text);
                let drawn = self.step(step, turn);
                let word = std::mem::replace(&mut self.input_text, input_text).0;
                drawn?;
                if !list.distinct || taken.insert(word.clone()) {
                    words.push(word);
                    break;
                }
                if repeats == REPEATS {
                    self.solver.conflict = Conflict::Var(self.model.loops[id].count);
                    return Err(DrawFailure::DeadEnd);
                }
                self.solver.state.totals.clone_from(&totals);
                self.plan = super::Plan {
                    style: ValueStyle::Uniform,
                    ..plan.after(repeats, &mut self.rng)
                };
                self.vary(id, ValueStyle::Uniform);
            }
            self.end_turn(id)?;
        }
        self.plan = plan;
        if list.sorted {
            words.sort_unstable();
        }
        for word in words {
            self.input_text.separate();
            self.input_text.0.extend(word);
        }
        Ok(())
    }
}
