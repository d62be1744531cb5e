//! Runs a built solution on tests.
//!
//! [`schedule`] shares the tests among jobs. Each job has a [`runner::TestRunner`], which passes the
//! [`output`] to a checker or lets the solution [`interact`] or [`communicate`], and has [`assess`]
//! name the verdict. [`debug`], [`explain`] and `cases` say more of a failure.

pub mod assess;
pub mod awards;
mod bot;
pub mod cases;
pub mod communicate;
pub mod debug;
pub mod explain;
mod forked;
pub mod interact;
pub mod named_files;
pub mod output;
pub mod play;
pub mod runner;
pub mod schedule;
pub mod submitted;
pub mod traceback;
pub mod trial;
pub mod unanswered;
