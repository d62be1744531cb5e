//! Grades a class: students' files in, a table of marks out.

mod class;
mod grader;
mod marks;
pub mod output;
pub mod similarity;

pub use class::{Class, Names, Search, Skipped};
pub use grader::{Counting, Grader, Task};
pub use marks::{Grades, Mark, Marks, Status};
