//! The pages that contestants and spectators see. Each works without script.
//!
//! An element with `data-live` is fetched again when one of the topics that it names is signalled.

pub mod account;
mod chart;
pub mod clarifications;
pub mod editor;
pub mod ladder;
pub mod layout;
pub mod lobby;
mod outputs;
pub mod parts;
pub mod play;
pub mod problems;
pub mod result;
pub mod scoreboard;
pub mod standings;
pub mod submissions;
pub mod why;

pub use layout::refusal;
