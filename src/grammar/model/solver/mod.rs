//! Finds the values of a variable that leave the rest of the input possible.
//!
//! It evaluates later bounds and rules on ranges, which can rule out many values at once, and
//! halves a span until one value is left. What it allows may still fail later; what it rules out
//! never works.

mod counted;
mod facts;
mod items;
mod totals;

pub use facts::Facts;

use crate::model::fault::Fault;
use crate::model::range::{Op, Range, Span};
use crate::model::state::State;
use crate::model::{LoopId, Model, Rule, Step, VarId};

/// How many spans one search may try.
const SEARCH_STEPS: u32 = 600;

#[derive(Clone, Copy)]
pub enum Conflict<'a> {
    Var(VarId),
    Rule(&'a Rule),
}

impl Conflict<'_> {
    pub fn fault(self, model: &Model) -> Fault {
        match self {
            Self::Rule(rule) => {
                let syntax = &rule.formula.syntax;
                syntax.at.fault(format!("found no input that satisfies `{}`", syntax.text))
            }
            Self::Var(var) => {
                let var = &model.vars[var];
                let (label, low, high) = (&var.label, &var.low.syntax.text, &var.high.syntax.text);
                var.at.fault(if low == high {
                    format!("found no input in which {label} can be {low}")
                } else {
                    format!("found no input in which {label} can be from {low} to {high}")
                })
            }
        }
    }
}

pub struct Solver<'a> {
    pub state: State<'a>,
    facts: &'a Facts,
    /// How many turns of each running loop follow this one.
    pub turns_left: Vec<Range>,
    /// The variable being chosen. Those before it are known, unless this is a survey.
    at: VarId,
    knows_only_domains: bool,
    /// Supposes that later turns add at least as much to a sum as this one.
    assumes_even_shares: bool,
    /// Supposes that a later variable is at least this much, or as much as it can be.
    floor: Option<(VarId, i128)>,
    /// What last ruled something out.
    pub conflict: Conflict<'a>,
    pub work: u64,
    allowed_cache: counted::AllowedCache,
}

impl<'a> Solver<'a> {
    pub fn new(model: &'a Model, facts: &'a Facts) -> Self {
        Self {
            state: State::new(model),
            facts,
            turns_left: vec![Range::int(0); model.loops.len()],
            at: 0,
            knows_only_domains: false,
            assumes_even_shares: false,
            floor: None,
            conflict: Conflict::Var(0),
            work: 0,
            allowed_cache: Default::default(),
        }
    }

    /// Knows of the variables before `var` only their domains.
    fn with_only_domains(model: &'a Model, facts: &'a Facts, var: VarId) -> Self {
        let mut solver = Self {
            knows_only_domains: true,
            conflict: Conflict::Var(var),
            ..Self::new(model, facts)
        };
        for earlier in 0..var {
            solver.state.vars[earlier] = solver.domain(earlier);
        }
        for (left, one) in solver.turns_left.iter_mut().zip(&model.loops) {
            let fewer = solver.state.vars[one.count].apply(Op::Sub, Range::int(1));
            *left = fewer.apply(Op::Max, Range::int(0));
        }
        solver
    }

    pub fn conflict(&self) -> Fault {
        self.conflict.fault(self.state.model)
    }

    fn domain(&self, var: VarId) -> Range {
        self.range_of(var, self.facts.domains[var])
    }

    fn range_of(&self, var: VarId, span: Span) -> Range {
        if span.is_empty() || span.low == i128::MIN {
            return Range::ANY;
        }
        self.state.model.vars[var].range(span)
    }

    fn allowed(&self, var: VarId) -> Span {
        let span = self.state.model.vars[var].span(self).within(self.facts.domains[var]);
        match self.floor {
            Some((raised, floor)) if raised == var => Span { low: span.nearest(floor), ..span },
            _ => span,
        }
    }

    /// Moves on to `var`, and gives what its own bounds allow.
    pub fn span(&mut self, var: VarId) -> Span {
        self.at = var;
        self.work += 1;
        self.begin_choice(var);
        self.allowed(var)
    }

    fn try_span(&mut self, var: VarId, span: Span) -> bool {
        let model = self.state.model;
        self.state.vars[var] = self.range_of(var, span);
        for later in var + 1..model.vars.len() {
            let span = self.allowed(later);
            if span.is_empty() && self.will_run(model.vars[later].owner) {
                // A domain that is already empty would hide the rule that emptied it.
                if matches!(self.conflict, Conflict::Var(_)) {
                    self.conflict = Conflict::Var(later);
                }
                return false;
            }
            self.state.vars[later] = self.range_of(later, span);
        }
        for (id, one) in model.loops.iter().enumerate() {
            for (rule, &last) in one.rules.iter().zip(&self.facts.last_ruled[id]) {
                if self.constrains(rule, last, var)
                    && self.will_run(id)
                    && rule.formula.expr.range(self).is_false()
                {
                    self.conflict = Conflict::Rule(rule);
                    return false;
                }
            }
        }
        true
    }

    /// Whether a rule that reads nothing after the variable `last` says anything about `var`.
    fn constrains(&self, rule: &Rule, last: VarId, var: VarId) -> bool {
        last >= var && (rule.from == 0 || (rule.from <= var && !self.knows_only_domains))
    }

    fn will_run(&self, id: LoopId) -> bool {
        let loops = &self.state.model.loops;
        loops[id].path.iter().all(|&around| {
            let count = loops[around].count;
            if count < self.at {
                self.at < loops[around].end
            } else {
                self.state.vars[count].is_true()
            }
        })
    }

    /// The lowest value of `span`, or with `step` -1 the highest, that is not ruled out. After too
    /// long a search it gives the value that it has come to.
    pub fn seek(&mut self, var: VarId, span: Span, step: i128) -> Option<i128> {
        let mut next = if step > 0 { span.low } else { span.high };
        let mut reach = 0;
        for _ in 0..SEARCH_STEPS {
            let far = next + step * reach;
            let ahead = Span { low: next.min(far), high: next.max(far) }.within(span);
            if ahead.is_empty() {
                return None;
            } else if !self.allows(var, ahead) {
                (next, reach) = (next + step * ahead.len(), reach * 3 / 2 + 1);
            } else if ahead.len() == 1 {
                return Some(next);
            } else {
                reach = (ahead.len() - 1) / 3;
            }
        }
        Some(next).filter(|&next| span.nearest(next) == next)
    }

    /// `span` without the values at its ends that are ruled out.
    pub fn hull(&mut self, var: VarId, span: Span) -> Option<Span> {
        if span.is_empty() || !self.allows(var, span) {
            return None;
        }
        let low = self.seek(var, span, 1)?;
        let above = Span { low: low + 1, ..span };
        let more = !above.is_empty() && self.allows(var, above);
        Some(Span { low, high: more.then(|| self.seek(var, above, -1)).flatten().unwrap_or(low) })
    }

    /// The most that `var` can be if every later turn is to have as much.
    pub fn fair_share(&mut self, var: VarId, span: Span) -> i128 {
        self.assumes_even_shares = true;
        let share = last_where(span, |low| self.allows(var, Span { low, ..span }));
        self.assumes_even_shares = false;
        share
    }

    /// The most that `var` can be if one turn of its loop is to fit in `max_values` values.
    pub fn most_within(&mut self, var: VarId, span: Span, max_values: i128) -> i128 {
        let model = self.state.model;
        last_where(span, |low| {
            self.work += self.facts.weight;
            self.state.vars[var] = self.range_of(var, Span { low, ..span });
            for later in var + 1..model.vars.len() {
                self.state.vars[later] = self.range_of(later, self.allowed(later));
            }
            self.least_volume(model.vars[var].owner) <= max_values
        })
    }

    /// The most that `var` can be if `rival` is to be as large, or unless `evenly`, at its largest.
    pub fn most_beside(
        &mut self,
        var: VarId,
        span: Span,
        rival: VarId,
        evenly: bool,
        max_values: i128,
    ) -> i128 {
        let owner = self.state.model.vars[var].owner;
        let most = last_where(span, |low| {
            self.floor = Some((rival, if evenly { low } else { i128::MAX }));
            self.allows(var, Span { low, ..span }) && self.least_volume(owner) <= max_values
        });
        self.floor = None;
        most
    }

    /// The values of `var` that let `size` be at its largest, if `wanted` does not and some do.
    pub fn allowing_largest(&mut self, size: VarId, var: VarId, wanted: i128) -> Option<Span> {
        let (span, work) = (self.span(var), self.work);
        self.floor = Some((size, i128::MAX));
        let max_values =
            if self.allows(var, Span::of(wanted)) { None } else { self.hull(var, span) };
        (self.floor, self.work) = (None, work);
        max_values
    }

    fn least_volume(&self, id: LoopId) -> i128 {
        let loops = &self.state.model.loops;
        let of_step = |step: &Step| match *step {
            Step::Loop(inner) if loops[inner].count >= self.at => {
                let count = self.state.vars[loops[inner].count].low.floor().max(0);
                count.saturating_mul(self.least_volume(inner))
            }
            Step::Value(_) => 1,
            _ => 0,
        };
        loops[id].body.iter().map(of_step).fold(0, i128::saturating_add)
    }
}

/// The last value of `span` that passes a test which all lower ones pass, or else its lowest.
fn last_where(span: Span, mut passes: impl FnMut(i128) -> bool) -> i128 {
    if span.len() <= 1 || passes(span.high) {
        return span.high;
    }
    let (mut good, mut bad) = (span.low, span.high);
    while bad - good > 1 {
        let middle = good + (bad - good) / 2;
        *(if passes(middle) { &mut good } else { &mut bad }) = middle;
    }
    good
}
