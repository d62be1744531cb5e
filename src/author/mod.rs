//! For whoever writes a problem: starting one, probing it, and moving it in and out.
//!
//! [`scaffold`] writes a first problem. [`verify`] gives a `Verification` of its tests, programs and
//! solutions, and [`stress`] a `Report` on one solution. Each does its work through a `Judge`, and has
//! a `view` that draws the result. [`import`] and [`export`] speak other people's formats.

mod answers;
pub mod booklet;
pub mod export;
pub mod growth;
pub mod harden;
pub mod import;
pub mod learn;
mod legality;
pub mod save;
pub mod scaffold;
mod spec_edit;
pub mod stress;
pub mod verify;
