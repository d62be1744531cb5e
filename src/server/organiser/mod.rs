//! The organiser's pages and actions.

pub mod changes;
pub mod clock;
pub mod control;
mod effects;
pub mod finalise;
mod notices;
pub mod rejudge;
pub mod reveal;
pub mod submissions;
pub mod teams;
pub mod test_files;
