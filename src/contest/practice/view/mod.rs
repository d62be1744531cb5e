//! A practice in the terminal.

pub mod history;
pub mod overview;
pub mod progress;
pub mod review;
pub mod standings;

use sprague_base::printable::printable_line;
use sprague_base::terminal::style::{BOLD, paint};

use super::Practice;
use crate::{Board, Style, clics};

/// As in `Club Night · 1:12:05 left`.
pub fn heading(practice: &Practice) -> String {
    format!("{} · {}", paint(BOLD, printable_line(&practice.name)), clock(practice))
}

pub fn clock(practice: &Practice) -> String {
    match (practice.time_left(), practice.finished) {
        (Some(left), _) => format!("{} left", clics::clock(left)),
        (None, None) => "time is up: `sprague finish` gives the review".into(),
        (None, Some(_)) => format!("finished at {}", clics::clock(practice.elapsed())),
    }
}

/// As in `2 of 5 solved · total time 83 · rank 7 of 120`.
pub fn position(board: &Board) -> String {
    let you = board.row_of(Practice::YOU).expect("the user is a team");
    let result = match board.contest.rules.scoring {
        Style::Icpc => {
            format!("{} of {} solved · total time {}", you.solved, you.cells.len(), you.total_time)
        }
        Style::Ioi => format!("{} points", you.score),
    };
    match board.rows.len() {
        1 => result,
        teams => format!("{result} · rank {} of {teams}", you.rank),
    }
}
