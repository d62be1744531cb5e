//! Asks a running rules program about positions.

use std::sync::Arc;
use std::time::Duration;

use rustc_hash::FxHashMap;

use crate::reply::Reply;
use crate::{Fault, Pipes};

/// How many positions may wait for their replies.
const WINDOW: usize = 1024;
const KEPT_BYTES: usize = 32 << 20;

/// Which of the positions that are asked about are asked about again, to catch rules that use chance.
pub fn is_audited(ordinal: usize) -> bool {
    ordinal < 256 || ordinal.is_multiple_of(64)
}

pub struct Rules {
    pipes: Pipes,
    patience: Duration,
    unanswered: usize,
    unflushed: usize,
    /// The last one that was received.
    pub reply: Reply,
    /// Replies to positions of play, which often come again.
    kept: FxHashMap<Box<str>, Arc<Reply>>,
    kept_bytes: usize,
}

impl Rules {
    pub fn new(pipes: Pipes, patience: Duration) -> Self {
        let (reply, kept) = Default::default();
        Self { pipes, patience, unanswered: 0, unflushed: 0, reply, kept, kept_bytes: 0 }
    }

    pub fn has_room(&self) -> bool {
        self.unanswered < WINDOW
    }

    pub fn ask(&mut self, position: &str) {
        self.pipes.send(position);
        self.unanswered += 1;
        self.unflushed += 1;
        if self.unflushed == WINDOW / 4 {
            self.unflushed = 0;
            self.pipes.flush();
        }
    }

    /// Reads the next reply, which is to `position`.
    pub fn receive(&mut self, position: &str) -> Result<&Reply, Fault> {
        let line = self.pipes.receive(&mut { self.patience }, self.unanswered >= WINDOW / 2);
        let line = line.map_err(|silence| Fault::NoReply { position: position.into(), silence })?;
        self.unanswered -= 1;
        self.reply.read(line).map_err(|cause| Fault::Unreadable {
            position: position.into(),
            reply: String::from_utf8_lossy(line).into_owned(),
            cause,
        })?;
        Ok(&self.reply)
    }

    /// The reply to one position of play.
    pub fn reply_to(&mut self, position: &str) -> Result<Arc<Reply>, Fault> {
        if let Some(reply) = self.kept.get(position) {
            return Ok(reply.clone());
        }
        self.keep(&[position])?;
        Ok(self.kept[position].clone())
    }

    /// Asks at once about those of `positions` whose replies are not kept.
    pub fn keep(&mut self, positions: &[&str]) -> Result<(), Fault> {
        if self.kept_bytes > KEPT_BYTES {
            (self.kept, self.kept_bytes) = Default::default();
        }
        let new = positions.iter().filter(|it| !self.kept.contains_key(**it));
        let times = (self.kept.len()..).map(|ordinal| 1 + usize::from(is_audited(ordinal)));
        let new: Vec<_> = new.zip(times).flat_map(|(&it, n)| std::iter::repeat_n(it, n)).collect();
        new.iter().for_each(|position| self.ask(position));
        for position in new {
            self.receive(position)?;
            match self.kept.get(position) {
                Some(earlier) if earlier.digest() == self.reply.digest() => {}
                Some(_) => return Err(Fault::TwoAnswers { position: position.into() }),
                None => {
                    self.refuse_namesakes(position)?;
                    self.kept_bytes += position.len() + self.reply.bytes();
                    self.kept.insert(position.into(), Arc::new(self.reply.clone()));
                }
            }
        }
        Ok(())
    }

    /// A player could not say which of two moves with one name is meant.
    pub fn refuse_namesakes(&self, position: &str) -> Result<(), Fault> {
        let mut moves: Vec<_> = self.reply.moves().collect();
        moves.sort_unstable();
        let Some([(name, one), (_, other)]) =
            moves.array_windows().find(|[one, other]| one.0 == other.0 && one.1 != other.1)
        else {
            return Ok(());
        };
        Err(Fault::Unreadable {
            position: position.into(),
            reply: format!("… {name:?}: {one:?} … {name:?}: {other:?} …"),
            cause: "two moves have the same name".into(),
        })
    }
}
