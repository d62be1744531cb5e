//! Contests: their files, their scoring rules, and what is kept of them.
//!
//! A [`Contest`] is a file that lists [`ContestProblem`]s and states [`Rules`]. [`standings`] is a
//! pure function from [`Attempt`]s to ranked [`StandingsRow`]s, and a [`Feed`] holds a whole contest's
//! attempts. [`store`] keeps submissions and judgements in SQL, for [`practice`] and for the
//! server, with each problem as a [`package`]. What anyone may see of them is for [`Viewer`] to say.
//! [`lookup`] finds the problem that a label, a short name or a solution's file stands for.

mod board;
pub mod clics;
mod disclosure;
mod feed;
mod file;
mod keys;
pub mod lookup;
pub mod outputs;
pub mod package;
pub mod practice;
mod problems;
mod rules;
mod standings;
pub mod store;
pub mod team_name;

pub use self::board::Board;
pub use self::disclosure::{Viewer, hands_out_inputs};
pub use self::feed::{Feed, FeedProblem};
pub use self::file::{Contest, ProblemSet, parse_time};
pub use self::problems::ContestProblem;
pub use self::rules::{Attempt, AttemptOutcome, Rules, Style, Team};
pub use self::standings::{ProblemScore, StandingsRow, standings};
