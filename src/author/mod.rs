//! For whoever writes a problem: starting one, and proving it sound.

pub mod export;
pub mod import;
pub mod scaffold;
pub mod stress;
pub mod verify;
