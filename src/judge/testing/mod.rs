//! Runs a built solution on tests.
//!
//! [`schedule`] shares the tests among jobs. Each job has a [`runner::TestRunner`], which passes the
//! [`output`] to a checker or lets the solution [`interact`], and has [`assess`] name the verdict.
//! [`debug`] and `cases` explain a failure afterwards.

pub mod assess;
pub mod awards;
pub mod cases;
pub mod debug;
mod forked;
pub mod interact;
pub mod named_files;
pub mod output;
pub mod play;
pub mod runner;
pub mod schedule;
pub mod submitted;
pub mod trial;
