//! What a total may come to, part of the way through its loops.

use super::Solver;
use crate::model::expr::Values;
use crate::model::history::History;
use crate::model::range::{Number, Op, Range};
use crate::model::{Fold, LoopId, SeriesId, TotalId, VarId};

impl Values for Solver<'_> {
    fn var(&self, var: VarId) -> Range {
        self.state.vars[var]
    }

    fn turn(&self, id: LoopId) -> Range {
        if self.is_running(id) { self.state.turn(id) } else { self.any_turn(id) }
    }

    fn item(&self, series: SeriesId, row: i128, column: i128) -> Option<Range> {
        self.expected_item(series, row, column)
    }

    fn history(&self) -> &History {
        &self.state.history
    }

    /// What has been added so far, what this turn will add, and what the other turns may.
    fn total(&self, id: TotalId) -> Range {
        let model = self.state.model;
        let total = &model.totals[id];
        let outermost = &model.loops[total.loops[0]];
        if !self.knows_only_domains && self.at >= outermost.end {
            return self.state.totals[id];
        }
        if total.fold == Fold::WordHash {
            return Range::ANY;
        }
        let others = OtherTurns { solver: self, first: outermost.count + 1 };
        let (mut near, mut far, mut per_turn) = (Range::int(1), Range::int(0), Range::int(1));
        for &around in total.loops.iter().rev() {
            let (count, end) = (model.loops[around].count, model.loops[around].end);
            if count >= self.at || (self.knows_only_domains && self.at >= end) {
                near = near.apply(Op::Mul, self.var(count));
            } else if self.at < end {
                far = far.apply(Op::Add, self.turns_left[around].apply(Op::Mul, per_turn));
            } else {
                near = Range::int(0);
            }
            per_turn = per_turn.apply(Op::Mul, others.var(count));
        }
        let (here, mut elsewhere) = (total.term.range(self), total.term.range(&others));
        if self.assumes_even_shares {
            elsewhere = elsewhere.apply(Op::Max, Range::of(here.low));
        }
        let begun = !self.knows_only_domains && self.at > outermost.count;
        let start = if begun { self.state.totals[id] } else { total.fold.start() };
        [(near, here), (far, elsewhere)].into_iter().fold(
            start,
            |so_far, (times, term)| match total.fold {
                Fold::Sum => total.fold.add(so_far, times.apply(Op::Mul, term)),
                _ if times.high <= Number::Int(0) => so_far,
                _ if times.is_true() => total.fold.add(so_far, term),
                _ => so_far.hull(total.fold.add(so_far, term)),
            },
        )
    }
}

/// The variables of a loop in its other turns, from the variable `first` on.
pub struct OtherTurns<'a> {
    pub solver: &'a Solver<'a>,
    pub first: VarId,
}

impl Values for OtherTurns<'_> {
    fn var(&self, var: VarId) -> Range {
        let solver = self.solver;
        if var < self.first {
            solver.var(var)
        } else if solver.facts.last_read[var] < self.first {
            solver.range_of(var, solver.allowed(var))
        } else {
            solver.domain(var)
        }
    }

    fn total(&self, _: TotalId) -> Range {
        Range::ANY
    }

    fn turn(&self, id: LoopId) -> Range {
        self.solver.any_turn(id)
    }

    fn item(&self, _: SeriesId, _: i128, _: i128) -> Option<Range> {
        None
    }

    fn history(&self) -> &History {
        self.solver.history()
    }
}
