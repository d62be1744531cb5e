//! Finds only who wins: depth first, and no further than the first winning move.
//!
//! All of a position's moves are asked about at once, which also finds a win in one.

use super::cycles::Finding;
use super::{Search, State};
use crate::table::Id;
use crate::{Fault, Outcome, Value};

impl Search<'_> {
    /// Says whether it could. A sum needs the Grundy values of its parts, so it ends this search.
    pub fn find_outcome(&mut self, root: Id) -> Result<bool, Fault> {
        self.list_unsolved(&[root])?;
        let mut path = vec![root];
        while let Some(&id) = path.last() {
            let slot = self.table.nodes[id as usize].slot as usize;
            match self.state(id) {
                State::Sum => return Ok(false),
                State::Listed => {
                    self.set_state(id, State::Followed);
                    let children = self.open[slot].children.clone();
                    if !self.decide(slot) {
                        self.list_unsolved(&children)?;
                        self.decide(slot);
                    }
                }
                State::Followed => match self.next_to_follow(slot) {
                    Some(child) => path.push(child),
                    None => {
                        // If it stays open, it depends on a position that is earlier in the path.
                        self.decide(slot);
                        path.pop();
                    }
                },
                _ => drop(path.pop()),
            }
        }
        self.settle_cycles(Finding::Outcomes);
        Ok(true)
    }

    fn list_unsolved(&mut self, ids: &[Id]) -> Result<(), Fault> {
        let mut new = Vec::new();
        for &id in ids {
            if self.table.value(id).outcome().is_none() && self.state(id) == State::Closed {
                self.slot(id);
                new.push(id);
            }
        }
        self.ask_each(&new, |search, at| {
            let (slot, reply) = (search.slot(new[at]), &search.rules.reply);
            if reply.sum().is_some() {
                search.set_state(new[at], State::Sum);
            } else if search.children.is_empty() {
                search.close(slot, Value::at_the_end(reply.result()));
            } else {
                search.hold_children(slot, State::Listed);
                search.decide(slot);
            }
            Ok(())
        })
    }

    /// `None` once a move wins, or none is left to look into.
    fn next_to_follow(&mut self, slot: usize) -> Option<Id> {
        loop {
            let open = &self.open[slot];
            let child = *open.children.get(open.cursor as usize)?;
            if self.table.value(child).outcome() == Some(Outcome::Loss) {
                return None;
            }
            if let State::Listed | State::Sum = self.state(child) {
                return Some(child);
            }
            self.open[slot].cursor += 1;
        }
    }

    /// Closes the position if what is known of its children is enough.
    fn decide(&mut self, slot: usize) -> bool {
        let (mut best, mut is_unsure) = (Outcome::Loss, false);
        for &child in &self.open[slot].children {
            match self.table.value(child).outcome() {
                Some(theirs) => best = best.max(theirs.opposite()),
                None => is_unsure = true,
            }
        }
        let is_decided = best == Outcome::Win || !is_unsure;
        if is_decided {
            self.close(slot, Value::only(best));
        }
        is_decided
    }
}
