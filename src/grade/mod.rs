//! Grades a class: students' files in, a table of marks out.
//!
//! An [`Assignment`] reads a folder or a zip as a [`Class`], in which each student has attempts at
//! each problem. A [`Grader`] judges those and gives [`Grades`], which [`output`] writes as a table,
//! CSV, JUnit or pages. [`similarity`] looks for copied work.

mod assignment;
mod class;
mod grader;
mod marks;
pub mod output;
pub mod similarity;

pub use assignment::Assignment;
pub use class::{Class, Names, Skipped};
pub use grader::{Counting, Grader, Task};
pub use marks::{Grades, Mark, Marks, Status};
