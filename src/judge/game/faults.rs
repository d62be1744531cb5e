//! Puts into words what is wrong with a game's rules, and how far a search got.

use std::time::Duration;

use sprague_base::printable::printable_line;
use sprague_base::terminal::{count, first_chars};
use sprague_base::units::{Size, show_duration};
use sprague_solver::{Fault, Reach, Silence};

use super::quoted;
use crate::JudgeError;
use crate::program::{FinishedRun, Program};
use crate::testing::assess;

/// `ended` is the rules' run, if it is over.
pub(super) fn describe(
    fault: &Fault,
    program: &Program,
    ended: Option<&FinishedRun>,
    patience: Duration,
) -> JudgeError {
    let (position, what) = match fault {
        Fault::TooLarge(reach) => return JudgeError::broken(stopped_at(reach)),
        Fault::NoReply { position, silence } => {
            let what = match (silence, ended.filter(|run| !run.succeeded())) {
                (Silence::Ended, Some(run)) => {
                    format!("{}\n{}", run.ending(program), assess::stderr(run, program))
                }
                (Silence::Ended, None) => {
                    "ended with no reply: it must answer every line until its input ends".into()
                }
                (Silence::TimedOut, _) => format!(
                    "gave no reply in {}: it must print a line, and flush, before it reads the next",
                    show_duration(patience)
                ),
                (Silence::TooLong, _) => "printed a reply that is too long".into(),
            };
            (position, what)
        }
        Fault::Unreadable { position, reply, cause } => {
            let reply = first_chars(&printable_line(reply), 200);
            let like = r#"{"moves": {"1": "4", "2": "3"}}"#;
            (position, format!("printed `{reply}`: {cause}. A reply is a line such as {like}"))
        }
        Fault::TwoAnswers { position } => {
            let what = "gave two different answers: a reply must follow from the position alone, \
                        and a `sum` must agree with any `moves` beside it";
            (position, what.into())
        }
        Fault::BadSum { position, part } => {
            let what = format!(
                "gave a sum whose part {} has no Grundy value: in a sum, every game must end, and \
                 in a loss for whoever cannot move. Give the whole position `moves` instead",
                quoted(part)
            );
            (position, what)
        }
    };
    let (position, name) = (quoted(position), &program.name);
    JudgeError::broken(format!("on the position {position}, the rules program {name} {what}"))
}

/// As in `the search stopped at its limit of 100 positions, with 40 of them solved`.
pub fn stopped_at(reach: &Reach) -> String {
    let (positions, solved) = (count(reach.positions, "position"), reach.solved);
    let limit = match reach.out_of_memory {
        true => format!("memory, {}, after {positions}", Size(reach.bytes as u64)),
        false => positions,
    };
    format!("the search stopped at its limit of {limit}, with {solved} of them solved")
}

/// `remedy` is what to give it, so that it needs no search.
pub(crate) fn too_large(test: &str, reach: &Reach, remedy: &str) -> JudgeError {
    let or_else = if reach.out_of_memory { "" } else { ", or raise the game's `limit`" };
    let stopped = stopped_at(reach);
    JudgeError::broken(format!("{test} is too large to solve: {stopped}. Give {remedy}{or_else}"))
}
