//! Values that `distinct` tells apart. A value that is taken gives way to the next that is free.

use std::collections::HashMap;

use super::{DrawFailure, Drawer, Rng};
use crate::model::expr::Expr;
use crate::model::range::Span;
use crate::model::solver::Conflict;
use crate::model::state::key_of;
use crate::model::{Distinct, LoopId, Model, VarId};

/// A hash of the keys that come before a variable, and its own value.
type Key = (u64, i128);

/// What one rule of distinctness has used up.
pub struct Taken {
    /// Each key's position in the rule, in the order of reading, with the variable that it is.
    order: Vec<(usize, Option<VarId>)>,
    /// For a key that is used up, a later value that may be free.
    next: HashMap<Key, i128>,
    /// What was chosen for the last variable.
    latest: Option<Key>,
}

impl Taken {
    pub fn new(model: &Model, distinct: &Distinct) -> Self {
        let var_of = |key: &Expr| if let Expr::Var(var) = key { Some(*var) } else { None };
        let mut order: Vec<_> = distinct.keys.iter().map(var_of).enumerate().collect();
        order.sort_by_key(|&(at, _)| match &distinct.keys[at] {
            Expr::Item(_) => None,
            key => model.reads(key).into_iter().max(),
        });
        Self { order, next: HashMap::new(), latest: None }
    }

    fn take(&mut self, key: Key) {
        self.next.entry(key).or_insert(key.1 + 1);
    }

    fn first_free(&mut self, prefix: u64, from: i128) -> i128 {
        let mut free = from;
        while let Some(&next) = self.next.get(&(prefix, free)) {
            free = next;
        }
        let mut passed = from;
        while passed != free {
            passed = self.next.insert((prefix, passed), free).unwrap_or(free);
        }
        free
    }
}

impl Drawer<'_> {
    /// Starts the rules that hold within one run of a loop. A value that one turn must have, as under
    /// `p[n] = n`, is kept from the others.
    pub(super) fn start_keys(&mut self, id: LoopId, count: usize) {
        for (rule, distinct) in
            self.model.distinct.iter().enumerate().filter(|(_, one)| one.within == id)
        {
            self.taken[rule].next = HashMap::new();
            let &[Expr::Var(var)] = &distinct.keys[..] else { continue };
            if !self.roles[var].indexed
                || self.model.loops[id].body.len() > 1
                || distinct.owner != id
            {
                continue;
            }
            for turn in 0..count {
                self.solver.state.history.turns[id] = turn as i128 + 1;
                self.solver.turns_left[id] =
                    crate::model::range::Range::int((count - turn - 1) as i128);
                let span = self.solver.span(var);
                let span = self.solver.narrowed(var, span);
                if span.len() == 1 {
                    self.taken[rule].take((0, span.low));
                }
            }
        }
    }

    /// `wanted`, or the next value that makes new keys.
    pub(super) fn unused_key(&mut self, var: VarId, mut wanted: i128) -> Result<i128, DrawFailure> {
        for (rule, distinct) in self.model.distinct.iter().enumerate() {
            let order = &self.taken[rule].order;
            let Some(rank) = order.iter().position(|&(_, own)| own == Some(var)) else { continue };
            if self.model.vars[var].owner != distinct.owner {
                continue;
            }
            let (is_last, follows_var) = (
                rank + 1 == order.len(),
                rank > 0
                    && order[rank - 1]
                        .1
                        .is_some_and(|before| self.model.vars[before].owner == distinct.owner),
            );
            let prefix = order[..rank].iter().fold(0, |hash, &(at, _)| {
                let key = key_of(distinct.keys[at].range(&self.solver.state).low);
                Rng::new(hash ^ (key >> 64) as u64, key as u64).roll()
            });
            if self.taken[rule].next.contains_key(&(prefix, wanted)) {
                let span = self.solver.span(var);
                let span = self.solver.narrowed(var, span);
                let above = Span { low: wanted, ..span };
                let found = self
                    .free_in(rule, prefix, var, above)
                    .or_else(|| self.free_in(rule, prefix, var, span));
                wanted = match (found, self.taken[rule].latest) {
                    (Some(free), _) => free,
                    (None, _) if span.len() == 1 && !follows_var => wanted,
                    // Nothing is left to go with the value before this one, so that is used up.
                    (None, before) => {
                        if let Some(before) = before.filter(|before| {
                            follows_var && !self.taken[rule].next.contains_key(before)
                        }) {
                            self.taken[rule].take(before);
                            self.ruled_out = true;
                        }
                        self.solver.conflict = Conflict::Rule(&distinct.rule);
                        return Err(DrawFailure::DeadEnd);
                    }
                };
            }
            self.taken[rule].latest = Some((prefix, wanted));
            if is_last {
                self.taken[rule].take((prefix, wanted));
            }
        }
        Ok(wanted)
    }

    /// The lowest value of `span` that is free, and that the rules allow.
    fn free_in(&mut self, rule: usize, prefix: u64, var: VarId, mut span: Span) -> Option<i128> {
        loop {
            let free = self.taken[rule].first_free(prefix, span.low);
            span.low = self.solver.seek(var, Span { low: free, ..span }, 1)?;
            if span.low == free {
                return Some(free);
            }
        }
    }
}
