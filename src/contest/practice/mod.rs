//! A timed contest for one person, kept in the store between commands.
//!
//! The futures of a [`PracticeHistory`] are boxed, or the binary would compile them again at each build.

mod ghosts;
mod history;
mod judging;
mod kept;
mod pick;
mod progress;
mod review;
mod solved;
mod start;
mod state;
pub mod view;

pub use ghosts::Ghosts;
pub use history::PracticeHistory;
pub use judging::{JudgingLock, MakeContext};
pub use pick::pick;
pub use progress::Progress;
pub use review::{Review, SubmissionSummary};
pub use solved::Solved;
pub use start::PracticePlan;
pub use state::{Practice, PracticeSettings, PracticeSubmission};
