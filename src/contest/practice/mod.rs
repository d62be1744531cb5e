//! A timed contest for one person, kept in the store between commands.

mod ghosts;
mod history;
mod pick;
mod review;
mod solved;
mod start;
mod state;
pub mod view;

pub use ghosts::Ghosts;
pub use history::History;
pub use pick::pick;
pub use review::{Review, SubmissionSummary};
pub use solved::Solved;
pub use start::Plan;
pub use state::{Practice, PracticeSubmission, Settings};
