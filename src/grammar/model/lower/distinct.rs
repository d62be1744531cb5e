//! `require distinct(x, y)`.

use super::Lowerer;
use crate::model::expr::{Expr, Formula, Item};
use crate::model::fault::Fault;
use crate::model::range::Op;
use crate::model::syntax::Syntax;
use crate::model::{Distinct, Kind, LoopId, ROOT, Rule, Series, Shape};

impl Lowerer {
    pub fn require_distinct(&mut self, of: &Syntax) -> Result<(), Fault> {
        let refuse = |why: &str| Err(of.at.fault(format!("`{}` {why}", of.text)));
        if !of.parts().into_iter().all(|key| self.is_itemwise(key)) {
            return refuse("is about all turns: leave out the subscripts");
        }
        let mut keys =
            of.parts().into_iter().map(|key| self.key(key)).collect::<Result<Vec<_>, _>>()?;
        let owner = keys.iter().map(|key| key.needed).max().unwrap_or(ROOT);
        for key in keys.iter_mut() {
            if self.model.encloses(key.needed, owner) {
                continue;
            }
            // Lists that stand side by side pair up item by item.
            let (Expr::Var(_), Shape::List(_)) = (&key.expr, &self.model.loops[key.needed].shape)
            else {
                return refuse("has names of different blocks, which do not pair up");
            };
            let length = |id: LoopId| &self.model.vars[self.model.loops[id].count];
            if self.model.parent(key.needed) != self.model.parent(owner)
                || length(key.needed).low.expr != length(owner).high.expr
                || length(key.needed).high.expr != length(owner).low.expr
            {
                return refuse("has lists of different lengths, which do not pair up");
            }
            let series =
                self.series(Series { value: key.expr.clone(), rows: None, items: key.needed });
            key.expr =
                Expr::Item(Item { series, row: Expr::int(1), column: Expr::Turn(owner) }.into());
        }
        let owner = if self.model.encloses(owner, self.open)
            && self.model.loops[self.open].shape.is_branch()
        {
            self.open
        } else {
            owner
        };
        if !self.model.encloses(self.open, owner) {
            return refuse("is in a block that does not hold its names: move it to theirs");
        }
        let loops = &self.model.loops;
        let within = match self
            .path(owner)
            .iter()
            .copied()
            .rfind(|&id| !loops[id].shape.is_branch())
        {
            None | Some(ROOT) => {
                return refuse(
                    "needs a list, or names in a `repeat`: for single values write `x != y`, and for letters `distinct(s[i])`",
                );
            }
            Some(row) if matches!(loops[self.model.parent(row)].shape, Shape::Grid) => {
                self.model.parent(row)
            }
            Some(id) => id,
        };
        let keys = keys
            .into_iter()
            .map(|key| self.with_turns(&key.expr, owner, of))
            .collect::<Result<Vec<_>, _>>()?;
        keys.iter().try_for_each(|key| self.check_known(owner, key, of))?;
        self.add_distinct(keys, owner, within, of, false);
        Ok(())
    }

    pub fn add_distinct(
        &mut self,
        keys: Vec<Expr>,
        owner: LoopId,
        within: LoopId,
        of: &Syntax,
        implied: bool,
    ) {
        let (model, count) = (&self.model, self.model.loops[within].count);
        let choices = |key: &Expr| {
            let &Expr::Var(var) = key else { return None };
            let is_steady = model.bounds_read(var).iter().all(|&read| read < count);
            let var = &model.vars[var];
            let gap = var.high.expr.clone().with(Op::Sub, var.low.expr.clone());
            (is_steady && !matches!(var.kind, Kind::Real { .. }))
                .then(|| gap.plus(1).with(Op::Max, Expr::int(0)))
        };
        let turns = match &model.loops[within].shape {
            _ if owner == within => Some(Expr::Var(count)),
            Shape::Grid => Some(
                Expr::Var(count)
                    .with(Op::Mul, model.vars[model.loops[owner].count].low.expr.clone()),
            ),
            _ => None,
        };
        let max_values =
            keys.iter().try_fold(Expr::int(1), |all, key| Some(all.with(Op::Mul, choices(key)?)));
        if let Some((turns, max_values)) = turns.zip(max_values) {
            self.add_hint(self.model.parent(within), of, turns.with(Op::AtMost, max_values), 0);
        }
        let expr = keys.iter().cloned().fold(Expr::int(1), |all, key| all.with(Op::And, key));
        let rule = Rule { formula: Formula { expr, syntax: of.clone() }, implied, from: 0 };
        self.model.distinct.push(Distinct { keys, owner, within, rule });
    }
}
