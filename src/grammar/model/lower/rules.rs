//! Gives each `require` to the loop in which it can be checked.

use super::Lowerer;
use crate::model::expr::{Expr, Formula};
use crate::model::fault::Fault;
use crate::model::range::Op;
use crate::model::syntax::{Form, Syntax};
use crate::model::{LoopId, Rule, VarId};

impl Lowerer {
    /// Each side of an `and` is a rule of its own, as they may be about different loops.
    pub fn require(&mut self, condition: &Syntax) -> Result<(), Fault> {
        match &condition.form {
            Form::Brackets(inner) => return self.require(inner),
            Form::Binary(Op::And, a, b) => return self.require(a).and_then(|()| self.require(b)),
            Form::Call(name, _) if name == "distinct" => return self.require_distinct(condition),
            _ => {}
        }
        if self.is_itemwise(condition) {
            let totals = self.model.totals.len();
            match self.require_of_each(condition) {
                Err(_) if condition.has_subscripts() => self.model.totals.truncate(totals),
                added => return added,
            }
        }
        self.require_of_items(condition)
    }

    /// A rule in which a list's name stands for each of its items.
    fn require_of_each(&mut self, condition: &Syntax) -> Result<(), Fault> {
        let resolved = self.condition(condition, true)?;
        let expr = self.with_turns(&resolved.expr, resolved.owner, condition)?;
        self.add_rule(resolved.owner, Formula { expr, syntax: condition.clone() }, 0)
    }

    pub fn add_rule(&mut self, owner: LoopId, formula: Formula, from: VarId) -> Result<(), Fault> {
        self.check_known(owner, &formula.expr, &formula.syntax)?;
        self.model.loops[owner].rules.push(Rule { formula, implied: false, from });
        Ok(())
    }

    /// At the end of a turn of `owner`, all that `expr` names must have been read.
    pub fn check_known(&self, owner: LoopId, expr: &Expr, of: &Syntax) -> Result<(), Fault> {
        if self.model.reads(expr).into_iter().all(|var| var < self.model.loops[owner].end) {
            return Ok(());
        }
        Err(of.at.fault(format!("`{}` names something that comes later in the input: give the earlier name a subscript, as in `a[i]`", of.text)))
    }
}
