//! Grades a class: students' files in, a table of marks out.
//!
//! An [`Assignment`] reads a folder or an archive as a [`Class`], in which each student has attempts
//! at each problem. A [`Map`] and a [`Roster`] guide it, and a [`Deadline`] dates the attempts.
//! A [`Grader`] has each [`task::Task`] judge them and gives [`Grades`], which a [`Gradebook`] and
//! [`output`] hand on. [`suggestions`] tries what has no place, and [`similarity`] looks for copied work.

mod assignment;
mod class;
mod dates;
mod deadline;
mod grader;
mod marks;
#[deny(clippy::disallowed_methods)]
pub mod output;
mod roster;
pub mod similarity;
pub mod suggestions;
mod task;

pub use self::assignment::Assignment;
pub use self::class::{Class, Guide, Map, Skipped};
pub use self::dates::WrittenTime;
pub use self::deadline::{Deadline, LatePenalty};
pub use self::grader::{CountedAttempt, Grader};
pub use self::marks::{AttemptStatus, Grades, Mark, Marks};
pub use self::roster::{Gradebook, Roster};

/// A list that is short enough for a warning.
fn first_few(items: &[String]) -> String {
    const SHOWN: usize = 10;
    let list = sprague_base::printable::printable_line(&items[..items.len().min(SHOWN)].join("; "));
    match items.len().saturating_sub(SHOWN) {
        0 => list,
        more => format!("{list}; and {more} more"),
    }
}
