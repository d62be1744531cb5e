//! x

pub mod archive;
pub mod cache;
pub mod diagnostic;
pub mod files;
pub mod printable;
pub mod terminal;
pub mod units;
pub mod verdict;
pub mod yaml;
