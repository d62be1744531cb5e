//! The organiser's pages and actions.

pub mod clock;
pub mod control;
pub mod rejudge;
pub mod reveal;
pub mod submissions;
pub mod teams;
