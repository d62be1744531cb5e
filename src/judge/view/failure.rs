//! What went wrong on one test: just what is needed to fix it.

use sprague_base::terminal::style::{BOLD, DIM, paint};
use sprague_base::terminal::{
    Block, {self},
};
use sprague_base::units::Size;

use super::diff;
use crate::testing::traceback;
use crate::{Evidence, NearMiss, TestResult, UnansweredRun};

const STDERR_LINES: usize = 60;

/// Labelled lines, indented, each ending in a newline.
pub fn details(result: &TestResult) -> String {
    details_for(result, false)
}

/// Whoever is debugging sees more of standard error, even for a test that passes.
pub(super) fn details_for(result: &TestResult, is_debugging: bool) -> String {
    let mut block = Block::default();
    let Some(evidence) = &result.evidence else {
        block.text("reason", &result.message, 40);
        return block.finish();
    };
    if !result.verdict.is_failure() {
        block.text("stderr", &evidence.stderr, STDERR_LINES);
        return block.finish();
    }
    let plain = evidence
        .mismatch
        .as_ref()
        .is_some_and(|it| it.got.line == 1 && it.got.column == 1 && it.expected.column == 1);
    let has_extra_text = evidence.near_miss == Some(NearMiss::ExtraText);
    if !plain || evidence.cause.is_some() || has_extra_text {
        let wrapped = textwrap::fill(&result.message, terminal::width() - 16);
        block.lines("reason", wrapped.lines().take(12).map(str::to_owned));
    }
    if block.text("input", &evidence.input, if evidence.case.is_some() { 3 } else { 8 }) {
        block.lines("", [paint(DIM, format!("({} in all)", Size(evidence.input_bytes)))]);
    }
    case(evidence, &mut block);
    if let Some(mismatch) = &evidence.mismatch {
        let [expected, got] = diff::sides(mismatch);
        block.lines("expected", expected);
        block.lines("got", got.into_iter().filter(|_| !has_extra_text));
    }
    match has_extra_text {
        // All of it, since the answer comes last.
        true => {
            let wrapped = textwrap::fill(evidence.output.trim_end(), terminal::width() - 16);
            block.lines("output", wrapped.lines().map(str::to_owned));
        }
        false => drop(block.text("output", &evidence.output, 8)),
    }
    block.text(if evidence.game.is_some() { "game" } else { "dialogue" }, &evidence.transcript, 24);
    if let Some(step) = evidence.game.as_ref().and_then(|it| it.mistaken_step().or(it.steps.last()))
    {
        block.text(&format!("move {}", step.number), &step.picture, 24);
    }
    let is_wanted = is_debugging || traceback::has_calls(&evidence.stderr);
    block.text("stderr", &evidence.stderr, if is_wanted { STDERR_LINES } else { 12 });
    if let Some(finding) = &evidence.debug {
        block.lines("debug", debug_report(&finding.report));
        if let Some(line) = finding.line {
            block.lines(&format!("line {line}"), [paint(BOLD, finding.source.trim())]);
        }
    }
    block.finish()
}

/// All that there is to say of an input with no answer.
pub(super) fn unanswered(run: &UnansweredRun) -> String {
    let mut block = Block::default();
    block.text("input", &run.input, 8);
    let output = if run.output.trim().is_empty() { "(nothing)" } else { &run.output };
    block.text("output", output, 40);
    block.text("reference", run.reference.as_deref().unwrap_or_default(), 40);
    block.text("stderr", &run.stderr, STDERR_LINES);
    block.text("ending", &run.message, 12);
    block.finish()
}

/// The case that failed, if that is known.
pub fn case(evidence: &Evidence, block: &mut Block) {
    if let Some(case) = &evidence.case {
        block.lines("case", [paint(DIM, format!("{} of {}", case.number, case.count))]);
        block.text("", &case.input, 12);
    }
}

/// The whole report, but for the outer calls of a deep stack.
fn debug_report(report: &str) -> Vec<String> {
    const MOST_CALLS: usize = 12;
    let depth = |line: &str| line.trim_start().strip_prefix('#')?.split(' ').next()?.parse().ok();
    let shown = report.lines().filter_map(|line| match depth(line) {
        // These are below every `main`.
        Some(_) if line.contains(" in __libc_start") || line.contains(" in _start ") => None,
        Some(MOST_CALLS) => Some(paint(DIM, "    …")),
        Some(MOST_CALLS..) => None,
        _ => Some(line.to_owned()),
    });
    shown.collect()
}
