//! Steps that bring values nearer to zero, and choices nearer to the first.

use std::collections::HashMap;

use super::{Oracle, Shrinker};
use crate::model::{Kind, VarId};
use crate::read::flat::{FlatInput, Slot};

/// A variable with more values than this to simplify has them simplified only together.
const MAX_SINGLY: usize = 64;
const MAX_PARTS: usize = 16;
/// The failure may need a remainder, which a search in steps of up to this keeps.
const MAX_STRIDE: i128 = 10;

impl Slot {
    fn distance(&self) -> i128 {
        (self.stored - self.simplest).abs()
    }

    fn approach(&mut self, by: i128) {
        self.stored -= by.min(self.distance()) * (self.stored - self.simplest).signum();
    }
}

impl<O: Oracle> Shrinker<'_, O> {
    fn plain_vars(&self) -> Vec<VarId> {
        let plain = |&var: &VarId| {
            !self.roles[var].size && !matches!(self.model.vars[var].kind, Kind::Count { .. })
        };
        (0..self.model.vars.len()).filter(plain).collect()
    }

    fn cells_of(&self, var: VarId) -> Vec<usize> {
        (0..self.flat.0.len()).filter(|&at| self.flat.0[at].var == var).collect()
    }

    /// The slots that could be simpler, of the variables that have few.
    fn reducible_slots(&self) -> Vec<usize> {
        let of_var = |var| {
            let mut slots = self.cells_of(var);
            slots.retain(|&at| self.flat.0[at].distance() > 0);
            if slots.len() > MAX_SINGLY { Vec::new() } else { slots }
        };
        let mut slots: Vec<_> = self.plain_vars().into_iter().flat_map(of_var).collect();
        slots.sort_unstable();
        slots
    }

    async fn edit(
        &mut self,
        slots: &[usize],
        mut change: impl FnMut(&mut Slot),
    ) -> Result<bool, O::Stop> {
        let mut flat = self.flat.clone();
        slots.iter().for_each(|&at| change(&mut flat.0[at]));
        self.attempt(flat, None).await
    }

    /// Changes all the values of one variable at once.
    pub(super) async fn simplify_together(&mut self) -> Result<(), O::Stop> {
        // A value that bounds a size or picks a branch can shorten the flat input, which moves every later slot.
        let unmoving: Vec<_> = self
            .plain_vars()
            .into_iter()
            .filter(|&var| !self.roles[var].bounds_size && !self.roles[var].branches)
            .collect();
        let numbers: Vec<_> = (0..self.flat.0.len())
            .filter(|&at| {
                let var = self.flat.0[at].var;
                unmoving.contains(&var)
                    && matches!(self.model.vars[var].kind, Kind::Int)
                    && !self.roles[var].position
            })
            .collect();
        // Numbers of different variables are often compared, as a query is with an array.
        if !self.oracle.is_slow() {
            self.rank(&numbers).await?;
        }
        for var in unmoving {
            let slots = self.cells_of(var);
            let mut part = slots.len();
            while part > 1 && slots.len() <= part * MAX_PARTS {
                for some in slots.chunks(part) {
                    self.edit(some, |slot| slot.stored = slot.simplest).await?;
                }
                part = if self.oracle.is_slow() { 0 } else { part.div_ceil(2) };
            }
            if slots.len() > 1 && !self.roles[var].position && !self.oracle.is_slow() {
                self.rank(&slots).await?;
                let farthest =
                    slots.iter().map(|&at| self.flat.0[at].distance()).max().unwrap_or(0);
                self.least(farthest, |flat, cap| {
                    for &at in &slots {
                        let over = (flat.0[at].distance() - cap).max(0);
                        flat.0[at].approach(over);
                    }
                    None
                })
                .await?;
                let loose: Vec<_> =
                    slots.iter().copied().filter(|&at| self.flat.0[at].distance() > 0).collect();
                self.lower(&loose).await?;
            }
        }
        Ok(())
    }

    /// Replaces values with the simplest that compare as they did, then with the simplest that are
    /// equal where they were, and then puts them in order.
    async fn rank(&mut self, slots: &[usize]) -> Result<(), O::Stop> {
        let stored =
            |flat: &FlatInput| -> Vec<i128> { slots.iter().map(|&at| flat.0[at].stored).collect() };
        for keep_signs in [false, true] {
            let mut different = stored(&self.flat);
            different.sort_unstable();
            different.dedup();
            let rank = |value| different.partition_point(|&other| other < value) as i128;
            self.edit(slots, |slot| {
                let origin = if keep_signs { rank(slot.simplest) } else { 0 };
                slot.stored = slot.simplest + rank(slot.stored) - origin;
            })
            .await?;
        }
        let mut names = HashMap::new();
        self.edit(slots, |slot| {
            let next = names.len() as i128;
            slot.stored = slot.simplest + *names.entry(slot.stored).or_insert(next);
        })
        .await?;
        let mut sorted = stored(&self.flat);
        sorted.sort_unstable_by(|a, b| b.cmp(a));
        self.edit(slots, |slot| slot.stored = sorted.pop().unwrap_or(slot.stored)).await.map(drop)
    }

    /// Brings `slots` nearer to zero, all by the same amount.
    async fn lower(&mut self, slots: &[usize]) -> Result<(), O::Stop> {
        let length = self.flat.0.len();
        for stride in 1..=MAX_STRIDE {
            if self.flat.0.len() != length {
                break;
            }
            let distance =
                |flat: &FlatInput| slots.iter().map(|&at| flat.0[at].distance()).min().unwrap_or(0);
            let strides = distance(&self.flat) / stride;
            let back = |flat: &mut FlatInput, left: i128| {
                slots.iter().for_each(|&at| flat.0[at].approach((strides - left) * stride));
            };
            // A search is long, so it starts only on a sign that there is something to find.
            let mut signs = vec![strides - 1];
            signs.extend([0, 1, 2, 3, strides / 2].into_iter().filter(|_| stride == 1));
            let base = self.flat.clone();
            for left in signs.into_iter().filter(|left| (0..strides).contains(left)) {
                let mut flat = base.clone();
                back(&mut flat, left);
                if !self.attempt(flat, None).await? {
                    continue;
                }
                if self.flat.0.len() == length {
                    let by = |rest: i128| (left - rest) * stride;
                    self.least(left, |flat, rest| {
                        slots.iter().for_each(|&at| flat.0[at].approach(by(rest)));
                        None
                    })
                    .await?;
                }
                break;
            }
            if (slots.len() > 1 && stride == 2) || self.oracle.is_slow() {
                break;
            }
        }
        Ok(())
    }

    pub(super) async fn simplify_each(&mut self) -> Result<(), O::Stop> {
        let (slots, length) = (self.reducible_slots(), self.flat.0.len());
        for &at in &slots {
            if self.flat.0.len() != length {
                break;
            }
            let stored = self.flat.0[at].stored;
            let equal: Vec<_> = slots
                .iter()
                .copied()
                .filter(|&other| self.flat.0[other].stored == stored)
                .collect();
            if equal.len() > 1 && equal[0] == at {
                self.lower(&equal).await?;
            }
            if self.flat.0.len() == length && stored < 0 {
                self.edit(&[at], |slot| slot.stored = slot.stored.abs()).await?;
            }
            if self.flat.0.len() == length {
                self.lower(&[at]).await?;
            }
        }
        Ok(())
    }

    /// Changes neighbours at once, for failures and rules that tie their sum or difference.
    pub(super) async fn simplify_pairs(&mut self) -> Result<(), O::Stop> {
        let (slots, steps) = (self.reducible_slots(), self.steps);
        for (rank, &first) in slots.iter().enumerate() {
            let next_alike = (first + 1..self.flat.0.len())
                .find(|&at| self.flat.0[at].var == self.flat.0[first].var);
            let other_end = Some(first + 1).filter(|&at| {
                self.flat.0.get(at).is_some_and(|slot| self.roles[slot.var].position)
            });
            for second in
                slots[rank + 1..].iter().copied().take(2).chain(next_alike).chain(other_end)
            {
                self.lower(&[first, second]).await?;
                if self.steps == steps {
                    self.swap_or_transfer(first, second).await?;
                }
                if self.steps > steps {
                    return Ok(());
                }
            }
        }
        Ok(())
    }

    /// Swaps two values, or moves as much as it can from the first to the second.
    async fn swap_or_transfer(&mut self, from: usize, to: usize) -> Result<(), O::Stop> {
        let mut swapped = self.flat.clone();
        (swapped.0[from].stored, swapped.0[to].stored) =
            (self.flat.0[to].stored, self.flat.0[from].stored);
        if self.attempt(swapped, None).await? {
            return Ok(());
        }
        let moved = |flat: &mut FlatInput, amount| {
            let before = flat.0[from].stored;
            flat.0[from].approach(amount);
            flat.0[to].stored += before - flat.0[from].stored;
            None
        };
        let (mut flat, length) = (self.flat.clone(), self.flat.0.len());
        moved(&mut flat, 1);
        if self.attempt(flat, None).await? && self.flat.0.len() == length {
            let all = self.flat.0[from].distance();
            self.least(all, |flat, left| moved(flat, all - left)).await?;
        }
        Ok(())
    }
}
