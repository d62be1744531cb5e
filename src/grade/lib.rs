//! Grades a class: students' files in, a table of marks out.
//!
//! An [`Assignment`] reads a folder or an archive as a [`Class`], in which each student has attempts
//! at each problem. A [`Map`] and a [`Roster`] guide it, and a [`Deadline`] dates the attempts.
//! A [`Grader`] has each [`task::Task`] judge them and gives [`Grades`]. [`TeacherMarks`] change
//! those, and a [`Gradebook`] and [`output`] hand them on.
//! [`suggestions`] tries what has no place, [`stress`] looks for inputs that programs fail, and
//! [`similarity`] looks for copied work.

mod assignment;
mod class;
mod dates;
mod deadline;
mod grader;
mod marks;
mod mistakes;
#[deny(clippy::disallowed_methods)]
pub mod output;
mod roster;
pub mod similarity;
pub mod stress;
mod student_programs;
pub mod suggestions;
mod task;
mod teacher;

pub use self::assignment::Assignment;
pub use self::class::{Class, Guide, Map, Skipped};
pub use self::dates::{DateOrder, WrittenTime};
pub use self::deadline::{Deadline, LatePenalty};
pub use self::grader::{CountedAttempt, Grader};
pub use self::marks::{AttemptStatus, Grades, Mark, Marks};
pub use self::roster::{Gradebook, NamedColumn, Roster};
pub use self::student_programs::StudentPrograms;
pub use self::teacher::TeacherMarks;

/// A list that is short enough for a warning.
fn first_few(items: &[String]) -> String {
    const SHOWN: usize = 10;
    let list = sprague_base::printable::printable_line(&items[..items.len().min(SHOWN)].join("; "));
    match items.len().saturating_sub(SHOWN) {
        0 => list,
        more => format!("{list}; and {more} more"),
    }
}
