//! One search: the positions that are still open, and the questions that are on their way.
//!
//! [`complete`] solves all that can follow a position, and [`outcome`] stops at the first winning
//! move. Both leave what depends on a cycle to [`cycles`]. Neither recurses, and a position's moves
//! are held only until it is solved.

mod complete;
mod cycles;
mod outcome;

use std::collections::VecDeque;
use std::time::Instant;

use crate::rules::{Rules, is_audited};
use crate::table::{Id, MOST_TEXT, Table};
use crate::value::NONE;
use crate::{Fault, Limit, OnProgress, Reach, Value};

/// What the searches for one answer may still use.
pub struct Budget {
    pub limit: Limit,
    pub asked: usize,
    pub on_progress: Option<OnProgress>,
}

#[derive(Clone, Copy, PartialEq)]
pub enum State {
    Wanted,
    Asked,
    /// Its moves are known, and the search for an outcome has yet to follow them.
    Listed,
    /// Each of its moves is solved, or open itself.
    Followed,
    Sum,
    /// It is solved, or the search has not met it.
    Closed,
}

/// A position that is not solved yet.
struct Open {
    id: Id,
    /// Where its moves lead, or the parts of its sum.
    children: Box<[Id]>,
    /// How many of its children need no more attention.
    cursor: u32,
    /// Each position waits for one child at a time, so two slots make the lists of who waits.
    first_waiter: u32,
    next_waiter: u32,
}

pub struct Search<'a> {
    pub table: &'a mut Table,
    pub rules: &'a mut Rules,
    budget: &'a mut Budget,
    open: Vec<Open>,
    free_slots: Vec<u32>,
    /// The bytes of the lists of children, and of what the caller holds.
    pub held: usize,
    /// The last is asked about first, which keeps few positions open. It may hold one twice.
    wanted: Vec<Id>,
    asked: VecDeque<Id>,
    /// Of the last reply.
    pub children: Vec<Id>,
    replies: usize,
    audited: Vec<(Id, u64)>,
    solved: Vec<Id>,
    /// Scratch space.
    woken: Vec<u32>,
    seen: Vec<bool>,
}

/// What `work` solves stays in the table, unless the rules turn out to be broken.
pub fn run<T>(
    table: &mut Table,
    rules: &mut Rules,
    budget: &mut Budget,
    work: impl FnOnce(&mut Search) -> Result<T, Fault>,
) -> Result<T, Fault> {
    let began = Instant::now();
    let mut search = Search {
        table,
        rules,
        budget,
        open: Vec::new(),
        free_slots: Vec::new(),
        held: 0,
        wanted: Vec::new(),
        asked: VecDeque::new(),
        children: Vec::new(),
        replies: 0,
        audited: Vec::new(),
        solved: Vec::new(),
        woken: Vec::new(),
        seen: Vec::new(),
    };
    let mut result = work(&mut search);
    if let Err(Fault::TooLarge(reach)) = &mut result {
        search.settle_cycles(cycles::Finding::WinsAndLosses);
        reach.solved = search.solved.len();
    }
    if let Ok(_) | Err(Fault::TooLarge(_)) = result {
        result = search.audit().and(result);
    }
    if !matches!(result, Ok(_) | Err(Fault::TooLarge(_))) {
        search.solved.iter().for_each(|&id| search.table.nodes[id as usize].value = Value::UNKNOWN);
    } else if !search.solved.is_empty() {
        search.table.unsaved_work += began.elapsed();
    }
    for open in &search.open {
        let node = &mut search.table.nodes[open.id as usize];
        (node.state, node.slot) = (State::Closed, NONE);
    }
    result
}

impl Search<'_> {
    /// The position's slot among the open ones, which it joins if need be.
    fn slot(&mut self, id: Id) -> usize {
        let node = &mut self.table.nodes[id as usize];
        if node.slot == NONE {
            let children = Box::default();
            let open = Open { id, children, cursor: 0, first_waiter: NONE, next_waiter: NONE };
            node.state = State::Wanted;
            node.slot = self.free_slots.pop().unwrap_or(self.open.len() as u32);
            match self.open.get_mut(node.slot as usize) {
                Some(free) => *free = open,
                None => self.open.push(open),
            }
        }
        node.slot as usize
    }

    fn state(&self, id: Id) -> State {
        self.table.nodes[id as usize].state
    }

    fn set_state(&mut self, id: Id, state: State) {
        self.table.nodes[id as usize].state = state;
    }

    /// The slots of the positions that are in `state`. A free slot still names its last position.
    fn slots_in(&self, state: State) -> impl Iterator<Item = usize> {
        (0..self.open.len()).filter(move |&slot| {
            let node = &self.table.nodes[self.open[slot].id as usize];
            node.state == state && node.slot as usize == slot
        })
    }

    /// Keeps the children of the last reply.
    fn hold_children(&mut self, slot: usize, state: State) {
        self.held += size_of_val(&self.children[..]);
        self.open[slot].children = self.children[..].into();
        self.set_state(self.open[slot].id, state);
    }

    fn close(&mut self, slot: usize, value: Value) {
        let open = &mut self.open[slot];
        self.held -= size_of_val(&*std::mem::take(&mut open.children));
        let node = &mut self.table.nodes[open.id as usize];
        (node.value, node.state, node.slot) = (value, State::Closed, NONE);
        self.solved.push(open.id);
        self.free_slots.push(slot as u32);
    }

    fn may_ask(&self) -> bool {
        self.rules.has_room() && self.budget.asked < self.budget.limit.positions
    }

    fn ask(&mut self, id: Id) {
        self.rules.ask(self.table.text(id));
        self.asked.push_back(id);
        self.budget.asked += 1;
    }

    /// Reads the next reply, which must be on its way, and lists its children.
    fn receive(&mut self) -> Result<Id, Fault> {
        if self.bytes() > self.budget.limit.bytes || self.table.texts.len() > MOST_TEXT {
            return Err(self.too_large(true));
        }
        let id = self.asked.pop_front().ok_or_else(|| self.too_large(false))?;
        let reply = self.rules.receive(self.table.text(id))?;
        match reply.sum() {
            Some(parts) => self.table.ids(parts, &mut self.children),
            None => self.table.ids(reply.moves().map(|(_, to)| to), &mut self.children),
        }
        if is_audited(self.replies) {
            self.audited.push((id, reply.digest()));
            self.rules.refuse_namesakes(self.table.text(id))?;
            self.budget.on_progress.iter().for_each(|report| report(self.budget.asked));
        }
        self.replies += 1;
        Ok(id)
    }

    /// Asks about all of `ids`, and calls `each` after every reply.
    fn ask_each(
        &mut self,
        ids: &[Id],
        mut each: impl FnMut(&mut Self, usize) -> Result<(), Fault>,
    ) -> Result<(), Fault> {
        let mut next = 0;
        for at in 0..ids.len() {
            while next < ids.len() && self.may_ask() {
                self.ask(ids[next]);
                next += 1;
            }
            self.receive()?;
            each(self, at)?;
        }
        Ok(())
    }

    fn bytes(&self) -> usize {
        let ids = self.wanted.len() + self.solved.len();
        self.table.bytes() + size_of_val(&self.open[..]) + self.held + ids * size_of::<Id>()
    }

    fn too_large(&self, out_of_memory: bool) -> Fault {
        let (positions, solved) = (self.budget.asked, self.solved.len());
        Fault::TooLarge(Reach { positions, solved, bytes: self.bytes(), out_of_memory })
    }

    /// Reads the replies that are no longer needed, and asks about some positions again.
    fn audit(&mut self) -> Result<(), Fault> {
        for id in self.asked.drain(..) {
            self.rules.receive(self.table.text(id))?;
        }
        for some in self.audited.chunks(1024) {
            some.iter().for_each(|&(id, _)| self.rules.ask(self.table.text(id)));
            for &(id, digest) in some {
                let position = self.table.text(id);
                if self.rules.receive(position)?.digest() != digest {
                    return Err(Fault::TwoAnswers { position: position.into() });
                }
            }
        }
        Ok(())
    }
}
