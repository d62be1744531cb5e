//! The values met so far on a walk through an input.

use crate::model::expr::Values;
use crate::model::history::History;
use crate::model::names::Names;
use crate::model::range::{Number, Range};
use crate::model::{LoopId, Model, Rule, SeriesId, Shape, TotalId, VarId};

pub struct State<'a> {
    pub model: &'a Model,
    pub vars: Vec<Range>,
    pub totals: Vec<Range>,
    pub history: History,
    /// One for each of the model's `name_lists`.
    pub names: Vec<Names>,
    /// Where in the input the last value starts, or for the observer of a turn, where that ends.
    pub position: usize,
}

impl Values for State<'_> {
    fn var(&self, var: VarId) -> Range {
        self.vars[var]
    }

    fn total(&self, total: TotalId) -> Range {
        self.totals[total]
    }

    fn turn(&self, id: LoopId) -> Range {
        Range::int(self.history.turns[id])
    }

    fn item(&self, series: SeriesId, row: i128, column: i128) -> Option<Range> {
        match self.history.item(series, row, column) {
            Some((value, _)) => Some(Range::of(value)),
            None => self
                .history
                .is_present(self.model, series, row, column)
                .then(|| self.model.series[series].value.range(self)),
        }
    }

    fn history(&self) -> &History {
        &self.history
    }
}

impl<'a> State<'a> {
    pub fn new(model: &'a Model) -> Self {
        let totals = model.totals.iter().map(|total| total.fold.start()).collect();
        Self {
            model,
            vars: vec![Range::ANY; model.vars.len()],
            totals,
            history: History::new(model),
            names: vec![Names::default(); model.name_lists.len()],
            position: 0,
        }
    }

    pub fn set(&mut self, var: VarId, stored: i128) {
        self.vars[var] = Range::of(self.model.vars[var].number(stored));
    }

    pub fn enter(&mut self, id: LoopId, count: i128) {
        self.set(self.model.loops[id].count, count);
        self.history.enter(self.model, id);
        if let Some(list) = self.name_list(id) {
            self.names[list].start(self.history.turns[self.model.parent(id)]);
        }
        for (value, total) in self.totals.iter_mut().zip(&self.model.totals) {
            if total.loops[0] == id {
                *value = total.fold.start();
            }
        }
    }

    fn name_list(&self, id: LoopId) -> Option<usize> {
        self.model.name_lists.iter().position(|&text| text == id)
    }

    pub fn begin_turn(&mut self, id: LoopId, index: usize) {
        self.history.begin_turn(self.model, id, index);
    }

    /// Ends one turn of a loop. `Err` is a rule that the turn broke.
    pub fn end_turn(&mut self, id: LoopId) -> Result<(), &'a Rule> {
        if let Some(list) = self.name_list(id) {
            let letter = self.vars[self.model.loops[id].count + 1].low.floor();
            self.names[list].add_letter(letter as u8);
        }
        for (index, total) in self.model.totals.iter().enumerate() {
            if total.loops.last() == Some(&id) {
                self.totals[index] = total.fold.add(self.totals[index], total.term.range(self));
            }
        }
        for (index, series) in self.model.series.iter().enumerate() {
            if series.items == id {
                self.history.keep(index, (series.value.range(self).low, self.position));
            }
        }
        let broken = |rule: &&Rule| !rule.implied && !rule.formula.expr.range(self).is_true();
        self.model.loops[id].rules.iter().find(broken).map_or(Ok(()), Err)?;
        for (index, distinct) in self.model.distinct.iter().enumerate() {
            if distinct.owner == id {
                let keys = distinct.keys.iter().map(|key| key_of(key.range(self).low)).collect();
                if !self.history.keys[index].insert(keys) {
                    return Err(&distinct.rule);
                }
            }
        }
        Ok(())
    }
}

/// Equal for equal values of one expression.
pub fn key_of(number: Number) -> i128 {
    match number {
        Number::Real(real) if real.fract() != 0.0 => i128::MIN + i128::from(real.to_bits()),
        whole => whole.floor(),
    }
}

/// An input that is being written.
#[derive(Default)]
pub struct InputText(pub Vec<u8>);

impl InputText {
    pub fn value(&mut self, state: &State, var: VarId, stored: i128) {
        let var = &state.model.vars[var];
        if !matches!(state.model.loops[var.owner].shape, Shape::Text(_)) {
            self.separate();
        }
        match var.name_list {
            Some(list) => self.0.extend(state.names[list].word(stored)),
            None => var.write(stored, &mut self.0),
        }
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
