//! The organiser's pages and actions.

pub mod changes;
pub mod clock;
pub mod control;
mod effects;
pub mod extra_time;
pub mod finalise;
mod notices;
mod preview;
pub mod rejudge;
pub mod reveal;
pub mod stress;
pub mod submissions;
pub mod teams;
pub mod test_files;
mod visibility;
