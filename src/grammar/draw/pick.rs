//! Chooses one value: what the plan wants, or the nearest that the rules allow.

use super::pattern::ValueStyle;
use super::plan::{ReducedSize, SizeTarget};
use super::{DrawFailure, Drawer, Turn};
use crate::model::range::Span;
use crate::model::solver::Conflict;
use crate::model::{Kind, VarId};

/// A few blind tries are cheaper than a search, and fairer.
const BLIND_TRIES: usize = 3;
/// A longer loop always shares a sum evenly, as turns that are left nothing are slow to draw.
const MAX_GREEDY_TURNS: u64 = 20_000;

impl Drawer<'_> {
    pub(super) fn pick(&mut self, var: VarId, turn: Turn) -> Result<i128, DrawFailure> {
        let mut wanted = self.pick_allowed(var, turn)?;
        if let Some(others) =
            self.plan.sizes_first.filter(|_| self.plan.sizes == SizeTarget::Largest)
        {
            wanted = self.within_later_sizes(var, wanted, others, turn);
        }
        if self.model.distinct.is_empty() { Ok(wanted) } else { self.unused_key(var, wanted) }
    }

    /// `wanted`, unless only other values let the next size be at its largest.
    fn within_later_sizes(
        &mut self,
        var: VarId,
        wanted: i128,
        others: &[ValueStyle],
        turn: Turn,
    ) -> i128 {
        let (role, vars) = (self.roles[var], &self.model.vars);
        if !role.is_constrained || role.bounds_size || matches!(vars[var].kind, Kind::Count { .. })
        {
            return wanted;
        }
        let is_size = |&other: &VarId| {
            self.roles[other].size
                && !self.roles[other].cases
                && vars[other].owner == vars[var].owner
        };
        let Some(size) = (var + 1..vars.len()).find(is_size) else { return wanted };
        let Some(span) = self.solver.allowing_largest(size, var, wanted) else { return wanted };
        let bounds = self.solver.span(var);
        if others.iter().any(|&style| {
            if style == ValueStyle::Highest {
                span.high == bounds.high
            } else {
                span.low == bounds.low
            }
        }) {
            return wanted;
        }
        let other = self.wanted(var, span, turn);
        if self.solver.allows(var, Span::of(other)) { other } else { wanted }
    }

    fn pick_allowed(&mut self, var: VarId, turn: Turn) -> Result<i128, DrawFailure> {
        let bounds = self.solver.span(var);
        if bounds.is_empty() {
            self.solver.conflict = Conflict::Var(var);
            return Err(DrawFailure::DeadEnd);
        }
        let role = self.roles[var];
        if matches!(self.model.vars[var].kind, Kind::Count { free: false }) {
            return Ok(bounds.low);
        }
        let whole = if role.indexed { self.solver.narrowed(var, bounds) } else { bounds };
        if whole.is_empty() {
            return Err(DrawFailure::DeadEnd);
        }
        let mut span = self.preferred(var, whole, turn);
        if role.indexed {
            span = self.within_chain_share(var, span, bounds);
        }
        let wanted = self.wanted(var, span, turn);
        if !role.is_constrained || self.solver.allows(var, Span::of(wanted)) {
            return Ok(wanted);
        }
        if !role.size && !self.patterns[var].is_extreme() {
            for _ in 0..BLIND_TRIES {
                let other = self.rng.within(span);
                if self.solver.allows(var, Span::of(other)) {
                    return Ok(other);
                }
            }
        }
        let found = match self.solver.hull(var, span) {
            Some(hull) => {
                let wanted = self.wanted(var, hull, turn);
                self.solver.seek(var, Span { low: wanted, ..hull }, 1)
            }
            None if span.low > whole.low => {
                self.solver.seek(var, Span { high: span.low - 1, ..whole }, -1)
            }
            None => self.solver.seek(var, Span { low: span.high + 1, ..whole }, 1),
        };
        found.filter(|&value| self.solver.allows(var, Span::of(value))).ok_or(DrawFailure::DeadEnd)
    }

    /// The low part of `span` that keeps to the plan's size, and leaves other turns their share.
    fn preferred(&mut self, var: VarId, mut span: Span, turn: Turn) -> Span {
        let role = self.roles[var];
        match self.size_target(var) {
            Some(SizeTarget::Within(reach) | SizeTarget::About(reach)) => {
                span = span.up_to(span.low + reach)
            }
            Some(SizeTarget::At(size)) => span = span.up_to(size),
            _ => {}
        }
        if let Some(shaping) = &self.shaping {
            span = shaping.capped(var, span);
        }
        if role.bounds_size {
            span = span.up_to(self.solver.most_within(var, span, turn.max_values));
        }
        if role.size && !role.cases && self.plan.reduced_size != ReducedSize::Later {
            let vars = &self.model.vars;
            let rival =
                |&other: &VarId| self.roles[other].size && vars[other].owner == vars[var].owner;
            if let Some(rival) = (var + 1..vars.len()).find(rival)
                && self.shaping.as_ref().is_none_or(|shaping| shaping.shares_room(var, rival))
            {
                let evenly = self.plan.reduced_size == ReducedSize::Both;
                span =
                    span.up_to(self.solver.most_beside(var, span, rival, evenly, turn.max_values));
            }
        }
        if role.summed && (self.plan.shares_evenly || turn.count > MAX_GREEDY_TURNS) {
            // Finding the share takes a search, so a long loop does that only now and then.
            if turn.index == 0 || (turn.count - turn.index).is_power_of_two() {
                let whole = self.solver.span(var);
                self.shares[var] = self.solver.fair_share(var, whole);
            }
            span = span.up_to(self.shares[var]);
        }
        span
    }

    /// The part of `span` that leaves the later turns of its chains their share of `bounds`.
    fn within_chain_share(&mut self, var: VarId, mut span: Span, bounds: Span) -> Span {
        for rising in [true, false] {
            // A cell of a grid may have a chain along its row, and another down its column.
            let (mut needed, mut shares, mut is_strict) = (0i128, 0, false);
            for chain in self
                .model
                .chains
                .iter()
                .filter(|chain| chain.rising == rising && chain.vars.contains(&var))
            {
                let gap = chain.gap.range(&self.solver.state).low.ceil();
                let left = self.solver.turns_left[chain.along].low.floor();
                if gap >= 0 {
                    needed = needed.saturating_add(left.saturating_mul(gap));
                    shares += (left + 1) * chain.vars.len() as i128;
                    is_strict |= gap > 0;
                }
            }
            if shares == 0 {
                continue;
            }
            let max_values = if rising { bounds.high - span.low } else { span.high - bounds.low };
            let slack = max_values.saturating_sub(needed).max(0);
            // On average a value takes half of its width. Rounding by chance keeps a small slack in use.
            let width =
                ((2 * slack + i128::from(self.rng.below(shares as u64))) / shares).min(slack);
            // A strict comparison leaves the last value in the span.
            let nearest = Span::of(if rising { span.low } else { span.high });
            let width = if is_strict && !self.solver.allows(var, nearest) {
                (width + 1).min(slack.max(1))
            } else {
                width
            };
            span = if rising {
                span.up_to(span.low + width)
            } else {
                Span { low: span.nearest(span.high - width), ..span }
            };
        }
        span
    }

    fn size_target(&self, var: VarId) -> Option<SizeTarget> {
        let role = self.roles[var];
        match self.plan.sizes {
            _ if role.cases && role.lines && self.plan.lines_are_items => Some(self.plan.sizes),
            _ if role.cases => Some(self.plan.cases),
            SizeTarget::Largest if role.bounds_size => Some(SizeTarget::Largest),
            size_target => role.size.then_some(size_target),
        }
    }

    fn wanted(&mut self, var: VarId, span: Span, turn: Turn) -> i128 {
        match self.size_target(var) {
            Some(SizeTarget::Largest) => match &mut self.shaping {
                Some(shaping) => shaping.size(var, span, &mut self.rng),
                None => span.high,
            },
            Some(SizeTarget::At(size)) => span.nearest(size),
            Some(SizeTarget::Within(_)) => self.rng.within(span),
            Some(SizeTarget::About(_)) => {
                self.rng.within(Span { low: span.low + span.len() / 2, ..span })
            }
            None => match self.shaping.as_mut().filter(|_| self.plan.style == ValueStyle::Shaped) {
                Some(shaping) => shaping.value(var, span, turn, &mut self.rng),
                None => self.patterns[var].value(span, turn.index, turn.count, &mut self.rng),
            },
        }
    }
}
