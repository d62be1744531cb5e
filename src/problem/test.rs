//! One test of a problem.

use std::path::PathBuf;
use std::sync::Arc;

use sprague_grammar::Grammar;

use super::{Checker, Data, ProblemProgram, Source};

/// An input, its answer, and whatever of the problem's settings it replaces.
#[derive(Clone, Debug)]
pub struct Test {
    /// Unique within the problem, as in `sample/1`.
    pub name: String,
    pub sample: bool,
    pub input: Input,
    /// The file that a generator writes the input to, where it does not print it.
    pub generated_file: Option<String>,
    /// A file that the generator may write the answer to.
    pub generated_answer: Option<String>,
    /// Arguments to try in turn, if the generator fails with its own.
    pub retries: Vec<Vec<String>>,
    /// `None` means that the reference supplies it.
    pub answer: Option<Data>,
    /// Replaces the problem's reference.
    pub reference: Option<Source>,
    /// The hashes that its input and its answer had when its authors made them.
    pub sha256: [Option<String>; 2],
    /// Markdown that explains a sample.
    pub note: Option<String>,
    /// What the statement shows for a sample, where that is not its input and answer.
    pub shown: Option<Shown>,
    /// Replaces the problem's checker.
    pub checker: Option<Arc<Checker>>,
    /// Replace the interactor's arguments.
    pub interactor_args: Option<Vec<String>>,
    /// Replace the problem's validators.
    pub validators: Option<Arc<[ProblemProgram]>>,
    /// Replaces the problem's grammar with a narrower one.
    pub grammar: Option<Arc<Grammar>>,
    /// The group of a spec that it is in, which validators may be told.
    pub group: Option<String>,
    /// Command-line arguments for the solution.
    pub args: Vec<String>,
    /// A folder whose files the solution finds in its working directory.
    pub files: Option<PathBuf>,
}

impl Test {
    /// Starts the name of a test from `add-test`.
    pub const OWN: &str = "mine-";

    /// Whether `add-test` or `stress --save` added it.
    pub fn is_own(&self) -> bool {
        [Self::OWN, "stress-", "stress/"].iter().any(|start| self.name.starts_with(start))
    }

    pub fn new(name: impl Into<String>, input: Input, answer: Option<Data>) -> Self {
        Self {
            name: name.into(),
            sample: false,
            input,
            generated_file: None,
            generated_answer: None,
            retries: Vec::new(),
            answer,
            reference: None,
            sha256: [None, None],
            note: None,
            shown: None,
            checker: None,
            interactor_args: None,
            validators: None,
            grammar: None,
            group: None,
            args: Vec::new(),
            files: None,
        }
    }

    /// Its name, as that of a file.
    pub fn file_stem(&self) -> String {
        self.name.replace('/', "-")
    }

    pub fn args_for<'a>(&'a self, interactor: &'a ProblemProgram) -> &'a [String] {
        self.interactor_args.as_ref().unwrap_or(&interactor.args)
    }
}

/// A test of the problem's own validators or checker. No solution meets it.
#[derive(Clone, Debug)]
pub struct SelfTest {
    pub test: Test,
    /// For the checker. With none, the input is for the validators.
    pub output: Option<Data>,
    pub must_pass: bool,
}

/// Where a test's input comes from.
#[derive(Clone, Debug)]
pub enum Input {
    Given(Data),
    /// What the generator prints.
    Generated {
        generator: Arc<Source>,
        args: Vec<String>,
    },
    Drawn(Draw),
}

/// Number `index` of `count` tests drawn from the grammar.
#[derive(Clone, Debug)]
pub struct Draw {
    pub grammar: Arc<Grammar>,
    pub seed: u64,
    pub index: u32,
    pub count: u32,
    /// The words that its answer must begin with.
    pub answer: Option<String>,
}

/// A sample as the statement shows it.
#[derive(Clone, Debug)]
pub enum Shown {
    Pair {
        input: Data,
        output: Data,
    },
    /// Lines that start with `<` are the interactor's, and with `>` the solution's.
    Dialogue(Data),
}
