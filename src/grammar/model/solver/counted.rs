//! Remembers what is allowed along a row whose values only `count` rules look at.
//!
//! While the counts stay as they are, fewer turns left can only rule more out. So what is ruled out
//! stays so, and what would be allowed in the row's last turn is allowed in all before it.

use super::Solver;
use crate::model::expr::Expr;
use crate::model::range::{Op, Range, Span};
use crate::model::{Fold, Model, Shape, VarId};

/// Remembering costs a second trial, which pays only where the counts have stopped changing.
const STEADY_TURNS: u32 = 4;

#[derive(Default)]
pub struct AllowedCache {
    var: VarId,
    totals: Vec<Range>,
    steady_turns: u32,
    answers: Vec<(Span, bool)>,
}

/// Whether `var` is the item of a list or a string, and all totals over that are counts of a constant.
pub fn is_only_counted(model: &Model, var: VarId) -> bool {
    let owner = model.vars[var].owner;
    let is_count = |term: &Expr| matches!(term, Expr::Binary(Op::Equal, a, b) if **a == Expr::Var(var) && matches!(**b, Expr::Const(_)));
    let mut totals = model.totals.iter().filter(|total| total.loops.contains(&owner));
    matches!(model.loops[owner].shape, Shape::Text(_) | Shape::List(_))
        && model.loops[owner].end == var + 1
        && model.series.is_empty()
        && model.loops[owner].rules.is_empty()
        && !model.vars[var].depends_on_turn()
        && totals.all(|total| total.fold == Fold::Sum && is_count(&total.term))
}

impl Solver<'_> {
    /// Notes that `var` is about to be chosen.
    pub(super) fn begin_choice(&mut self, var: VarId) {
        let known = &mut self.allowed_cache;
        let is_later_turn = self.facts.only_counted[var]
            && self.state.history.turns[self.state.model.vars[var].owner] > 1;
        if is_later_turn && known.var == var && known.totals == self.state.totals {
            known.steady_turns += 1;
        } else {
            (known.var, known.steady_turns) = (var, 0);
            known.answers.clear();
            if is_later_turn {
                known.totals.clone_from(&self.state.totals);
            }
        }
    }

    /// Whether the input may still be legal with `var` somewhere in `span`.
    pub fn allows(&mut self, var: VarId, span: Span) -> bool {
        self.work += self.facts.weight;
        if self.allowed_cache.steady_turns < STEADY_TURNS
            || self.allowed_cache.var != var
            || self.assumes_even_shares
            || self.floor.is_some()
        {
            return self.try_span(var, span);
        }
        if let Some(&(_, answer)) =
            self.allowed_cache.answers.iter().find(|(known, _)| *known == span)
        {
            return answer;
        }
        let (answer, owner) = (self.try_span(var, span), self.state.model.vars[var].owner);
        // Among many different values, few questions come up twice.
        if self.allowed_cache.answers.len() < 64 {
            let left = std::mem::replace(&mut self.turns_left[owner], Range::int(0));
            if !answer || self.try_span(var, span) {
                self.allowed_cache.answers.push((span, answer));
            }
            self.turns_left[owner] = left;
        }
        answer
    }
}
