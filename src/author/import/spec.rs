//! From one of the extension's posts to a native spec on disk.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::Result;
use indexmap::IndexMap;
use serde::{Deserialize, Serialize};
use sprague_base::output;
use sprague_base::printable::printable_line;
use sprague_base::yaml;
use sprague_problem::{CheckerChoice, NamedFiles};

use super::checker::{self, ImportedChecker, SpecChecker};

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Post {
    name: String,
    #[serde(default)]
    url: String,
    interactive: Option<bool>,
    /// Megabytes.
    memory_limit: Option<f64>,
    /// Milliseconds.
    time_limit: Option<f64>,
    tests: Vec<Sample>,
    input: Option<Stream>,
    output: Option<Stream>,
    batch: Option<Batch>,
}

#[derive(Deserialize, Serialize)]
struct Sample {
    input: String,
    output: String,
    #[serde(skip_deserializing, skip_serializing_if = "Option::is_none")]
    note: Option<String>,
}

#[derive(Deserialize)]
struct Stream {
    #[serde(rename = "type")]
    kind: String,
    #[serde(rename = "fileName")]
    file_name: Option<String>,
}

impl Stream {
    fn file(&self) -> Option<&str> {
        self.file_name.as_deref().filter(|name| self.kind == "file" && NamedFiles::is_plain(name))
    }
}

/// The problems that one click sends.
#[derive(Clone, Default, PartialEq, Deserialize)]
pub struct Batch {
    pub id: String,
    pub size: usize,
}

/// One problem that arrived from the browser.
#[derive(Serialize)]
pub struct Imported {
    /// The file to write its solution in.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub solution: Option<PathBuf>,
    pub name: String,
    pub title: String,
    pub spec: PathBuf,
    pub samples: usize,
    /// False where the problem was there already, and was left as it is.
    pub created: bool,
    /// It was there already, and only its checker is new.
    pub updated: bool,
    /// Written because the samples' answers have decimals.
    pub tolerance: Option<f64>,
    pub warnings: Vec<&'static str>,
    #[serde(skip)]
    pub batch: Batch,
}

#[derive(Serialize)]
struct Spec<'a> {
    title: &'a str,
    statement: String,
    limits: SpecLimits,
    #[serde(skip_serializing_if = "Option::is_none")]
    checker: Option<SpecChecker>,
    #[serde(skip_serializing_if = "IndexMap::is_empty")]
    io: IndexMap<&'static str, &'a str>,
    samples: &'a [Sample],
}

#[derive(Serialize)]
struct SpecLimits {
    #[serde(skip_serializing_if = "Option::is_none")]
    time: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    memory: Option<String>,
}

impl Post {
    pub fn save(mut self, problems: &Path, choice: Option<&CheckerChoice>) -> Result<Imported> {
        let slug = slug(&self.name);
        let title = printable_line(self.name.trim());
        let title = if title.is_empty() { slug.clone() } else { title };
        let is_interactive = self.interactive == Some(true);
        for sample in &mut self.tests {
            sample.input = sample.input.replace("\r\n", "\n");
            sample.output = sample.output.replace("\r\n", "\n");
            // A statement shows only the input of an interactive sample.
            let lines = sample.output.lines().map(|line| format!("\n    {line}"));
            sample.note =
                is_interactive.then(|| format!("The solution says:\n{}", String::from_iter(lines)));
        }
        let answers = self.tests.iter().map(|sample| &*sample.output);
        let tolerance = checker::tolerance(answers).filter(|_| !is_interactive && choice.is_none());
        let choice = choice.filter(|_| !is_interactive);
        let checker = match choice.cloned().or(tolerance.map(CheckerChoice::Tolerance)) {
            Some(choice) => ImportedChecker::of(&choice)?,
            None if is_interactive => ImportedChecker::interactor(),
            None => ImportedChecker::default(),
        };
        let text = self.spec(&title, checker.written.clone())?;

        // Another problem may have the same title; the link in its statement tells them apart.
        let (mut name, mut tries) = (slug.clone(), 1);
        let old = loop {
            if problems.join(&name).symlink_metadata().is_err() {
                break None;
            }
            let is_this = |old: &String| match self.link() {
                Some(link) => old.contains(&link),
                None => without_checker(old) == without_checker(&text),
            };
            let old =
                fs::read_to_string(problems.join(&name).join("spec.yaml")).ok().filter(is_this);
            if old.is_some() {
                break old;
            }
            tries += 1;
            name = format!("{slug}-{tries}");
        };
        let (folder, created) = (problems.join(&name), old.is_none());
        let differs = choice.is_some() && old.as_ref().is_some_and(|old| *old != text);
        let is_free = |(file, bytes): &(String, Vec<u8>)| {
            fs::read(folder.join(file)).ok().is_none_or(|old| old == *bytes)
        };
        let updated = differs
            && old.is_some_and(|old| without_checker(&old) == without_checker(&text))
            && checker.files.iter().all(is_free);
        let mut batch = output::Batch::default();
        if created || updated {
            checker
                .files
                .iter()
                .try_for_each(|(file, bytes)| batch.write(&folder.join(file), bytes))?;
            batch.write(&folder.join("spec.yaml"), text.as_bytes())?;
        }
        batch.commit()?;
        let mut warnings = self.warnings();
        warnings.extend(
            (differs && !updated).then_some(
                "you have edited it, so its checker stays: change `checker` in its spec",
            ),
        );
        Ok(Imported {
            solution: None,
            spec: folder.join("spec.yaml"),
            name,
            title,
            samples: self.tests.len(),
            created,
            updated,
            tolerance: tolerance.filter(|_| created),
            warnings,
            batch: self.batch.unwrap_or_default(),
        })
    }

    fn spec(&self, title: &str, checker: Option<SpecChecker>) -> Result<String> {
        let limit = |amount: Option<f64>, unit| {
            amount.filter(|amount| (1.0..=1e6).contains(amount)).map(|n| format!("{n}{unit}"))
        };
        yaml::to_string(&Spec {
            title,
            statement: (self.link().map(|link| format!("The statement is at {link}.\n")))
                .unwrap_or_default(),
            limits: SpecLimits {
                time: limit(self.time_limit, "ms"),
                memory: limit(self.memory_limit, "MiB"),
            },
            checker,
            io: [("input", &self.input), ("output", &self.output)]
                .into_iter()
                .filter(|_| self.interactive != Some(true))
                .filter_map(|(key, stream)| Some((key, stream.as_ref()?.file()?)))
                .collect(),
            samples: &self.tests,
        })
    }

    fn link(&self) -> Option<String> {
        let is_plain = |c: char| !(c.is_whitespace() || c.is_control() || matches!(c, '<' | '>'));
        (self.url.starts_with("http") && self.url.chars().all(is_plain))
            .then(|| format!("<{}>", self.url))
    }

    fn warnings(&self) -> Vec<&'static str> {
        let files = self
            .input
            .iter()
            .chain(&self.output)
            .any(|stream| !stream.kind.starts_with("std") && stream.file().is_none());
        let all = [
            (
                self.interactive == Some(true),
                "it is interactive: fill in interactor.py beside its spec, or play the judge's side yourself with `sprague run`",
            ),
            (
                files,
                "its judge uses files, and does not say which: name them under `io` in its spec",
            ),
            (self.tests.is_empty(), "it has no samples: add one to its spec"),
        ];
        all.into_iter().filter_map(|(applies, warning)| applies.then_some(warning)).collect()
    }
}

/// The lines of a spec as `import` writes it, but for its `checker`.
fn without_checker(spec: &str) -> Vec<&str> {
    let mut is_inside = false;
    let is_other = |line: &&str| {
        is_inside = line.starts_with("checker:") || is_inside && line.starts_with(' ');
        !is_inside
    };
    spec.lines().filter(is_other).collect()
}

/// A folder's name of letters, digits and dashes, whatever the title holds.
fn slug(title: &str) -> String {
    let title = title.to_lowercase();
    let words = title.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty());
    let slug: String = words.collect::<Vec<_>>().join("-").chars().take(48).collect();
    if slug.is_empty() { "problem".into() } else { slug.trim_end_matches('-').into() }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    proptest! {
        #[test]
        fn a_slug_is_one_plain_name(title in r"[./\\\x00 a-cЯ-]{0,80}|\PC{0,80}") {
            let slug = super::slug(&title);
            prop_assert!(!slug.is_empty() && slug.len() < 200 && !slug.starts_with('-'));
            prop_assert!(slug.chars().all(|c| c.is_alphanumeric() || c == '-'));
        }
    }
}
