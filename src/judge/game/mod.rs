//! Runs a game's rules and its bots in sandboxes, for the solver.
//!
//! A [`Referee`] keeps one job's rules program running, and answers questions on positions. It also
//! lets two sides play one game, whose [`GameRecord`] a test keeps as evidence. [`Matches`] does
//! that for any two bots. What is solved is shared by a judge's jobs, and kept in the cache.

mod answers;
mod bots;
mod faults;
mod matches;
mod record;
mod referee;
mod turns;

pub use sprague_solver::{
    Advice, Analyses, Analysis, Detail, Limit, Move, Outcome, Position, Reach, Turn, Value,
};

pub(crate) use self::bots::Bot;
pub use self::faults::stopped_at;
pub(crate) use self::faults::too_large;
pub use self::matches::Matches;
pub use self::record::{GameRecord, Mistake, Step, quoted};
pub use self::referee::Referee;
pub(crate) use self::referee::Solved;
pub use self::turns::{REPETITIONS, Start, mix};
