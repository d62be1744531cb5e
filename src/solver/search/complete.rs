//! Solves every position that can follow. All are needed, so many are asked about at once.

use super::cycles::Finding;
use super::{Search, State};
use crate::table::Id;
use crate::value::NONE;
use crate::{Fault, Value};

impl Search<'_> {
    /// Asks about `roots`, solved or not, and lets `each` see the replies. They are wanted too.
    pub fn list(
        &mut self,
        roots: &[Id],
        mut each: impl FnMut(&mut Self, usize),
    ) -> Result<(), Fault> {
        self.ask_each(roots, |search, at| {
            each(search, at);
            if search.table.value(roots[at]).is_complete() {
                return Ok(());
            }
            let slot = search.slot(roots[at]);
            if search.state(roots[at]) == State::Wanted { search.follow(slot) } else { Ok(()) }
        })
    }

    pub fn want(&mut self, id: Id) {
        if !self.table.value(id).is_complete() {
            self.slot(id);
            if self.state(id) == State::Wanted {
                self.wanted.push(id);
            }
        }
    }

    /// Completes all that is wanted.
    pub fn complete(&mut self) -> Result<(), Fault> {
        loop {
            while let Some(&id) = self.wanted.last() {
                if self.state(id) == State::Wanted {
                    if !self.may_ask() {
                        break;
                    }
                    self.set_state(id, State::Asked);
                    self.ask(id);
                }
                self.wanted.pop();
            }
            if self.wanted.is_empty() && self.asked.is_empty() {
                break;
            }
            let id = self.receive()?;
            let slot = self.slot(id);
            self.follow(slot)?;
        }
        if let Some(sum) = self.slots_in(State::Sum).next() {
            return Err(self.bad_sum(sum));
        }
        self.settle_cycles(Finding::Complete);
        Ok(())
    }

    /// Takes the last reply, and solves all that was waiting only for that.
    fn follow(&mut self, slot: usize) -> Result<(), Fault> {
        let state = if self.rules.reply.sum().is_some() { State::Sum } else { State::Followed };
        self.hold_children(slot, state);
        // In reverse, so that the first move is asked about first.
        (0..self.children.len()).rev().for_each(|at| self.want(self.children[at]));
        self.woken.push(slot as u32);
        while let Some(slot) = self.woken.pop() {
            self.advance(slot as usize)?;
        }
        Ok(())
    }

    /// Has the position wait for its next unsolved child, or else solves it.
    fn advance(&mut self, slot: usize) -> Result<(), Fault> {
        let (open, table) = (&mut self.open[slot], &*self.table);
        // From the last, which is likely to be solved last.
        while let Some(&child) = open.children.iter().nth_back(open.cursor as usize) {
            let node = &table.nodes[child as usize];
            if !node.value.is_complete() {
                let waiters = &mut self.open[node.slot as usize].first_waiter;
                self.open[slot].next_waiter = std::mem::replace(waiters, slot as u32);
                return Ok(());
            }
            open.cursor += 1;
        }
        let mut waiter = open.first_waiter;
        let values = open.children.iter().map(|&child| table.value(child));
        let value = match table.nodes[open.id as usize].state {
            State::Sum => Value::of_sum(values).ok_or_else(|| self.bad_sum(slot))?,
            // It waited for nothing, so the last reply is its own.
            _ if open.children.is_empty() => Value::at_the_end(self.rules.reply.result()),
            _ => Value::of_moves(values, &mut self.seen),
        };
        self.close(slot, value);
        while waiter != NONE {
            self.woken.push(waiter);
            waiter = self.open[waiter as usize].next_waiter;
        }
        Ok(())
    }

    fn bad_sum(&self, slot: usize) -> Fault {
        let open = &self.open[slot];
        let part = open.children.iter().find(|&&part| self.table.value(part).grundy().is_none());
        let [position, part] = [open.id, *part.unwrap_or(&open.id)].map(|id| self.table.text(id));
        Fault::BadSum { position: position.into(), part: part.into() }
    }
}
