//! As much of a problem as it takes to tell which files are for it.

use std::ops::Range;
use std::path::PathBuf;

use sprague_base::archive;
use sprague_base::units::Size;
use sprague_problem::Problem;

use super::{StudentFile, name, names};

/// What students may call one problem, and what they hand in for it.
pub struct ProblemNames {
    pub id: String,
    pub title: String,
    /// `None` outside a contest.
    pub label: Option<String>,
    pub(super) takes: Takes,
}

pub(super) enum Takes {
    Program,
    /// Code with no `main`, which is built with the problem's files of these names.
    Function {
        given: Vec<String>,
    },
    /// A file for each of these tests, or one file if there are none. Together they are at most `size`.
    Outputs {
        tests: Vec<String>,
        size: Size,
    },
}

impl ProblemNames {
    pub fn of(problem: &Problem, label: Option<String>) -> Self {
        let takes = if problem.mode.is_submit_answer() {
            let tests = problem.tests.iter().filter(|_| problem.takes_several_outputs());
            let all = problem.limits.output.0.saturating_mul(problem.tests.len() as u64);
            let size = Size(all).min(archive::MAX_SIZE);
            Takes::Outputs { tests: tests.map(|test| test.name.clone()).collect(), size }
        } else if problem.mode.signature().is_some() || !problem.graders.is_empty() {
            let files = problem.graders.iter().flat_map(|it| it.files.iter().chain(&it.sample));
            Takes::Function { given: files.map(|path| name(path)).collect() }
        } else {
            Takes::Program
        };
        Self { id: problem.name.clone(), title: problem.title.clone(), label, takes }
    }

    /// Of the problem with this id, label or title. The error is a message and its help.
    pub fn position(name: &str, problems: &[Self]) -> Result<usize, (String, String)> {
        let by = |text: fn(&Self) -> Option<&String>| {
            let fits = |it| text(it).is_some_and(|it| it.to_lowercase() == name.to_lowercase());
            problems.iter().position(fits)
        };
        let found =
            by(|it| Some(&it.id)).or(by(|it| it.label.as_ref())).or(by(|it| Some(&it.title)));
        found.ok_or_else(|| {
            let ids: Vec<&str> = problems.iter().map(|it| &*it.id).collect();
            (format!("there is no problem `{name}`"), format!("write one of {}", ids.join(", ")))
        })
    }

    pub fn takes_outputs(&self) -> bool {
        matches!(self.takes, Takes::Outputs { .. })
    }

    pub(super) fn is_function(&self) -> bool {
        matches!(self.takes, Takes::Function { .. })
    }

    /// Whether the problem builds solutions with a file of its own that has this name.
    pub(super) fn gives(&self, name: &str) -> bool {
        matches!(&self.takes, Takes::Function { given } if given.iter().any(|it| it == name))
    }

    pub(super) fn outputs(&self) -> &[String] {
        if let Takes::Outputs { tests, .. } = &self.takes { tests } else { &[] }
    }

    pub(super) fn size_of_outputs(&self) -> Size {
        if let Takes::Outputs { size, .. } = self.takes { size } else { Size(0) }
    }

    /// Whether `stem` is just a test's name or number, as `big-2` is for `big/2`.
    pub(super) fn is_output(&self, stem: &str) -> bool {
        let stem = stem.to_lowercase();
        let bare = ["output", "out", "test"].iter().find_map(|it| stem.strip_prefix(it));
        let number = bare.unwrap_or(&stem).trim_start_matches(['_', '-']).parse::<u64>().ok();
        self.outputs().iter().any(|test| {
            let last = test.rsplit('/').next().unwrap_or(test);
            let digits = last.trim_start_matches(|c: char| !c.is_ascii_digit());
            [last, &test.replace('/', "-")].iter().any(|it| it.eq_ignore_ascii_case(&stem))
                || number.is_some() && digits.parse().ok() == number
        })
    }

    /// The longest end of `stem` that names a test, or else such a start: `02` in `ada_02`.
    pub(super) fn output_in(&self, stem: &str) -> Option<Range<usize>> {
        let words = names::words(stem);
        // The digits of `s01` are no test's.
        let is_apart = |text: &str| !text.starts_with(char::is_alphanumeric);
        let ends = words.iter().map(|word| word.start..stem.len());
        let ends = ends.filter(|end| !stem[..end.start].ends_with(char::is_alphanumeric));
        let starts =
            words.iter().rev().map(|word| 0..word.end).filter(|it| is_apart(&stem[it.end..]));
        ends.chain(starts).find(|span| self.is_output(&stem[span.clone()]))
    }

    /// Where an output lies in an attempt: under its name, and the folders that are in its test's.
    pub fn place_of_output(&self, file: &StudentFile) -> PathBuf {
        let path = file.own.with_file_name(&file.name);
        let (bare, ending) = (path.with_extension(""), path.extension().unwrap_or_default());
        let name = super::stem(&path);
        match self.outputs().iter().find(|test| test.contains('/') && bare.ends_with(test)) {
            Some(test) => PathBuf::from(test).with_added_extension(ending),
            None => PathBuf::from(names::without_attempt(&name).0).with_added_extension(ending),
        }
    }
}
