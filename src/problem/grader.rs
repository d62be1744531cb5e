//! The problem's own code that is built with a solution, and calls it.

use std::path::PathBuf;

/// For solutions in one language.
#[derive(Clone, Debug, Default)]
pub struct Grader {
    /// By any name that `--lang` takes.
    pub language: String,
    /// Sources and headers. The first source starts the program.
    pub files: Vec<PathBuf>,
    /// A solution may include any of its headers, and not only those that contestants get.
    pub shares_all_headers: bool,
    /// A name under which it may import the solution. A contest may rename the problem.
    pub module: Option<String>,
    /// The file that a contestant starts from.
    pub stub: Option<PathBuf>,
    /// A simpler grader that contestants may read.
    pub sample: Vec<PathBuf>,
}

impl Grader {
    pub fn paths(&self) -> impl Iterator<Item = &PathBuf> {
        self.files.iter().chain(&self.stub).chain(&self.sample)
    }
}
