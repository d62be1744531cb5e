//! Why judging gave no result.

use std::fmt::Display;

use crate::language::MissingToolchain;

/// A run ends in the solution's result, which is a value, or in one of these. None of them is
/// ever cached or scored.
#[derive(Debug, thiserror::Error)]
pub enum JudgeError {
    /// The solution's files cannot be read, or are in no language that the problem can take.
    #[error(transparent)]
    UnreadableSolution(anyhow::Error),
    /// One of the problem's own programs or files is at fault. Only its author can mend that.
    #[error("JE: {0}")]
    BrokenProblem(String),
    #[error(transparent)]
    MissingToolchain(#[from] MissingToolchain),
    /// The disk, the sandbox or the like failed, so another try may work. What nobody has blamed
    /// on the problem or the solution ends up here.
    #[error(transparent)]
    Machine(#[from] anyhow::Error),
}

impl JudgeError {
    pub fn broken(cause: impl Display) -> Self {
        Self::BrokenProblem(format!("{cause:#}").trim_end().to_owned())
    }

    /// What went wrong, for the message of a `JE`.
    pub fn cause(&self) -> String {
        match self {
            Self::UnreadableSolution(error) | Self::Machine(error) => format!("{error:#}"),
            Self::BrokenProblem(cause) => cause.clone(),
            Self::MissingToolchain(missing) => missing.to_string(),
        }
    }

    /// The same kind of error, with `step` before its cause.
    pub fn during(self, step: impl Display) -> Self {
        match self {
            Self::UnreadableSolution(error) => {
                Self::UnreadableSolution(error.context(step.to_string()))
            }
            Self::BrokenProblem(cause) => Self::BrokenProblem(format!("{step}: {cause}")),
            Self::MissingToolchain(missing) => {
                MissingToolchain { step: Some(step.to_string()), ..missing }.into()
            }
            Self::Machine(error) => Self::Machine(error.context(step.to_string())),
        }
    }
}

impl From<std::io::Error> for JudgeError {
    fn from(error: std::io::Error) -> Self {
        Self::Machine(error.into())
    }
}

impl From<tokio::task::JoinError> for JudgeError {
    fn from(error: tokio::task::JoinError) -> Self {
        Self::Machine(error.into())
    }
}

/// The result of any step of judging.
pub type Result<T, E = JudgeError> = std::result::Result<T, E>;

/// Counts the tries of one step on a failing machine.
#[derive(Default)]
pub struct Tries(u32);

impl Tries {
    const MOST: u32 = 3;

    /// Whether the step should be tried again after it gave `result`.
    pub fn allow_another<T>(&mut self, result: &Result<T>) -> bool {
        let Err(JudgeError::Machine(cause)) = result else { return false };
        self.0 += 1;
        tracing::debug!("try {} of {} failed: {cause:#}", self.0, Self::MOST);
        self.0 < Self::MOST
    }
}
