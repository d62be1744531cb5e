//! Finds the rules that make values rise or fall from turn to turn.

use super::Lowerer;
use super::subscripts::Stride;
use crate::model::expr::{Expr, Item};
use crate::model::range::Op;
use crate::model::syntax::Syntax;
use crate::model::{Chain, Kind, LoopId, Series, Shape, VarId};

/// How many turns the subscript `a` is after `b`.
fn turn_offset(a: &Expr, b: &Expr) -> Option<i128> {
    let (a, b) = (Stride::of(a)?, Stride::of(b)?);
    match a.rest.with(Op::Sub, b.rest) {
        Expr::Const(turn_offset) if (a.index, a.times, b.times) == (b.index, 1, 1) => {
            turn_offset.integer()
        }
        _ => None,
    }
}

impl Lowerer {
    /// `condition` holds for every index, in each turn of `owner`.
    pub fn find_chains(&mut self, condition: &Expr, owner: LoopId, of: &Syntax) -> Option<()> {
        let (op, small, large) = match condition {
            Expr::Binary(Op::And, a, b) => {
                self.find_chains(a, owner, of);
                return self.find_chains(b, owner, of);
            }
            Expr::Binary(op @ (Op::Less | Op::AtMost), small, large)
            | Expr::Binary(op @ (Op::Greater | Op::AtLeast), large, small) => (op, small, large),
            _ => return None,
        };
        let difference = (**large).clone().with(Op::Sub, (**small).clone());
        let (terms, rest) =
            difference.linear(&|leaf| matches!(leaf, Expr::Item(_) | Expr::Index(_)))?;
        let ([(Expr::Item(upper), 1), (Expr::Item(lower), -1)]
        | [(Expr::Item(lower), -1), (Expr::Item(upper), 1)]) = &terms[..]
        else {
            return None;
        };
        let (
            Series { value: Expr::Var(high), rows, items },
            Series { value: Expr::Var(low), items: same, .. },
        ) = (self.model.series[upper.series].clone(), self.model.series[lower.series].clone())
        else {
            return None;
        };
        let (along, turn_offset) = match (upper.row == lower.row, upper.column == lower.column) {
            (true, false) => (items, turn_offset(&upper.column, &lower.column)?),
            (false, true) => (rows?, turn_offset(&upper.row, &lower.row)?),
            _ => return None,
        };
        let unit = match self.model.vars[high].kind {
            Kind::Real { digits, .. } => 10i128.pow(digits),
            Kind::Choice { .. } if rest != Expr::int(0) => return None,
            _ => 1,
        };
        if items != same
            || turn_offset.abs() != 1
            || self.model.reads(&rest).iter().any(|&var| var >= self.model.loops[along].count)
        {
            return None;
        }
        let gap =
            rest.with(Op::Mul, Expr::int(-unit)).plus(matches!(op, Op::Less | Op::Greater).into());
        // In `r[i] < l[i+1]`, a turn also takes the way from `l` to `r`.
        let within = match self.model.vars[low].low.expr.shifted_var() {
            Some((var, shift)) if var == high => shift,
            _ => 0,
        };
        let mut vars = vec![high, low];
        vars.dedup();
        let chain = Chain { vars, along, rising: turn_offset == 1, gap: gap.plus(within) };
        if (high == low || self.model.vars[low].low.expr.shifted_var() == Some((high, within)))
            && unit == 1
            && along == items
            && self.model.encloses(owner, along)
        {
            self.limit_count(&chain, within, high, low, of);
        }
        self.model.chains.push(chain);
        Some(())
    }

    /// Tells the generator how many turns fit between the lowest `first` and the highest `last`.
    fn limit_count(&mut self, chain: &Chain, within: i128, first: VarId, last: VarId, of: &Syntax) {
        let (vars, count) = (&self.model.vars, self.model.loops[chain.along].count);
        let max_values = vars[last].high.expr.clone().with(Op::Sub, vars[first].low.expr.clone());
        if self.model.reads(&max_values).iter().all(|&var| var < count) {
            let needed = Expr::Var(count).plus(-1).with(Op::Mul, chain.gap.clone()).plus(within);
            let fits = needed
                .with(Op::AtMost, max_values)
                .with(Op::Or, Expr::Var(count).with(Op::Less, Expr::int(1)));
            self.add_hint(self.model.parent(chain.along), of, fits, 0);
        }
    }

    /// A list whose items other rules pick out is drawn item by item, so the generator needs its
    /// `sorted` and `distinct` as rules too.
    pub fn restate_indexed_lists(&mut self) {
        for id in 0..self.model.loops.len() {
            let (Shape::List(list), item) =
                (self.model.loops[id].shape.clone(), self.model.loops[id].count + 1)
            else {
                continue;
            };
            let is_word = matches!(
                self.model.vars[item].kind,
                Kind::Count { .. } | Kind::Choice { words: true, .. }
            );
            if is_word || !self.model.is_indexed(item) {
                continue;
            }
            let text = format!("all the rules on {}", self.model.loops[id].name);
            let of = Syntax { text, ..self.model.vars[item].high.syntax.clone() };
            if list.sorted && self.model.chains.iter().all(|chain| chain.along != id) {
                let series = self.series(Series { value: Expr::Var(item), rows: None, items: id });
                let last = Item { series, row: Expr::int(1), column: Expr::Turn(id).plus(-1) };
                let rises = Expr::Item(last.clone().into())
                    .with(if list.distinct { Op::Less } else { Op::AtMost }, Expr::Var(item));
                self.add_hint(id, &of, rises.when([last.exists()].into_iter()), 0);
                self.model.chains.push(Chain {
                    vars: vec![item],
                    along: id,
                    rising: true,
                    gap: Expr::int(list.distinct.into()),
                });
            }
            if list.distinct
                && !list.sorted
                && self
                    .model
                    .distinct
                    .iter()
                    .all(|known| known.within != id || known.keys.len() > 1)
            {
                self.add_distinct(vec![Expr::Var(item)], id, id, &of, true);
            }
        }
    }
}
