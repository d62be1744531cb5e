//! Lets two sides take turns until the game is over. It blocks, beside the solver.

use std::collections::HashMap;
use std::hash::{BuildHasher, RandomState};
use std::time::Duration;

use sprague_solver::{Fault, Outcome, Pipes, Position, Silence, Solver, Turn};

use super::Mistake;

/// A game is drawn when one player faces one position this often.
pub const REPETITIONS: u8 = 3;
/// While a bot thinks, the rules are asked about all its moves, if they are this few.
const FEW_MOVES: usize = 4;

/// How a game begins.
#[derive(Clone, Debug)]
pub struct Start {
    pub position: String,
    /// Decides the opening, and the number that each bot finds in `SPRAGUE_SEED`.
    pub seed: u64,
    /// How many moves are drawn by lot before the bots take over.
    pub opening: usize,
}

/// A number that follows from these, and looks unrelated to them.
pub fn mix(seed: u64, number: u64) -> u64 {
    let hash = blake3::hash([seed, number].map(u64::to_le_bytes).as_flattened());
    u64::from_le_bytes(hash.as_bytes().as_chunks().0[0])
}

pub(super) enum Side {
    /// `patience` is the time by the clock that it has left for its moves.
    Bot {
        pipes: Pipes,
        patience: Duration,
    },
    Solver,
}

/// Why a game is over. The last two are the doing of the player to move.
pub(super) enum End {
    NoMove,
    Repeated,
    Long,
    Illegal(String),
    Silent(Silence),
}

pub(super) struct PlayedMove {
    pub position: Position,
    pub picture: String,
    pub name: String,
}

pub(super) struct Played {
    pub moves: Vec<PlayedMove>,
    pub last: Turn,
    pub end: End,
}

pub(super) fn play(
    solver: &mut Solver,
    sides: &mut [Side; 2],
    start: &Start,
    max_moves: usize,
) -> Result<Played, Fault> {
    let (mut moves, mut position) = (Vec::new(), Position::from(&*start.position));
    let (mut seen, hasher) = (HashMap::<u64, u8>::new(), RandomState::new());
    loop {
        let (mut turn, side) = (solver.turn(&position)?, moves.len() % 2);
        let times = seen.entry(hasher.hash_one((&turn.position, side))).or_default();
        *times += 1;
        let chosen = if turn.moves.is_empty() {
            Err(End::NoMove)
        } else if *times == REPETITIONS {
            Err(End::Repeated)
        } else if moves.len() >= max_moves {
            Err(End::Long)
        } else if moves.len() < start.opening {
            // By name, as the rules may list moves in any order.
            turn.moves.sort_by(|one, other| one.name.cmp(&other.name));
            Ok((mix(start.seed, moves.len() as u64) % turn.moves.len() as u64) as usize)
        } else {
            sides[side].choose(solver, &turn)?
        };
        let chosen = match chosen {
            Ok(at) => turn.moves.swap_remove(at),
            Err(end) => return Ok(Played { moves, last: turn, end }),
        };
        moves.push(PlayedMove {
            position: turn.position,
            picture: turn.picture,
            name: chosen.name,
        });
        position = chosen.to;
    }
}

impl Side {
    pub(super) fn choose(
        &mut self,
        solver: &mut Solver,
        turn: &Turn,
    ) -> Result<Result<usize, End>, Fault> {
        let Self::Bot { pipes, patience } = self else {
            return Ok(solver.advise(&turn.position)?.best.ok_or(End::NoMove));
        };
        pipes.send(&turn.position.to_string());
        pipes.flush();
        if turn.moves.len() <= FEW_MOVES {
            solver.look_ahead(turn)?;
        }
        loop {
            let said = match pipes.receive(patience, false) {
                Ok(line) => String::from_utf8_lossy(line),
                Err(silence) => return Ok(Err(End::Silent(silence))),
            };
            match turn.find(&said) {
                Some(at) => return Ok(Ok(at)),
                None if said.trim().is_empty() => {}
                None => return Ok(Err(End::Illegal(said.trim().to_owned()))),
            }
        }
    }
}

/// The first move by which the first player did worse than they could. The start must be solved.
pub(super) fn first_mistake(
    solver: &mut Solver,
    played: &Played,
) -> Result<Option<Mistake>, Fault> {
    for (at, own) in played.moves.iter().enumerate().step_by(2) {
        let next = played.moves.get(at + 1).map_or(&played.last.position, |next| &next.position);
        let (was, became) = (solver.outcome(&own.position)?, solver.outcome(next)?.opposite());
        if became < was {
            return Ok(Some(Mistake::new(at + 1, &solver.advise(&own.position)?, became)));
        }
    }
    Ok(None)
}

impl Played {
    /// The side that was to move at the end.
    pub fn mover(&self) -> usize {
        self.moves.len() % 2
    }

    /// For the first player.
    pub fn outcome(&self) -> Outcome {
        let movers = match self.end {
            End::NoMove => self.last.result,
            End::Repeated | End::Long => Outcome::Draw,
            End::Illegal(_) | End::Silent(_) => Outcome::Loss,
        };
        if self.mover() == 0 { movers } else { movers.opposite() }
    }
}
