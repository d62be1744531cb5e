//! What the player to move faces, with moves for the sums whose rules name none.

use std::fmt;
use std::sync::Arc;

use rustc_hash::FxHashSet;

use crate::reply::Reply;
use crate::{Fault, Outcome, Solver};

/// A sum that unfolds to more parts than this is taken to hold itself.
const MOST_PARTS: usize = 100_000;

/// A line that the rules read, or a sum of them, which is written as in `3 + 4`.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Position(Parts);

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
enum Parts {
    One(String),
    Several(Vec<String>),
}

impl Position {
    pub(crate) fn parts(&self) -> &[String] {
        match &self.0 {
            Parts::One(whole) => std::slice::from_ref(whole),
            Parts::Several(parts) => parts,
        }
    }
}

impl<T: Into<String>> From<T> for Position {
    fn from(text: T) -> Self {
        Self(Parts::One(text.into()))
    }
}

impl fmt::Display for Position {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.0 {
            Parts::One(whole) => out.write_str(whole),
            Parts::Several(parts) => out.write_str(&parts.join(" + ")),
        }
    }
}

#[derive(Clone, Debug)]
pub struct Move {
    pub name: String,
    /// What the opponent then faces.
    pub to: Position,
}

/// A position and its moves. The game is over if there are none.
#[derive(Clone, Debug)]
pub struct Turn {
    /// A sum is unfolded, and has lost the parts that are over.
    pub position: Position,
    /// May be empty.
    pub picture: String,
    pub moves: Vec<Move>,
    /// For the player to move, once the game is over.
    pub result: Outcome,
}

impl Turn {
    /// The move that a player named, however they spaced it.
    pub fn find(&self, name: &str) -> Option<usize> {
        let is_alike = |it: &Move| it.name.split_whitespace().eq(name.split_whitespace());
        let exact = self.moves.iter().position(|it| it.name == name);
        exact.or_else(|| self.moves.iter().position(is_alike))
    }

    fn of(text: &str, reply: &Reply) -> Self {
        let moves = reply.moves().map(|(name, to)| Move { name: name.into(), to: to.into() });
        let (picture, result) = (reply.picture(), reply.result());
        Self { position: text.into(), picture, moves: moves.collect(), result }
    }

    /// A move is named with its part, as in `4: 1`.
    fn of_sum(parts: &[(String, Arc<Reply>)]) -> Self {
        let texts: Vec<String> = parts.iter().map(|(text, _)| text.clone()).collect();
        let (mut moves, mut named) = (Vec::new(), FxHashSet::default());
        for (at, (text, reply)) in parts.iter().enumerate().filter(|(_, it)| named.insert(&it.0)) {
            for (name, to) in reply.moves() {
                let mut after = texts.clone();
                after[at] = to.into();
                let to = Position(Parts::Several(after));
                moves.push(Move { name: format!("{text}: {name}"), to });
            }
        }
        let pictures = parts.iter().map(|(_, reply)| reply.picture()).filter(|it| !it.is_empty());
        let picture = pictures.collect::<Vec<_>>().join("\n");
        Self { position: Position(Parts::Several(texts)), picture, moves, result: Outcome::Loss }
    }
}

impl Solver {
    pub fn turn(&mut self, position: &Position) -> Result<Turn, Fault> {
        if let [whole] = position.parts() {
            let reply = self.rules.reply_to(whole)?;
            if !reply.is_only_a_sum() {
                return Ok(Turn::of(whole, &reply));
            }
        }
        let mut folded: Vec<String> = position.parts().iter().rev().cloned().collect();
        let (mut parts, mut count) = (Vec::new(), 0);
        while let Some(part) = folded.pop() {
            let reply = self.rules.reply_to(&part)?;
            count += 1;
            if count > MOST_PARTS || reply.result() != Outcome::Loss {
                return Err(Fault::BadSum { position: position.to_string(), part });
            } else if reply.is_only_a_sum() {
                folded.extend(reply.sum().into_iter().flatten().rev().map(String::from));
            } else if reply.moves().len() > 0 {
                parts.push((part, reply));
            }
        }
        Ok(match &parts[..] {
            [] => Turn { position: position.clone(), ..Turn::of_sum(&[]) },
            [(part, reply)] => Turn::of(part, reply),
            parts => Turn::of_sum(parts),
        })
    }

    /// Asks at once about the positions that the moves of `turn` lead to.
    pub fn look_ahead(&mut self, turn: &Turn) -> Result<(), Fault> {
        let parts = turn.moves.iter().flat_map(|it| it.to.parts());
        self.rules.keep(&parts.map(String::as_str).collect::<Vec<_>>())
    }
}
