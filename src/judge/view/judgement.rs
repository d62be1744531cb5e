//! The lines that sum up one judgement, and the table that compares several.

use sprague_base::printable::printable_line;
use sprague_base::terminal::count;
use sprague_base::terminal::style::{
    DIM, mark, paint, {self},
};
use sprague_base::terminal::table::{Table, width_of};
use sprague_base::units::show_duration;
use sprague_base::verdict::{Score, Verdict};

use super::failure;
use crate::{Judgement, TestResult};

/// `names` is the width of the longest test name.
pub fn test_line(result: &TestResult, names: usize) -> String {
    let name = printable_line(&result.name);
    let space = " ".repeat(names.saturating_sub(width_of(&name)));
    let rest = match result.verdict {
        Verdict::Accepted => {
            let used = format!("{:>7}  {:>8}", show_duration(result.cpu()), result.memory());
            // An output that was handed in used nothing.
            let used = Some(paint(DIM, used)).filter(|_| result.wall_ms > 0.0);
            let share = result.share().filter(|&share| share < 1.0 || result.value.is_some());
            let share = share.map(|share| format!("{:>6}", percentage(share)));
            let value = result.value.map(|value| value.to_string());
            let remark = result.shortfall().map(printable_line);
            [used, share, value, remark].into_iter().flatten().collect::<Vec<_>>().join("  ")
        }
        verdict => paint(style::of(verdict), verdict.words()),
    };
    format!("  {} {name}{space}  {rest}", mark(result.verdict.is_accepted()))
}

/// Rounded down, so that only a full share looks full.
pub fn percentage(share: f64) -> String {
    format!("{:.1}%", (share * 1000.0).floor() / 10.0)
}

pub fn groups(judgement: &Judgement) -> Table {
    let mut table = Table::with_header(["group", "verdict", "score"]).align_right([2]);
    for group in &judgement.groups {
        let score = points(group.score, group.max_score);
        table.row([printable_line(&group.name), style::verdict(group.verdict), score]);
    }
    table
}

/// A maximum of zero means that there is none.
fn points(score: Score, max: Score) -> String {
    if max == Score::ZERO { score.to_string() } else { format!("{score} of {max}") }
}

/// As in `WA on sample/3 · 2 of 40 tests passed`.
pub fn summary(judgement: &Judgement) -> String {
    let mut parts = vec![style::verdict(judgement.verdict)];
    if let Some(test) = judgement.first_failure().filter(|_| !judgement.verdict.is_accepted()) {
        parts[0] += &format!(" on {}", printable_line(&test.name));
    }
    if judgement.verdict == Verdict::CompileError {
        return format!("{} · compile error, so no test was run", parts[0]);
    }
    parts.push(format!(
        "{} of {} passed",
        judgement.passed(),
        count(judgement.tests.len(), "test")
    ));
    if !judgement.groups.is_empty() {
        parts.push(format!("score {}", points(judgement.score, judgement.max_score)));
    }
    // The peaks of the samples alone would mislead.
    if judgement.verdict.is_accepted()
        && judgement.tests.iter().all(|test| test.wall_ms > 0.0 || test.verdict == Verdict::Skipped)
    {
        parts.extend(peaks(judgement).into_iter().filter(|peak| !peak.is_empty()));
    }
    parts.join(" · ")
}

pub fn comparison(judgements: &[Judgement]) -> Table {
    let scored = judgements.iter().any(|judgement| !judgement.groups.is_empty());
    let header = [
        "solution",
        "verdict",
        if scored { "score" } else { "passed" },
        "time",
        "memory",
        "first failure",
    ];
    let mut table = Table::with_header(header).align_right(2..5);
    for judgement in judgements {
        let progress = match scored {
            true => judgement.score.to_string(),
            false => format!("{}/{}", judgement.passed(), judgement.tests.len()),
        };
        let [time, memory] = peaks(judgement);
        let failure = judgement.first_failure().map(|test| printable_line(&test.name));
        let name = printable_line(&judgement.solution);
        table.row([
            name,
            style::verdict(judgement.verdict),
            progress,
            time,
            memory,
            failure.unwrap_or_default(),
        ]);
    }
    table
}

/// The longest time and the most memory of any test.
pub fn peaks(judgement: &Judgement) -> [String; 2] {
    let run = || judgement.tests.iter().filter(|test| test.memory_kib > 0);
    [
        run().map(TestResult::cpu).max().map(show_duration).unwrap_or_default(),
        run().map(TestResult::memory).max().map(|size| size.to_string()).unwrap_or_default(),
    ]
}

/// All of a judgement, for whoever submitted it. `remedy` says what becomes of a `JE`.
pub fn for_owner(judged: &Judgement, remedy: &str) -> String {
    let mut sections = Vec::new();
    sections.push(match judged.first_failure() {
        Some(test) => failure::details(test),
        None => judged.message.lines().take(60).map(|line| format!("    {line}\n")).collect(),
    });
    if let Some((test, remark)) = judged.first_shortfall() {
        sections.push(format!("    {}\n", printable_line(&format!("{}: {remark}", test.name))));
    }
    if judged.verdict == Verdict::JudgeError {
        sections.push(format!("    The fault is not yours, and costs nothing. {remedy}\n"));
    }
    if !judged.groups.is_empty() {
        sections.push(groups(judged).to_string());
    }
    sections.retain(|section| !section.is_empty());
    sections.push(summary(judged));
    format!("{}{}", if sections.len() > 1 { "\n" } else { "" }, sections.join("\n"))
}
