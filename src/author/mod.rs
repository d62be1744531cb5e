//! For whoever writes a problem: starting one, probing it, and moving it in and out.
//!
//! [`scaffold`] writes a first problem. [`verify`] gives a `Verification` of its tests, programs and
//! solutions, and [`stress`] a `Report` on one solution. Each does its work through a `Judge`, and has
//! a `view` that draws the result. [`import`] and [`export`] speak other people's formats.

pub mod export;
pub mod import;
pub mod scaffold;
pub mod stress;
pub mod verify;
