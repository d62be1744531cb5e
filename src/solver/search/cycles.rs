//! Solves the positions that wait for one another, backwards from those that are solved.
//!
//! A position is won once a move leads to a loss, and lost once all lead to wins. Taking the
//! shortest first gives the length of best play. What is left is a draw.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::{Search, State};
use crate::value::NONE;
use crate::{Outcome, Value};

/// What can be concluded, which depends on how much was searched.
#[derive(Clone, Copy, PartialEq)]
pub enum Finding {
    Complete,
    Outcomes,
    /// The search was cut short, so nothing is known to be a draw.
    WinsAndLosses,
}

impl Search<'_> {
    pub(super) fn settle_cycles(&mut self, finding: Finding) {
        if self.free_slots.len() == self.open.len() {
            return;
        }
        let is_solved = |value: Value| match finding {
            Finding::Complete => value.is_complete(),
            _ => value.outcome().is_some(),
        };
        // Each move between open positions, as (to, from).
        let mut moves: Vec<(u32, u32)> = Vec::new();
        // For each position: its moves that are not known to lose, and the longest of the others.
        let mut counts = vec![(0u32, 0u32); self.open.len()];
        let mut queue = BinaryHeap::new();
        let mut has_lengths = true;
        let followed: Vec<u32> = self.slots_in(State::Followed).map(|slot| slot as u32).collect();
        for &slot in &followed {
            let (left, longest) = &mut counts[slot as usize];
            for &child in &self.open[slot as usize].children {
                let node = self.table.nodes[child as usize];
                let length = node.value.length.saturating_add(1);
                let outcome = node.value.outcome().filter(|_| is_solved(node.value));
                match outcome {
                    Some(Outcome::Win) => *longest = length.max(*longest),
                    Some(Outcome::Loss) => queue.push(Reverse((length, slot, Outcome::Win))),
                    Some(Outcome::Draw) => {}
                    None => moves.push((node.slot, slot)),
                }
                *left += u32::from(outcome != Some(Outcome::Win));
                has_lengths &= length != NONE || matches!(outcome, None | Some(Outcome::Draw));
            }
            if *left == 0 {
                queue.push(Reverse((*longest, slot, Outcome::Loss)));
            }
        }
        moves.sort_unstable();
        let value = |outcome, length| match finding {
            Finding::Complete => {
                Value::before_a_cycle(outcome, if has_lengths { length } else { NONE })
            }
            _ => Value::only(outcome),
        };
        while let Some(Reverse((length, slot, outcome))) = queue.pop() {
            if self.state(self.open[slot as usize].id) == State::Closed {
                continue;
            }
            self.close(slot as usize, value(outcome, length));
            let (length, first) =
                (length.saturating_add(1), moves.partition_point(|it| it.0 < slot));
            for &(_, from) in moves[first..].iter().take_while(|(to, _)| *to == slot) {
                let (left, longest) = &mut counts[from as usize];
                if outcome == Outcome::Loss {
                    queue.push(Reverse((length, from, Outcome::Win)));
                    continue;
                }
                (*left, *longest) = (*left - 1, length.max(*longest));
                if *left == 0 {
                    queue.push(Reverse((*longest, from, Outcome::Loss)));
                }
            }
        }
        for slot in followed.into_iter().filter(|_| finding != Finding::WinsAndLosses) {
            if self.state(self.open[slot as usize].id) == State::Followed {
                self.close(slot as usize, value(Outcome::Draw, NONE));
            }
        }
    }
}
