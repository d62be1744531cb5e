//! Which bounds of a grammar a set of tests reaches.

use std::collections::HashSet;

use crate::model::expr::Expr;
use crate::model::range::{Op, Span};
use crate::model::state::State;
use crate::model::{Kind, LoopId, Rule, Shape, VarId};
use crate::read::InputFormat;
use crate::read::{self, Observer};

/// Which of a grammar's bounds some inputs have reached.
pub struct Coverage<'a> {
    format: &'a InputFormat,
    reached: Reached,
}

#[derive(Clone)]
struct Reached {
    domains: Vec<Span>,
    /// Each variable's lowest and highest value, or each of its choices.
    marks: Vec<Vec<bool>>,
    /// The limits on totals that were met exactly, by loop and position.
    tight: HashSet<(LoopId, usize)>,
}

impl<'a> Coverage<'a> {
    pub(crate) fn new(format: &'a InputFormat) -> Self {
        let marks = format.model.vars.iter().map(|var| match &var.kind {
            Kind::Choice { options, .. } => vec![false; options.len()],
            _ => vec![false; 2],
        });
        let domains = format.facts.domains.clone();
        Self { format, reached: Reached { domains, marks: marks.collect(), tight: HashSet::new() } }
    }

    /// An input that is not legal reaches nothing.
    pub fn record(&mut self, input: &[u8]) {
        let mut reached = self.reached.clone();
        if read::read(&self.format.model, &self.format.decode(input), &mut reached).is_ok() {
            self.reached = reached;
        }
    }

    /// Phrases that can follow "no test has", as in "`n` at its maximum, 10^5".
    pub fn unreached(&self) -> Vec<String> {
        let model = &self.format.model;
        let mut unreached = Vec::new();
        for (id, var) in model.vars.iter().enumerate() {
            let (owner, domain) = (&model.loops[var.owner], self.reached.domains[id]);
            let follows_from_shape = match owner.shape {
                Shape::Text(_) => true,
                Shape::List(list) if list.depths => true,
                Shape::Graph(_) => id <= owner.count + 2,
                _ => matches!(var.kind, Kind::Count { free: false }),
            };
            if follows_from_shape || domain.is_empty() {
                continue;
            }
            for mark in
                (0..self.reached.marks[id].len()).filter(|&mark| !self.reached.marks[id][mark])
            {
                let label = &var.label;
                if let Kind::Choice { options, .. } = &var.kind {
                    if domain.nearest(mark as i128) == mark as i128 {
                        unreached.push(format!("{label} equal to {}", options[mark].text));
                    }
                    continue;
                }
                let (end, bound, stored) =
                    [("minimum", &var.low, domain.low), ("maximum", &var.high, domain.high)][mark];
                let bound = match bound.expr {
                    Expr::Const(range) if range.low != var.number(stored) => {
                        var.number(stored).to_string()
                    }
                    _ => bound.syntax.text.clone(),
                };
                unreached.push(format!("{label} at its {end}, {bound}"));
            }
        }
        for (id, one) in model.loops.iter().enumerate() {
            for (position, rule) in one.rules.iter().enumerate() {
                if limit(rule).is_some() && !self.reached.tight.contains(&(id, position)) {
                    unreached.push(format!("`{}` at its limit", rule.formula.syntax.text));
                }
            }
        }
        unreached
    }
}

/// The two sides of a rule such as `sum(n) <= 10^5`.
fn limit(rule: &Rule) -> Option<(&Expr, &Expr)> {
    match &rule.formula.expr {
        Expr::Binary(Op::AtMost, total, most) if !rule.implied => {
            matches!((&**total, &**most), (Expr::Total(_), Expr::Const(_))).then_some((total, most))
        }
        _ => None,
    }
}

impl Observer for Reached {
    fn value(&mut self, state: &State, id: VarId, stored: i128) {
        let (var, marks) = (&state.model.vars[id], &mut self.marks[id]);
        if let Kind::Choice { .. } = var.kind {
            marks[stored as usize] = true;
        } else if marks.contains(&false) {
            let span = var.span(state).within(self.domains[id]);
            marks[0] |= stored <= span.low;
            marks[1] |= stored >= span.high;
        }
    }

    fn recount(&mut self, state: &State, id: VarId, stored: i128) {
        self.value(state, id, stored);
    }

    fn end_turn(&mut self, state: &State, id: LoopId) {
        for (position, rule) in state.model.loops[id].rules.iter().enumerate() {
            if limit(rule).is_some_and(|(total, most)| total.range(state) == most.range(state)) {
                self.tight.insert((id, position));
            }
        }
    }
}
