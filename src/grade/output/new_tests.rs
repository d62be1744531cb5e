//! The tests that a class shows a problem to lack, in the terminal.

use serde::Serialize;
use sprague_base::terminal::style::{BOLD, paint};
use sprague_base::terminal::{Block, count};

use crate::stress::NewTest;
use crate::{Grades, first_few};

/// As JSON, this is the document that `harden --class --format json` prints.
#[derive(Serialize)]
pub struct Hardened<'a> {
    pub problem: &'a str,
    /// How many students pass every test.
    pub accepted: usize,
    pub new_tests: &'a [NewTest],
    pub saved: Vec<String>,
}

impl<'a> Hardened<'a> {
    /// For problem number `at`, once it has been searched.
    pub fn of(grades: &'a Grades, at: usize) -> Option<Self> {
        let problem = &grades.problems[at];
        let accepted = grades.students.iter().filter(|it| it.results[at].attempt.is_accepted());
        let new_tests = problem.new_tests.as_deref()?;
        Some(Self {
            problem: &problem.id,
            accepted: accepted.count(),
            new_tests,
            saved: Vec::new(),
        })
    }

    pub fn summary(&self) -> String {
        let (accepted, tests) = (self.accepted, count(self.new_tests.len(), "new test"));
        match self.new_tests.iter().map(|it| it.students.len()).sum() {
            0 => format!("No new input fails any of the {accepted} who pass every test"),
            failing => {
                format!("{tests} would fail {failing} of the {accepted} who pass every test")
            }
        }
    }

    pub fn render(&self) -> String {
        let heading = sprague_base::printable::printable_line(self.problem);
        let mut text = format!("{}: {}\n", paint(BOLD, heading), self.summary());
        for NewTest { input, expected, students, .. } in self.new_tests {
            let mut block = Block::default();
            block.text("input", input, 8);
            block.text("expected", expected, 8);
            block.lines("fails", [first_few(students)]);
            text += &format!("\n{}", block.finish());
        }
        if !self.saved.is_empty() {
            text += &format!("\nSaved {}\n", self.saved.join(", "));
        } else if !self.new_tests.is_empty() {
            text +=
                "\nTo add them to the problem, run `sprague harden PROBLEM --class CLASS --save`\n";
        }
        text
    }
}
