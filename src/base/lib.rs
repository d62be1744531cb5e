//! What knows nothing of problems.
//!
//! [`units`] and [`verdict`] are the values that every part shares. A file that a user wrote is decoded by [`text`], and is a
//! [`diagnostic::Document`], which [`yaml`] parses within bounds, or a [`sheet`]; a fault in it points at its line.
//! [`files`] and [`archive`] read folders and archives without leaving them, and [`cache`] keeps what
//! can be made again. [`private`] lists what sandboxes hide. Text reaches people through [`printable`], then [`terminal`] or [`log`].
//! [`output`] writes their files, and [`interrupt`] removes what is [`temporary`] after Ctrl-C.

pub mod archive;
pub mod cache;
pub mod diagnostic;
pub mod files;
pub mod interrupt;
pub mod log;
pub mod output;
pub mod printable;
pub mod private;
pub mod sheet;
pub mod temporary;
pub mod terminal;
pub mod text;
pub mod units;
pub mod verdict;
pub mod yaml;
