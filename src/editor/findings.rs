//! From a judgement to messages on the solution's lines.

use std::path::Path;

use serde_json::{Value, json};
use sprague_base::terminal::first_chars;
use sprague_base::verdict::Verdict;
use sprague_judge::view::failure::details;
use sprague_judge::{TestResult, blamed_line};

const MOST_SHOWN: usize = 4000;
const MOST_ERRORS: usize = 20;

/// With the protocol's numbers, for a diagnostic and for a message.
#[derive(Clone, Copy, PartialEq)]
pub enum Severity {
    Error = 1,
    Warning = 2,
    Information = 3,
}

pub struct Finding {
    /// From 1. With none, it is about the whole program.
    pub line: Option<usize>,
    pub severity: Severity,
    /// Its first line can stand alone, as some editors show no more.
    pub message: String,
}

impl Finding {
    pub fn new(severity: Severity, message: String) -> Self {
        Self { line: None, severity, message }
    }

    /// A failure, or in a debug build the standard error of a test that passes.
    pub fn of_test(test: &TestResult, solution: &Path) -> Option<Self> {
        let (name, evidence) = (&test.name, test.evidence.as_deref());
        if !test.verdict.is_failure() {
            let said = evidence.map(|it| it.stderr.trim()).filter(|it| !it.is_empty())?;
            let message = format!("{name} passes, and its standard error is: {said}");
            return Some(Self::new(Severity::Information, message));
        }
        let report = evidence.and_then(|it| it.debug.as_ref());
        let line = report.and_then(|it| it.line).or_else(|| {
            let crashed = evidence.filter(|_| test.verdict == Verdict::RunTimeError)?;
            blamed_line(&crashed.stderr, &solution.file_name()?.to_string_lossy())
        });
        // A sanitizer says more than its exit status does.
        let found = report.and_then(|it| {
            let first = it.report.lines().next()?;
            let said = first.split_once("runtime error: ").or(first.split_once("Sanitizer: "))?.1;
            said.split(" on address ").next()
        });
        let own = test.message.lines().next().unwrap_or_default();
        let reason = found.unwrap_or(own);
        let details = anstream::adapter::strip_str(&details(test)).to_string();
        let details = details.lines().map(|line| line.strip_prefix("    ").unwrap_or(line));
        let details: Vec<_> =
            details.filter(|it| it.strip_prefix("reason").map(str::trim) != Some(own)).collect();
        let message =
            format!("{} on {name}: {reason}\n{}", test.verdict.code(), details.join("\n"));
        Some(Self { line, severity: Severity::Error, message: without_folder(&message, solution) })
    }

    /// One for each of the compiler's errors in the solution's own file, or else one for all.
    pub fn of_compiler(said: &str, solution: &Path) -> Vec<Self> {
        let name = solution.file_name().unwrap_or_default().to_string_lossy();
        let said = without_folder(said, solution);
        // C# and TypeScript write `a.cs(3,4)`.
        let said = said.replace(&format!("{name}("), &format!("{name}:"));
        let error = |line: &str| {
            let (place, message) = line.split_once(" error")?;
            let line = Some(blamed_line(place, &name).filter(|_| place.starts_with(&*name))?);
            let message = format!("CE: {}", message.trim_start_matches(':').trim());
            Some(Self { line, severity: Severity::Error, message })
        };
        let errors: Vec<_> = said.lines().filter_map(error).take(MOST_ERRORS).collect();
        if !errors.is_empty() {
            return errors;
        }
        let is_error = |line: &&str| line.to_lowercase().contains("error");
        let first = said.lines().find(is_error).or(said.lines().next()).unwrap_or_default();
        let message = format!("CE: {}\n{said}", first.trim());
        vec![Self { line: blamed_line(&said, &name), severity: Severity::Error, message }]
    }

    pub fn diagnostic(&self, text: &str) -> Value {
        let last = text.lines().count().saturating_sub(1);
        let number = self.line.map_or(0, |line| line.saturating_sub(1).min(last));
        let line = text.lines().nth(number).unwrap_or_default();
        let end = line.encode_utf16().count();
        let start = end - line.trim_start().encode_utf16().count();
        json!({
            "range": {"start": {"line": number, "character": start}, "end": {"line": number, "character": end}},
            "severity": self.severity as u8,
            "source": "sprague",
            "message": first_chars(self.message.trim_end(), MOST_SHOWN),
        })
    }
}

fn without_folder(text: &str, solution: &Path) -> String {
    match solution.parent().filter(|folder| folder.parent().is_some()) {
        Some(folder) => text.replace(&format!("{}/", folder.display()), ""),
        None => text.to_owned(),
    }
}
