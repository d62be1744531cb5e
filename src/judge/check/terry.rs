//! What a checker for Terry means by the JSON that it prints.

use std::io::{BufReader, Read};

use serde::Deserialize;
use sprague_base::printable::printable_line;

use super::CheckResult;

#[derive(Deserialize)]
struct Outcome {
    score: f64,
    /// Whether each case could be read.
    #[serde(default)]
    validation: Cases,
    /// Whether each case is right.
    #[serde(default)]
    feedback: Cases,
}

#[derive(Default, Deserialize)]
struct Cases {
    cases: Vec<Case>,
}

#[derive(Deserialize)]
struct Case {
    #[serde(default)]
    correct: bool,
    status: Option<String>,
    message: Option<String>,
}

/// `None` means that it printed no share. A wrong output may earn an alert for each of its lines.
pub fn result(printed: impl Read) -> Option<CheckResult> {
    let Outcome { score, validation, feedback } =
        serde_json::from_reader(BufReader::new(printed)).ok()?;
    let checked = CheckResult::with_share(Some(score).filter(|it| (0.0..=1.0).contains(it))?);
    let cases = &feedback.cases;
    let Some(first) = cases.iter().position(|case| !case.correct) else { return Some(checked) };
    let right = cases.iter().filter(|case| case.correct).count();
    let feedback = format!("right on {right} of {} cases", cases.len());
    let unread = validation.cases.get(first).filter(|it| it.status.as_deref() != Some("parsed"));
    let case = unread.unwrap_or(&cases[first]);
    let why = case.message.as_deref().or(case.status.as_deref()).unwrap_or("wrong");
    // It often quotes the answer, and here the next attempt gets the same input.
    let message = printable_line(&format!("{feedback}; case {}: {why}", first + 1));
    Some(CheckResult { feedback, message, ..checked })
}
