//! How a solution meets a test.

use serde::Serialize;
use sprague_grammar::{Fault, Grammar};

use super::{ProblemProgram, Signature};

/// How a solution gets a test's input, and gives its output.
#[derive(Clone, Debug, Serialize)]
pub enum Mode {
    /// It reads the input and writes the output.
    Batch(NamedFiles),
    /// It talks to this program.
    Interactive(ProblemProgram),
    /// The checker, or else the interactor, may have it run again on a new input.
    MultiPass { max_passes: u32, interactor: Option<ProblemProgram> },
    /// It talks to this program, and then runs again on what that wrote.
    RunTwice { interactor: ProblemProgram, is_second_interactive: bool },
    /// Copies of it, each in a sandbox of its own, talk to a manager.
    Communication(Communication),
    /// It is only this function or class, which a driver calls.
    Function(Signature),
    /// The submitted files are the outputs, and nothing is run.
    SubmitAnswer,
    /// It plays the problem's game, from the position that the input is.
    Bot,
}

/// A manager, and the copies of a solution that it talks to through named pipes. As in CMS, the
/// copies' times add up, and each has the whole memory limit.
#[derive(Clone, Debug, Serialize)]
pub struct Communication {
    pub manager: ProblemProgram,
    /// If there are several, each gets its number, from 0, as its last argument.
    pub copies: usize,
    /// A copy gets the names of its pipes as arguments, and not the pipes as its standard streams.
    pub names_pipes: bool,
    /// The manager gives no verdict: what it prints goes to the checker.
    pub prints_output: bool,
}

impl Communication {
    pub const MOST_COPIES: usize = 16;
}

/// Files in a program's working directory that it may use in place of its standard streams.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
pub struct NamedFiles {
    pub input: Option<String>,
    pub output: Option<String>,
}

impl NamedFiles {
    /// Whether `name` can be that of a file in the working directory.
    pub fn is_plain(name: &str) -> bool {
        std::path::Path::new(name).file_name() == Some(name.as_ref())
            && name.len() < 256
            && !name.contains(char::is_control)
    }
}

impl Default for Mode {
    fn default() -> Self {
        Self::Batch(NamedFiles::default())
    }
}

impl Mode {
    /// A manager counts as one.
    pub fn interactor(&self) -> Option<&ProblemProgram> {
        match self {
            Self::Interactive(interactor) | Self::RunTwice { interactor, .. } => Some(interactor),
            Self::MultiPass { interactor, .. } => interactor.as_ref(),
            Self::Communication(communication) => Some(&communication.manager),
            _ => None,
        }
    }

    /// What messages call [`Self::interactor`].
    pub fn interactor_role(&self) -> &'static str {
        self.communication().map_or("interactor", |_| "manager")
    }

    pub fn is_interactive(&self) -> bool {
        self.interactor().is_some() || self.is_bot()
    }

    pub fn is_bot(&self) -> bool {
        matches!(self, Self::Bot)
    }

    pub fn communication(&self) -> Option<&Communication> {
        match self {
            Self::Communication(communication) => Some(communication),
            _ => None,
        }
    }

    pub fn signature(&self) -> Option<&Signature> {
        match self {
            Self::Function(signature) => Some(signature),
            _ => None,
        }
    }

    /// Reads a grammar for inputs as this mode spells them.
    pub fn grammar(&self, text: &str) -> Result<Grammar, Fault> {
        self.signature().map_or_else(|| Grammar::parse(text), |signature| signature.grammar(text))
    }

    /// `None` where only the standard streams are used.
    pub fn named_files(&self) -> Option<&NamedFiles> {
        match self {
            Self::Batch(files) if *files != NamedFiles::default() => Some(files),
            _ => None,
        }
    }

    /// How often a solution may run on one test.
    pub fn max_passes(&self) -> u32 {
        match self {
            Self::MultiPass { max_passes, .. } => *max_passes,
            Self::RunTwice { .. } => 2,
            _ => 1,
        }
    }

    pub fn is_submit_answer(&self) -> bool {
        matches!(self, Self::SubmitAnswer)
    }
}
