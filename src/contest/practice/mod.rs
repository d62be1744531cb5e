//! A timed contest for one person, kept in the store between commands.

mod ghosts;
mod history;
mod review;
mod start;
mod state;
pub mod view;

pub use ghosts::Ghosts;
pub use history::History;
pub use review::{Review, SubmissionSummary};
pub use start::Plan;
pub use state::{Practice, PracticeSubmission, Settings};
