//! What rules with subscripts say of the value that is being chosen.

use super::Solver;
use super::totals::OtherTurns;
use crate::model::expr::{Expr, Values};
use crate::model::range::{Number, Op, Range, Span};
use crate::model::{LoopId, Rule, SeriesId, Shape, VarId};

impl<'a> Solver<'a> {
    pub(super) fn is_running(&self, id: LoopId) -> bool {
        let this = &self.state.model.loops[id];
        !self.knows_only_domains && this.count < self.at && self.at < this.end
    }

    pub(super) fn any_turn(&self, id: LoopId) -> Range {
        let count = self.var(self.state.model.loops[id].count);
        Range { low: Number::Int(1), high: count.high.max(Number::Int(1)) }
    }

    /// What an item is, or may come to be. `None` unless it is sure to be in the input.
    pub(super) fn expected_item(&self, id: SeriesId, row: i128, column: i128) -> Option<Range> {
        let (model, history) = (self.state.model, &self.state.history);
        let series = &model.series[id];
        if self.is_running(series.items) && history.is_present(model, id, row, column) {
            return Some(series.value.range(self));
        }
        if let Some((value, _)) = history.item(id, row, column) {
            return Some(Range::of(value));
        }
        let has = |id: LoopId, turn| {
            1 <= turn && Number::Int(turn) <= self.var(model.loops[id].count).low
        };
        // Only in a grid does the length of one row tell that of another.
        let has_row = series.rows.is_none_or(|rows| {
            has(rows, row)
                && (matches!(model.loops[rows].shape, Shape::Grid)
                    || self.turn(rows) == Range::int(row))
        });
        let outermost = series.outermost();
        let others = OtherTurns { solver: self, first: model.loops[outermost].count + 1 };
        (has_row && has(series.items, column) && self.will_run(model.parent(outermost)))
            .then(|| series.value.range(&others))
    }

    /// Checks a row or a string that has just ended against the others, as no single value settles that.
    pub fn check_rows(&mut self, id: LoopId) -> Result<(), &'a Rule> {
        let model = self.state.model;
        if !model
            .series
            .iter()
            .any(|series| series.items == id && matches!(series.value, Expr::Total(_)))
        {
            return Ok(());
        }
        let rules = model.loops[id].rules.iter().zip(&self.facts.last_ruled[id]);
        let mut settled = rules
            .filter(|(rule, last)| rule.implied && **last < model.loops[id].end)
            .map(|(rule, _)| rule);
        let is_partial = |leaf: &&Expr| matches!(leaf, Expr::Total(total) if model.encloses(model.totals[*total].loops[0], id));
        settled
            .find(|rule| {
                rule.formula.expr.range(&self.state).is_false()
                    && !rule.formula.expr.leaves().iter().any(is_partial)
            })
            .map_or(Ok(()), Err)
    }

    /// `span` without the ends that the rules plainly rule out. It takes one pass, and no search.
    pub fn narrowed(&mut self, var: VarId, span: Span) -> Span {
        if span.is_empty() || !self.allows(var, span) {
            return Span::EMPTY;
        }
        let (model, mut range) = (self.state.model, Range::ANY);
        for (id, one) in model.loops.iter().enumerate() {
            for (rule, &last) in one.rules.iter().zip(&self.facts.last_ruled[id]) {
                if self.constrains(rule, last, var) && self.will_run(id) {
                    range = range.within(self.needs(&rule.formula.expr, var));
                }
            }
        }
        span.within(model.vars[var].span_of(range))
    }

    /// Where `var` must be for a condition to hold.
    fn needs(&self, condition: &Expr, var: VarId) -> Range {
        match condition {
            Expr::When(guard, body) if guard.range(self).is_true() => self.needs(body, var),
            Expr::Each(each) => {
                each.turns(self).fold(Range::ANY, |all, ()| all.within(self.needs(&each.body, var)))
            }
            Expr::Binary(Op::And, a, b) => self.needs(a, var).within(self.needs(b, var)),
            Expr::Binary(Op::Or, a, b) if a.range(self).is_false() => self.needs(b, var),
            Expr::Binary(Op::Or, a, b) if b.range(self).is_false() => self.needs(a, var),
            Expr::Binary(Op::Equal, a, b) => {
                self.solve(a, b.range(self), var).within(self.solve(b, a.range(self), var))
            }
            Expr::Binary(Op::Less | Op::AtMost, small, large)
            | Expr::Binary(Op::Greater | Op::AtLeast, large, small) => {
                let below = Range { high: large.range(self).high, ..Range::ANY };
                let above = Range { low: small.range(self).low, ..Range::ANY };
                self.solve(small, below, var).within(self.solve(large, above, var))
            }
            _ => Range::ANY,
        }
    }

    /// Where `var` must be for `expr` to be in `wanted`.
    fn solve(&self, expr: &Expr, wanted: Range, var: VarId) -> Range {
        let (model, history) = (self.state.model, &self.state.history);
        match expr {
            Expr::Var(own) if *own == var => wanted,
            Expr::Item(item)
                if model.series[item.series].value == Expr::Var(var)
                    && item.position(self).is_some_and(|(row, column)| {
                        history.is_present(model, item.series, row, column)
                    }) =>
            {
                wanted
            }
            Expr::Binary(Op::Add, a, b) => self
                .solve(a, wanted.apply(Op::Sub, b.range(self)), var)
                .within(self.solve(b, wanted.apply(Op::Sub, a.range(self)), var)),
            Expr::Binary(Op::Sub, a, b) => self
                .solve(a, wanted.apply(Op::Add, b.range(self)), var)
                .within(self.solve(b, a.range(self).apply(Op::Sub, wanted), var)),
            Expr::Abs(inner) => {
                let most = Range::of(wanted.high);
                self.solve(inner, Range::int(0).apply(Op::Sub, most).hull(most), var)
            }
            _ => Range::ANY,
        }
    }
}
