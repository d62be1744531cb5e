//! The review that ends a practice.

use sprague_base::printable::printable_line;
use sprague_base::terminal::style::{self, BOLD, DIM, WARN, paint};
use sprague_base::terminal::table::Table;
use sprague_base::verdict::Verdict;
use sprague_judge::view::failure;

use crate::practice::{Practice, Review, SubmissionSummary};
use crate::{Board, ContestProblem, Style};

/// `explained` are the problems that have an editorial.
pub fn render(
    practice: &Practice,
    review: &Review,
    board: &Board,
    explained: &[&ContestProblem],
) -> String {
    let scored = practice.settings.rules.scoring == Style::Ioi;
    let titled = |title: &str, body: String| format!("{}\n{body}", paint(BOLD, title));
    let mut sections = vec![super::heading(practice) + "\n"];
    for (title, entries) in [("Timeline", &review.timeline), ("Afterwards", &review.afterwards)] {
        if !entries.is_empty() {
            sections.push(titled(title, timeline(entries, scored).to_string()));
        }
    }
    let failures: Vec<String> = review.timeline.iter().filter_map(failure).collect();
    if !failures.is_empty() {
        sections.push(titled("Failed attempts", failures.join("\n")));
    }
    if !review.unsolved.is_empty() {
        let mut table = Table::default();
        for problem in
            practice.settings.problems.iter().filter(|it| review.unsolved.contains(&it.id))
        {
            let title = problem.name.as_deref().unwrap_or_default();
            table.row([&problem.label, &problem.id, title].map(printable_line));
        }
        let advice = paint(DIM, "`sprague submit` still works, and is recorded apart");
        sections.push(titled("Left to solve", format!("{table}  {advice}\n")));
    }
    let commands: String = explained
        .iter()
        .map(|it| {
            format!(
                "  sprague show {} --editorial\n",
                printable_line(&shlex::try_quote(&it.id).unwrap_or_default())
            )
        })
        .collect();
    if !commands.is_empty() {
        sections.push(titled("Editorials", commands));
    }
    sections.push(super::position(board) + "\n");
    sections.join("\n")
}

pub fn verdict(entry: &SubmissionSummary) -> String {
    entry.verdict.map_or_else(|| paint(WARN, "pending"), style::verdict)
}

fn timeline(entries: &[SubmissionSummary], scored: bool) -> Table {
    let mut table = Table::default();
    for entry in entries {
        let names = [&entry.problem, &entry.solution].map(|name| printable_line(name));
        let score = entry.score.filter(|_| scored).map(|score| format!("{score} points"));
        let cells =
            [paint(DIM, format!("#{}", entry.id))].into_iter().chain(entry.contest_time.clone());
        table.row(cells.chain(names).chain([outcome(entry)]).chain(score));
    }
    table
}

fn outcome(entry: &SubmissionSummary) -> String {
    match &entry.failing_test {
        Some(test) => format!("{} on {}", verdict(entry), printable_line(&test.name)),
        None => verdict(entry),
    }
}

fn failure(entry: &SubmissionSummary) -> Option<String> {
    let details = match &entry.failing_test {
        Some(test) => failure::details(test),
        None => {
            entry.verdict.filter(|verdict| Verdict::is_failure(*verdict))?;
            entry.message.as_ref()?.lines().take(12).map(|line| format!("    {line}\n")).collect()
        }
    };
    let names = printable_line(&format!("{} · {}", entry.problem, entry.solution));
    Some(format!("  #{} {names} · {}\n{details}", entry.id, outcome(entry)))
}
