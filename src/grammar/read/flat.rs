//! A legal input as the flat list of its values.

use crate::model::fault::Fault;
use crate::model::state::State;
use crate::model::{Kind, LoopId, Model, Step, VarId};
use crate::read::{self, Observer};

#[derive(Clone, Copy)]
pub struct Slot {
    pub var: VarId,
    pub stored: i128,
    /// The value nearest to zero that its bounds allow.
    pub simplest: i128,
}

/// Each loop is its count, and then its turns.
#[derive(Clone, Default)]
pub struct FlatInput(pub Vec<Slot>);

impl Observer for FlatInput {
    fn value(&mut self, state: &State, var: VarId, stored: i128) {
        self.0.push(Slot { var, stored, simplest: state.model.vars[var].span(state).nearest(0) });
    }

    fn open_count(&mut self, var: VarId) {
        self.0.push(Slot { var, stored: 0, simplest: 0 });
    }

    fn recount(&mut self, state: &State, var: VarId, stored: i128) {
        if let Some(slot) = self.0.iter_mut().rfind(|slot| slot.var == var) {
            *slot = Slot { var, stored, simplest: state.model.vars[var].span(state).nearest(0) };
        }
    }
}

impl FlatInput {
    pub fn read(model: &Model, input: &[u8]) -> Result<Self, Fault> {
        let mut flat = Self::default();
        read::read(model, input, &mut flat).map(|()| flat)
    }

    /// Where the turn of loop `id` that starts at `at` ends.
    pub fn after_turn(&self, model: &Model, id: LoopId, at: usize) -> usize {
        model.loops[id].body.iter().fold(at, |at, step| self.after(model, *step, at))
    }

    pub fn after(&self, model: &Model, step: Step, at: usize) -> usize {
        match step {
            Step::EndLine => at,
            Step::Value(_) => at + 1,
            Step::Loop(id) => {
                (0..self.0[at].stored).fold(at + 1, |at, _| self.after_turn(model, id, at))
            }
        }
    }

    /// Orders inputs from the simplest: fewer values, then smaller ones, then smaller ones first.
    pub fn weight(&self, model: &Model) -> (usize, u128, Vec<u128>) {
        let written =
            self.0.iter().filter(|slot| !matches!(model.vars[slot.var].kind, Kind::Count { .. }));
        let sizes: Vec<_> = written
            .map(|slot| slot.stored.unsigned_abs() * 2 + u128::from(slot.stored < 0))
            .collect();
        (self.0.len(), sizes.iter().copied().fold(0, u128::saturating_add), sizes)
    }
}
