//! The values met so far on a walk through an input.

use super::expr::Values;
use super::model::{LoopId, Model, Rule, Shape, TotalId, VarId};
use super::range::Range;

pub struct State<'a> {
    pub model: &'a Model,
    pub vars: Vec<Range>,
    pub totals: Vec<Range>,
}

impl Values for State<'_> {
    fn var(&self, var: VarId) -> Range {
        self.vars[var]
    }

    fn total(&self, total: TotalId) -> Range {
        self.totals[total]
    }
}

impl<'a> State<'a> {
    pub fn new(model: &'a Model) -> Self {
        let totals = model.totals.iter().map(|total| total.fold.start()).collect();
        Self { model, vars: vec![Range::ANY; model.vars.len()], totals }
    }

    pub fn set(&mut self, var: VarId, held: i128) {
        self.vars[var] = Range::of(self.model.vars[var].number(held));
    }

    pub fn enter(&mut self, id: LoopId, count: i128) {
        self.set(self.model.loops[id].count, count);
        for (value, total) in self.totals.iter_mut().zip(&self.model.totals) {
            if total.loops[0] == id {
                *value = total.fold.start();
            }
        }
    }

    /// Ends one turn of a loop. `Err` is a rule that the turn broke.
    pub fn end_turn(&mut self, id: LoopId) -> Result<(), &'a Rule> {
        for (index, total) in self.model.totals.iter().enumerate() {
            if total.loops.last() == Some(&id) {
                self.totals[index] = total.fold.add(self.totals[index], total.term.range(self));
            }
        }
        let broken = |rule: &&Rule| !rule.implied && !rule.formula.expr.range(self).is_true();
        self.model.loops[id].rules.iter().find(broken).map_or(Ok(()), Err)
    }
}

/// An input that is being written.
#[derive(Default)]
pub struct InputText(pub Vec<u8>);

impl InputText {
    pub fn value(&mut self, model: &Model, var: VarId, held: i128) {
        let var = &model.vars[var];
        if !matches!(model.loops[var.owner].shape, Shape::Text(_)) {
            self.separate();
        }
        var.write(held, &mut self.0);
    }

    pub fn separate(&mut self) {
        if self.0.last().is_some_and(|&last| last != b'\n') {
            self.0.push(b' ');
        }
    }

    pub fn end_line(&mut self) {
        self.0.push(b'\n');
    }
}
