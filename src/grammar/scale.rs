//! Draws inputs of one shape at chosen sizes.

use super::draw::{self, Plan, Rng, roles};
use super::flat::FlatInput;
use super::model::{Kind, Step, VarId};
use super::{Fault, Grammar};

/// What the inputs of one series look like.
#[derive(Clone, Copy, Debug, PartialEq, serde::Serialize)]
#[serde(rename_all = "snake_case")]
pub enum InputShape {
    /// Random values, on a random tree.
    Random,
    /// Every value at its maximum, on a path.
    Highest,
    /// Values that rise or fall, on a star.
    Sorted,
}

/// The size of a grammar that can be the largest. The other sizes grow in step with it.
pub struct Scale<'a> {
    grammar: &'a Grammar,
    var: VarId,
    pub name: String,
    pub least: u64,
    pub most: u64,
}

impl<'a> Scale<'a> {
    /// Where nothing has a length, the size is the largest number.
    pub fn of(grammar: &'a Grammar) -> Option<Self> {
        let (model, domains, roles) =
            (&grammar.model, &grammar.facts.domains, roles::of(&grammar.model));
        let is_size = |var: VarId| roles[var].size && (!roles[var].cases || roles[var].lines);
        let varies = |&var: &VarId| {
            domains[var].len() > 1 && (is_size(var) || matches!(model.vars[var].kind, Kind::Int))
        };
        let var = (0..model.vars.len())
            .rev()
            .filter(varies)
            .max_by_key(|&var| (is_size(var) && domains[var].high > 3, domains[var].high))?;
        let name = match model.names.iter().find(|known| known.step == Step::Value(var)) {
            Some(known) => known.name.clone(),
            None => "n".into(),
        };
        let [least, most] =
            [domains[var].low, domains[var].high].map(|end| end.clamp(1, u64::MAX.into()) as u64);
        Some(Self { grammar, var, name, least, most })
    }

    /// An input, and its real size, which the rules may keep below `size`.
    pub fn draw(&self, size: u64, shape: InputShape) -> Result<(u64, Vec<u8>), Fault> {
        let Grammar { model, facts, .. } = self.grammar;
        let plain = draw::draw(
            model,
            facts,
            Plan::at_scale(self.var, size.into(), self.most.into(), shape),
            &mut Rng::new(1, 0),
        )?;
        let reached = FlatInput::read(model, &plain)?
            .0
            .iter()
            .filter(|slot| slot.var == self.var)
            .map(|slot| slot.held)
            .max();
        Ok((reached.unwrap_or(0).max(0) as u64, self.grammar.spelled(plain)))
    }
}
