//! For whoever writes a problem: starting one, proving it sound, and moving it in and out.
//!
//! [`scaffold`] writes a first problem, or [`pasted`] one from LeetCode, and [`verify`] gives a `Verification` of its tests, programs
//! and solutions. [`import`] and [`export`] speak other people's formats, and [`booklet`] prints
//! a contest's statements. [`bundle`] makes one file of a solution and its author's library.

#![deny(clippy::disallowed_methods)]

pub mod booklet;
pub mod bundle;
pub mod export;
pub mod import;
pub mod pasted;
pub mod scaffold;
pub mod verify;
