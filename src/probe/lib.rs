//! Searches over a problem's inputs.
//!
//! [`stress`] looks for one that a solution fails, [`growth`] times a solution as they grow, and
//! [`harden`] finds those that tell planted mistakes from right solutions. Each draws from the
//! problem's grammar, or from one that [`learn`] works out from its tests, runs programs through a
//! `Judge`, and has a `view` that draws the result. [`save`] keeps an input as a test.

#![deny(clippy::disallowed_methods)]

pub mod answers;
pub mod growth;
pub mod harden;
pub mod learn;
mod legality;
pub mod pool;
pub mod save;
pub mod sizes;
mod spec_edit;
pub mod stress;
pub mod trace;
