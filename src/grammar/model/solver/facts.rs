//! Narrows every variable to the values that some legal input may have.

use super::{Conflict, Solver};
use crate::model::fault::Fault;
use crate::model::range::Span;
use crate::model::{Model, ROOT, Rule, VarId};

const NARROWING_ROUNDS: usize = 8;
const NARROWING_WORK: u64 = 2_000_000;

/// What holds for every legal input.
#[derive(Clone, Debug)]
pub struct Facts {
    /// No value of a variable is outside its domain.
    pub domains: Vec<Span>,
    /// The last variable that each variable's bounds read.
    pub(super) last_read: Vec<VarId>,
    /// Each loop's rules, with the last variable that the rule reads.
    pub(super) last_ruled: Vec<Vec<VarId>>,
    /// For each variable, whether only `count` rules look at it.
    pub(super) only_counted: Vec<bool>,
    /// The work of one trial.
    pub(super) weight: u64,
}

impl Facts {
    /// `Err` if no input can be legal.
    pub fn of(model: &Model) -> Result<Self, Fault> {
        let last = |read: Vec<VarId>| read.into_iter().max().unwrap_or(0);
        let last_ruled = |rule: &Rule| last(model.reads(&rule.formula.expr));
        let bounds = model.vars.iter().map(|var| &var.high.expr);
        let rules = model.loops.iter().flat_map(|one| &one.rules).map(|rule| &rule.formula.expr);
        let terms = model.totals.iter().map(|total| &total.term);
        let mut facts = Self {
            domains: vec![Span { low: i128::MIN, high: i128::MAX }; model.vars.len()],
            last_read: (0..model.vars.len())
                .map(|var| {
                    if model.vars[var].depends_on_turn() {
                        var
                    } else {
                        last(model.bounds_read(var))
                    }
                })
                .collect(),
            last_ruled: model
                .loops
                .iter()
                .map(|one| one.rules.iter().map(last_ruled).collect())
                .collect(),
            only_counted: (0..model.vars.len())
                .map(|var| super::counted::is_only_counted(model, var))
                .collect(),
            weight: bounds.chain(rules).chain(terms).map(|expr| expr.leaves().len() as u64).sum(),
        };
        let mut work = 0;
        for round in 0..NARROWING_ROUNDS {
            let before = facts.domains.clone();
            for var in 0..model.vars.len() {
                let mut solver = Solver::with_only_domains(model, &facts, var);
                let mut span = solver.span(var);
                if round > 0 && work < NARROWING_WORK {
                    span = solver.hull(var, span).unwrap_or(Span::EMPTY);
                    work += solver.work;
                    if span.is_empty() && model.vars[var].owner == ROOT {
                        return Err(solver.conflict());
                    }
                } else if span.is_empty() && model.vars[var].owner == ROOT {
                    return Err(Conflict::Var(var).fault(model));
                }
                facts.domains[var] = span;
            }
            if facts.domains == before && round > 0 {
                break;
            }
        }
        Ok(facts)
    }
}
