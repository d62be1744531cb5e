//! What each move of a position is worth, and which is best.

use std::cmp::Reverse;
use std::sync::PoisonError;

use crate::search::Budget;
use crate::{Fault, Outcome, Position, Solver, Turn, Value, WithinLimit};

/// A turn, with the outcome of each of its moves.
#[derive(Clone, Debug)]
pub struct Advice {
    pub turn: Turn,
    pub value: Value,
    /// For each move, the value for the opponent.
    pub values: Vec<Value>,
    /// The quickest win, or the draw with most traps, or the longest defence.
    pub best: Option<usize>,
}

impl Advice {
    /// The names of the moves after which their player gets `outcome`.
    pub fn moves_for(&self, outcome: Outcome) -> Vec<String> {
        let moves = self.turn.moves.iter().zip(&self.values);
        let giving = moves.filter(|(_, theirs)| theirs.outcome() == Some(outcome.opposite()));
        giving.map(|(it, _)| it.name.clone()).collect()
    }
}

impl Solver {
    /// Solves all that can follow, so the same rules always give the same advice.
    pub fn advise(&mut self, position: &Position) -> Result<Advice, Fault> {
        let turn = self.turn(position)?;
        self.make_room_for(&turn.position);
        let after = turn.moves.iter().map(|it| &it.to);
        self.complete(&mut self.budget(), after.chain([&turn.position]))?;
        self.weigh(turn)
    }

    /// As [`Self::advise`], but in a large game it finds only outcomes.
    pub fn advise_quickly(&mut self, position: &Position) -> Result<Advice, Fault> {
        let limit = self.limit;
        self.limit.positions /= 8;
        let advice = self.advise(position).within_limit();
        self.limit = limit;
        advice?.or_else(|_| {
            self.make_room();
            self.advise_by_outcomes(&mut self.budget(), position)
        })
    }

    /// The value, with all that a complete search adds to the outcome.
    pub fn value(&mut self, position: &Position) -> Result<Value, Fault> {
        self.make_room_for(position);
        self.complete(&mut self.budget(), [position].into_iter())?;
        Ok(self.known(position))
    }

    /// Searches no further than it must.
    pub fn outcome(&mut self, position: &Position) -> Result<Outcome, Fault> {
        self.make_room_for(position);
        self.outcome_within(&mut self.budget(), position)
    }

    fn make_room_for(&self, position: &Position) {
        if !self.known(position).is_complete() {
            self.make_room();
        }
    }

    pub(crate) fn make_room(&self) {
        self.table.lock().unwrap_or_else(PoisonError::into_inner).make_room(self.limit.bytes);
    }

    pub(crate) fn outcome_within(
        &mut self,
        budget: &mut Budget,
        position: &Position,
    ) -> Result<Outcome, Fault> {
        let is_found = match position.parts() {
            [whole] => self.search(budget, |search| {
                let root = search.table.id(whole);
                search.find_outcome(root)
            })?,
            _ => false,
        };
        if !is_found {
            self.complete(budget, [position].into_iter())?;
        }
        self.known_outcome(position)
    }

    pub(crate) fn advise_by_outcomes(
        &mut self,
        budget: &mut Budget,
        position: &Position,
    ) -> Result<Advice, Fault> {
        let turn = self.turn(position)?;
        for position in turn.moves.iter().map(|it| &it.to).chain([&turn.position]) {
            self.outcome_within(budget, position)?;
        }
        self.weigh(turn)
    }

    fn complete<'p>(
        &mut self,
        budget: &mut Budget,
        positions: impl Iterator<Item = &'p Position>,
    ) -> Result<(), Fault> {
        self.search(budget, |search| {
            for part in positions.flat_map(Position::parts) {
                let id = search.table.id(part);
                search.want(id);
            }
            search.complete()
        })
    }

    /// Of a position whose parts have all been solved.
    fn known_outcome(&self, position: &Position) -> Result<Outcome, Fault> {
        self.known(position).outcome().ok_or_else(|| {
            let has_none = |part: &&String| self.known(&part.as_str().into()).grundy().is_none();
            let part = position.parts().iter().find(has_none).cloned().unwrap_or_default();
            Fault::BadSum { position: position.to_string(), part }
        })
    }

    fn weigh(&mut self, turn: Turn) -> Result<Advice, Fault> {
        let outcome = self.known_outcome(&turn.position)?;
        let values: Vec<Value> = turn.moves.iter().map(|it| self.known(&it.to)).collect();
        let ours = values.iter().filter_map(|theirs| Some(theirs.outcome()?.opposite()));
        // The table may be from an earlier run of the rules, and a sum may not match its moves.
        if ours.max().unwrap_or(turn.result) != outcome {
            return Err(Fault::TwoAnswers { position: turn.position.to_string() });
        }
        let mut ranked = Vec::new();
        for (at, (one, theirs)) in turn.moves.iter().zip(&values).enumerate() {
            if theirs.outcome() != Some(outcome.opposite()) {
                continue;
            }
            let length = theirs.length().or(theirs.extremes().map(|(_, longest)| longest));
            let merit = match outcome {
                Outcome::Win => u32::MAX - length.unwrap_or(u32::MAX),
                Outcome::Loss => length.unwrap_or(u32::MAX),
                Outcome::Draw => self.traps(&one.to)?,
            };
            // Among equals it varies, so that a bot meets many replies, and yet it repeats.
            let lot = blake3::hash(format!("{}\n{}", turn.position, one.name).as_bytes());
            ranked.push((Reverse(merit), *lot.as_bytes(), at));
        }
        let best = ranked.into_iter().min().map(|(_, _, at)| at);
        Ok(Advice { value: self.known(&turn.position), turn, values, best })
    }

    /// How many in a thousand of the moves from `position` lose.
    fn traps(&mut self, position: &Position) -> Result<u32, Fault> {
        let moves = self.turn(position)?.moves;
        let losing = moves.iter().filter(|it| self.known(&it.to).outcome() == Some(Outcome::Win));
        Ok((losing.count() * 1000 / moves.len().max(1)) as u32)
    }
}
