//! What a user says of a problem's input, and the file beside the problem that remembers it.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use serde::{Deserialize, Serialize};
use sprague_base::diagnostic::Document;
use sprague_base::output;
use sprague_problem::Problem;

#[derive(Clone, Debug, Default, PartialEq, Deserialize, Serialize)]
#[serde(default, deny_unknown_fields)]
pub struct Hints {
    /// The statement's input section, or its constraints.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub constraints: Option<String>,
    /// The ids of assumptions.
    pub confirmed: BTreeSet<String>,
    pub denied: BTreeSet<String>,
    /// Whether the constraints are remembered, as the assumptions always are.
    #[serde(skip)]
    pub remembers_constraints: bool,
}

impl Hints {
    /// `given` is the text itself, or the path of a file.
    pub fn read_constraints(given: &str) -> Result<String> {
        let is_path = |c: char| c.is_alphanumeric() || "._-/~".contains(c);
        let text = match Path::new(given) {
            path if path.is_file() || (!given.is_empty() && given.chars().all(is_path)) => {
                Document::read(path)?.text
            }
            _ => given.into(),
        };
        ensure!(!text.trim().is_empty(), "--constraints is empty: paste the input section");
        Ok(text)
    }

    pub fn is_empty(&self) -> bool {
        *self == Self::default()
    }

    /// It is hidden, so that nothing takes it for a spec or a test.
    pub(super) fn file(problem: &Problem) -> PathBuf {
        match problem.archive.as_ref().or(problem.spec.as_ref()) {
            Some(path) => {
                let name = path.file_stem().unwrap_or_default().to_string_lossy();
                path.with_file_name(format!(".{name}.hints"))
            }
            None => problem.root.join(".hints"),
        }
    }

    pub(super) fn remembered(problem: &Problem) -> Result<Self> {
        let path = Self::file(problem);
        if !path.exists() {
            return Ok(Self::default());
        }
        serde_yaml::from_str(&Document::read(&path)?.text)
            .with_context(|| format!("cannot read {}: mend it or delete it", path.display()))
    }

    /// With all that `earlier` says, unless these say otherwise.
    pub(super) fn over(&self, earlier: &Self) -> Self {
        Self {
            constraints: self.constraints.clone().or_else(|| earlier.constraints.clone()),
            confirmed: &(&earlier.confirmed - &self.denied) | &self.confirmed,
            denied: &(&earlier.denied - &self.confirmed) | &self.denied,
            remembers_constraints: false,
        }
    }

    pub(super) fn remember(&self, problem: &Problem, earlier: &Self) -> Result<()> {
        let mut all = self.over(earlier);
        if !self.remembers_constraints {
            all.constraints.clone_from(&earlier.constraints);
        }
        if all == *earlier {
            return Ok(());
        }
        output::write(&Self::file(problem), serde_yaml::to_string(&all)?.as_bytes())
    }
}
