//! Contests: their files, and their scoring rules as pure functions.

mod board;
pub mod clics;
mod disclosure;
mod feed;
mod file;
mod keys;
pub mod practice;
mod problems;
mod rules;
mod standings;
pub mod store;

pub use board::Board;
pub use feed::{Feed, FeedProblem};
pub use file::{Contest, ProblemSet};
pub use problems::ContestProblem;
pub use rules::{Attempt, Outcome, Rules, Style, Team};
pub use standings::{ProblemScore, Row, standings};
