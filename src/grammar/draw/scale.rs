//! Draws inputs of one shape at chosen sizes.

use crate::draw::{self, Plan, Rng, roles};
use crate::model::expr::Expr;
use crate::model::fault::Fault;
use crate::model::range::Op;
use crate::model::{Kind, Rule, Step, VarId};
use crate::read::InputFormat;
use crate::read::flat::FlatInput;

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
    format: &'a InputFormat,
    var: VarId,
    pub name: String,
    pub least: u64,
    pub most: u64,
    /// How many cases of the largest size one input may have.
    pub cases: u64,
}

impl<'a> Scale<'a> {
    /// Where nothing has a length, the size is the largest number.
    pub(crate) fn of(format: &'a InputFormat) -> Option<Self> {
        let (model, domains, roles) =
            (&format.model, &format.facts.domains, roles::of(&format.model));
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
        let around =
            model.loops[model.vars[var].owner].path.iter().map(|&id| model.loops[id].count);
        let is_of_cases = |count: &VarId| {
            roles[*count].cases
                || model.vars[*count]
                    .high
                    .expr
                    .vars()
                    .any(|read| roles[read].cases && !roles[read].lines)
        };
        let cases = around
            .filter(is_of_cases)
            .fold(1, |all: i128, count| all.saturating_mul(domains[count].high));
        let limited = |rule: &Rule| match &rule.formula.expr {
            Expr::Binary(Op::AtMost | Op::Less, total, limit)
                if matches!(**total, Expr::Total(_)) && model.reads(total).contains(&var) =>
            {
                Some(if let Expr::Const(limit) = **limit {
                    limit.high.floor() / i128::from(most)
                } else {
                    1
                })
            }
            _ => None,
        };
        let cases = model
            .loops
            .iter()
            .flat_map(|one| &one.rules)
            .filter_map(limited)
            .fold(cases, i128::min)
            .clamp(1, u64::MAX.into()) as u64;
        Some(Self { format, var, name, least, most, cases })
    }

    /// An input, and its real size, which the rules may keep below `size`.
    pub fn draw(&self, size: u64, shape: InputShape) -> Result<(u64, Vec<u8>), Fault> {
        let plain = draw::draw(
            self.format,
            Plan::at_scale(self.var, size.into(), self.most.into(), shape),
            &mut Rng::new(1, 0),
        )?;
        let reached = FlatInput::read(&self.format.model, &plain)?
            .0
            .iter()
            .filter(|slot| slot.var == self.var)
            .map(|slot| slot.stored)
            .max();
        Ok((reached.unwrap_or(0).max(0) as u64, self.format.encode(plain)))
    }
}
