//! Why a solver gave no answer.

use serde::Serialize;

use crate::Silence;

/// All but `TooLarge` are the fault of the rules, and name the position.
#[derive(Debug)]
pub enum Fault {
    NoReply {
        position: String,
        silence: Silence,
    },
    Unreadable {
        position: String,
        reply: String,
        cause: String,
    },
    TwoAnswers {
        position: String,
    },
    /// A part of this sum has no Grundy value.
    BadSum {
        position: String,
        part: String,
    },
    TooLarge(Reach),
}

/// How far a search got before it met its limit.
#[derive(Clone, Copy, Debug, Serialize)]
pub struct Reach {
    /// How many positions it asked about.
    pub positions: usize,
    /// How many of them it solved.
    pub solved: usize,
    pub bytes: usize,
    /// The limit that it met was that on memory.
    pub out_of_memory: bool,
}

pub trait WithinLimit<T> {
    /// Sets a search that met its limit apart from rules that are broken.
    fn within_limit(self) -> Result<Result<T, Reach>, Fault>;
}

impl<T> WithinLimit<T> for Result<T, Fault> {
    fn within_limit(self) -> Result<Result<T, Reach>, Fault> {
        match self {
            Err(Fault::TooLarge(reach)) => Ok(Err(reach)),
            other => other.map(Ok),
        }
    }
}
