//! The one model of a problem. Every format is read into it.

mod checker;
mod data;
mod expectation;
pub mod format;
mod scoring;
pub mod signature;
mod source;
pub mod statement;

use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

pub use checker::{Checker, Comparison, ProblemProgram, Protocol};
pub use data::Data;
pub use expectation::*;
pub use scoring::*;
pub use signature::Signature;
pub use source::{Neighbours, Source};

use crate::base::diagnostic::nearest;
use crate::base::units::Size;
use crate::grammar::Grammar;

#[derive(Clone, Debug, Default)]
pub struct Problem {
    /// The short name, as in `nim`.
    pub name: String,
    pub title: String,
    /// Markdown with `$maths$`.
    pub statement: String,
    pub origin: Origin,
    /// The folder that holds the problem's files.
    pub root: PathBuf,
    /// The native spec that it was read from, unless that is bundled.
    pub spec: Option<PathBuf>,
    pub limits: Limits,
    /// In judging order, samples first.
    pub tests: Vec<Test>,
    pub scoring: Scoring,
    pub checker: Checker,
    pub interactor: Option<ProblemProgram>,
    /// How often a checker or interactor may have the solution run on one test, if more than once.
    pub passes: Option<u32>,
    /// The submitted file is the output, and nothing is run.
    pub submit_answer: bool,
    pub named_files: NamedFiles,
    pub reference: Option<Source>,
    /// The samples were typed by hand, so they are held against the reference before any judging.
    pub check_samples: bool,
    pub grammar: Option<Arc<Grammar>>,
    /// Each scored group's `where`, as its author wrote it.
    pub conditions: Vec<Option<String>>,
    /// Solutions are only this function.
    pub function: Option<Signature>,
    pub validators: Vec<ProblemProgram>,
    /// Folders whose files are laid over every solution, by language id. `None` stands for the rest.
    pub included: Vec<(Option<String>, PathBuf)>,
    /// Text to replace in the included files.
    pub substitutions: Arc<std::collections::BTreeMap<String, String>>,
    /// The authors' own solutions, with what must happen to each.
    pub solutions: Vec<JurySolution>,
    /// Folders of solutions whose names say nothing of what must happen to them.
    pub unfiled: Vec<PathBuf>,
    /// Parts of the problem that are not supported, and so not used.
    pub warnings: Vec<String>,
    /// Keeps an unpacked archive on disk for as long as the problem is in use.
    pub unpacked: Option<Arc<tempfile::TempDir>>,
}

impl Problem {
    pub fn is_native(&self) -> bool {
        self.origin == Origin::Native
    }

    pub fn samples(&self) -> impl Iterator<Item = &Test> {
        self.tests.iter().filter(|test| test.sample)
    }

    /// Where the test of this name is in `tests`.
    pub fn position(&self, name: &str) -> anyhow::Result<usize> {
        self.tests.iter().position(|test| test.name == name).ok_or_else(|| {
            let group = self.scoring.groups().iter().find(|group| group.name == name);
            if let Some(&first) = group.and_then(|group| group.tests.first()) {
                let first = &self.tests[first].name;
                return anyhow::anyhow!("`{name}` is a group: name a test, such as {first}");
            }
            let names = || self.tests.iter().map(|test| test.name.as_str());
            let some = names().take(12).collect::<Vec<_>>().join(", ");
            match nearest(name, names()) {
                Some(near) => {
                    anyhow::anyhow!("{} has no test `{name}`: did you mean `{near}`?", self.name)
                }
                None => anyhow::anyhow!(
                    "{} has no test `{name}`: its tests start with {some}",
                    self.name
                ),
            }
        })
    }

    /// A package's own solution as the package describes it, however the user came to name it.
    pub fn as_filed<'a>(&'a self, source: &'a Source) -> &'a Source {
        let is_same = |own: &&Source| {
            (own.package.is_some() || own.language.is_some())
                && own.path.file_name() == source.path.file_name()
                && own.path.canonicalize().ok() == source.path.canonicalize().ok()
        };
        let filed = self.solutions.iter().map(|solution| &solution.source).find(is_same);
        filed.filter(|_| source.language.is_none()).unwrap_or(source)
    }

    pub fn checker_of<'a>(&'a self, test: &'a Test) -> &'a Checker {
        test.checker.as_deref().unwrap_or(&self.checker)
    }
}

/// The format that a problem was read from. It matters to its author's tools, never to a verdict.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Origin {
    Native,
    Kattis,
    Polygon,
    #[default]
    Loose,
}

/// Files in a program's working directory that it may use in place of its standard streams.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct NamedFiles {
    pub input: Option<String>,
    pub output: Option<String>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Limits {
    /// CPU time for one test. Where `inference` is set, this stands in until it has run.
    pub time: Duration,
    pub inference: Option<Inference>,
    pub memory: Size,
    pub output: Size,
    /// The least CPU time that one of the problem's own programs gets for a test.
    pub program_time: Duration,
}

impl Default for Limits {
    fn default() -> Self {
        Self {
            time: Duration::from_secs(2),
            inference: None,
            memory: Size::mib(1024),
            output: Size::mib(64),
            program_time: Duration::from_secs(10),
        }
    }
}

/// How a time limit follows from the slowest accepted jury solution.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Inference {
    pub multiplier: f64,
    /// The limit is rounded up to a multiple of this.
    pub resolution: Duration,
}

#[derive(Clone, Debug)]
pub struct Test {
    /// Unique within the problem, as in `sample/1`.
    pub name: String,
    pub sample: bool,
    pub input: Input,
    /// The file that a generator writes the input to, where it does not print it.
    pub generated_file: Option<String>,
    /// `None` means that the reference supplies it.
    pub answer: Option<Data>,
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
    /// Command-line arguments for the solution.
    pub args: Vec<String>,
    /// A folder whose files the solution finds in its working directory.
    pub files: Option<PathBuf>,
}

impl Test {
    pub fn new(name: impl Into<String>, input: Input, answer: Option<Data>) -> Self {
        Self {
            name: name.into(),
            sample: false,
            input,
            generated_file: None,
            answer,
            note: None,
            shown: None,
            checker: None,
            interactor_args: None,
            validators: None,
            grammar: None,
            args: Vec::new(),
            files: None,
        }
    }

    pub fn args_for<'a>(&'a self, interactor: &'a ProblemProgram) -> &'a [String] {
        self.interactor_args.as_ref().unwrap_or(&interactor.args)
    }
}

#[derive(Clone, Debug)]
pub enum Input {
    Given(Data),
    /// What the generator prints.
    Generated {
        generator: Arc<Source>,
        args: Vec<String>,
    },
    /// Number `index` of `count` tests drawn from the grammar.
    Drawn {
        grammar: Arc<Grammar>,
        seed: u64,
        index: u32,
        count: u32,
    },
}

#[derive(Clone, Debug)]
pub enum Shown {
    Pair {
        input: Data,
        output: Data,
    },
    /// Lines that start with `<` are the interactor's, and with `>` the solution's.
    Dialogue(Data),
}
