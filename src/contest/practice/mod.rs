//! A timed contest for one person, kept in the store between commands.

mod ghosts;
mod history;
mod review;
mod state;
pub mod view;

pub use ghosts::Ghosts;
pub use history::History;
pub use review::{Review, SubmissionSummary};
pub use state::{Practice, Settings, Submission};
