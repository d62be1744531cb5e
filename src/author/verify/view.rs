//! A problem's health: what was checked, and the matrix of solutions against tests.

use std::io::IsTerminal;

use sprague_base::printable::{printable, printable_line};
use sprague_base::terminal::style::{self, BAD, BOLD, DIM, GOOD, WARN, mark, paint};
use sprague_base::terminal::table::Table;
use sprague_base::terminal::{self, count};
use sprague_base::verdict::Verdict;
use sprague_judge::TestResult;
use sprague_judge::view::judgement;

use crate::verify::{Finding, Judged, Verification};

const COLUMNS: usize = 50;
/// Of one kind of finding. The JSON has them all.
const SHOWN: usize = 10;

pub fn render(found: &Verification) -> String {
    let mut text = format!("{}\n", paint(BOLD, printable_line(&found.problem)));
    let doubted =
        |check| found.faults.iter().chain(&found.warnings).any(|finding| finding.check == check);
    for (_, passed) in found.checks.iter().filter(|(check, _)| !doubted(*check)) {
        text += &format!("  {} {}\n", mark(true), wrapped(&printable_line(passed)));
    }
    for spread in &found.answers {
        let group = spread.group.as_ref().map(|name| format!("{name}: ")).unwrap_or_default();
        text += &format!(
            "  {} {}\n",
            paint(DIM, "·"),
            wrapped(&printable_line(&format!("{group}{spread}")))
        );
    }
    if !found.solutions.is_empty() {
        text += &format!("\n{}", matrix(&found.solutions));
    }
    text += &findings(&paint(WARN, "! warning:"), &found.warnings);
    text += &findings(&paint(BAD, "✗ fault:"), &found.faults);
    let mut parts = vec![match found.sound {
        true => paint(GOOD.bold(), "sound"),
        false => {
            format!("{} · {}", paint(BAD.bold(), "unsound"), count(found.faults.len(), "fault"))
        }
    }];
    parts.extend((!found.warnings.is_empty()).then(|| count(found.warnings.len(), "warning")));
    format!("{text}\n{} is {}\n", printable_line(&found.problem), parts.join(" · "))
}

/// Broken between words on a terminal. In a pipe, a line stays whole.
fn wrapped(line: &str) -> String {
    match std::io::stdout().is_terminal() {
        true => textwrap::fill(line, terminal::width() - 4).replace('\n', "\n    "),
        false => line.to_owned(),
    }
}

fn findings(sign: &str, findings: &[Finding]) -> String {
    let mut text = if findings.is_empty() { String::new() } else { "\n".to_owned() };
    let mut seen = Vec::new();
    for Finding { check, message } in findings {
        if seen.iter().filter(|earlier| *earlier == check).count() < SHOWN {
            seen.push(*check);
            text += &format!("  {sign} {}\n", printable(message).replace('\n', "\n      "));
        }
    }
    if seen.len() < findings.len() {
        text +=
            &format!("  … and {} more: `--format json` lists all\n", findings.len() - seen.len());
    }
    text
}

fn matrix(solutions: &[Judged]) -> String {
    let tests = solutions[0].judgement.tests.len();
    let each = tests.div_ceil(COLUMNS).max(1);
    let scored = solutions.iter().any(|solution| !solution.judgement.groups.is_empty());
    let header =
        ["  solution", "tests", "verdict", "time"].into_iter().chain(scored.then_some("score"));
    let mut table = Table::with_header(header).align_right([3, 4]);
    for Judged { name, as_expected, filed, judgement: judged, .. } in solutions {
        let sign = if *filed { mark(*as_expected).to_string() } else { paint(DIM, "·") };
        let [time, _] = judgement::peaks(judged);
        let cells = [
            format!("{sign} {}", printable_line(name)),
            judged.tests.chunks(each).map(cell).collect(),
            style::verdict(judged.verdict),
            time,
        ];
        table.row(cells.into_iter().chain(scored.then(|| judged.score.to_string())));
    }
    let scale = if each > 1 { format!("; a mark stands for {each} tests") } else { String::new() };
    let legend = format!("    . passed, - not run, else the verdict's first letter{scale}");
    format!("{table}{}\n", paint(DIM, legend))
}

fn cell(tests: &[TestResult]) -> String {
    let failure = tests.iter().find(|test| test.verdict.is_failure());
    let verdict = failure.unwrap_or(&tests[0]).verdict;
    let sign = match verdict {
        Verdict::Accepted => ".",
        Verdict::Skipped => "-",
        _ => &verdict.code()[..1],
    };
    paint(style::of(verdict), sign)
}
