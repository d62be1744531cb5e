//! One submission's verdict: test by test while it is judged, then with what went wrong.

use maud::{Markup, html};
use sprague_base::verdict::{Score, Verdict};
use sprague_contest::store::{ANSWER, Purpose};
use sprague_game::replay;
use sprague_judge::Judgement;
use sprague_judge::view::html::failure;
use sprague_problem::Objective;

use super::parts::{block, sentence, verdict, verdict_class, when};
use super::standings::short;
use super::submissions::language_name;
use super::why;
use crate::http::{Reply, RequestContext};
use crate::organiser::test_files;
use crate::state::SubmissionState;
use crate::submit::result_of;
use crate::text::with_line_links;

/// More squares than this would be a wall, and slow to send.
const MOST_SQUARES: usize = 500;
const MOST_OPEN_ROWS: usize = 20;

pub fn purpose(entry: &SubmissionState) -> &'static str {
    match entry.submission.purpose {
        Purpose::Score => "Submission",
        Purpose::Samples => "Trial on the samples",
        Purpose::Input => "Trial on own input",
    }
}

/// `in_full` is for the submission's own page.
pub async fn card(context: &RequestContext, entry: &SubmissionState, in_full: bool) -> Reply {
    let result = result_of(context, entry).await?;
    let tests = match &result {
        Some(result) => result.tests.iter().map(|test| Some(test.verdict)).collect(),
        None => entry.judgement.progress.clone(),
    };
    let why = why::section(context, entry).await?;
    let (submission, summary) = (&entry.submission, entry.judgement.summary.as_ref());
    let tells_time = context.viewer_of(entry).sees_time(submission.purpose, entry.verdict());
    Ok(html! {
        section.card.result id={ "result-" (submission.id) } {
            div.row {
                h2.grow role="status" { (verdict(context, entry)) }
                span.quiet {
                    @if in_full { (purpose(entry)) } @else { a href=(entry.address()) { (purpose(entry)) } }
                    @if !in_full { " · " (language_name(context, &submission.language)) }
                    " · " (when(context, submission.submitted_at))
                    @if let Some(summary) = summary.filter(|it| it.cpu_ms > 0.0 && tells_time) {
                        " · " (summary.cpu_ms.ceil()) " ms"
                    }
                }
            }
            @if submission.purpose != Purpose::Input && (1..=MOST_SQUARES).contains(&tests.len()) {
                ol.tests aria-label="Tests" {
                    @for (&test, number) in tests.iter().zip(1..) {
                        @let words = format!("Test {number}: {}", test.map_or("waiting", Verdict::words));
                        li.(verdict_class(test)) title=(words) aria-label=(words) {}
                    }
                }
            }
            @if let Some(result) = &result {
                (explanation(entry, result))
                @if result.tests.iter().any(|test| test.value.is_some()) || submission.language == ANSWER {
                    (table_of_shares(context, entry, result))
                }
                (why)
                @if in_full && context.is_organiser() {
                    (test_files::failure_links(entry, result))
                    (table_of_tests(entry, result))
                }
            }
        }
    })
}

fn explanation(entry: &SubmissionState, result: &Judgement) -> Markup {
    let (file_name, page) = (&entry.submission.file_name, entry.address());
    let text_block =
        |title: &str, text: &str| block(title, with_line_links(text, file_name, &page));
    html! {
        @if result.verdict == Verdict::CompileError {
            (text_block(if entry.submission.language == ANSWER { "Cause" } else { "Compiler" }, &result.message))
        } @else if result.verdict == Verdict::JudgeError {
            p { "The judge failed, through no fault of this solution. It costs nothing, and "
                @if entry.judgement.retry_at.is_some() { "will be judged again shortly." } @else { "the organiser can rejudge it." }
            }
            @if !result.message.is_empty() { (text_block("Cause", &result.message)) }
        } @else if let (Purpose::Input, Some(run)) = (entry.submission.purpose, result.tests.first()) {
            (failure(run, text_block))
        } @else if let Some(test) = result.first_failure() {
            p { (sentence(test.verdict.words())) " on " b { (test.name) } "." }
            @if let Some(game) = test.evidence.as_ref().and_then(|it| it.game.as_ref()) { (replay::viewer(game)) }
            (failure(test, text_block))
        } @else if let Some((test, remark)) = result.first_shortfall() {
            p { "Partly right on " b { (test.name) } ": " (remark) }
        }
        @if result.groups.len() > 1 && entry.submission.purpose == Purpose::Score {
            table {
                thead { tr { th { "Group" } th { "Verdict" } th.number { "Points" } } }
                tbody { @for group in &result.groups { tr {
                    td { (group.name) }
                    td { span.verdict.(verdict_class(Some(group.verdict))) { (sentence(group.verdict.words())) } }
                    td.number { (group.score.rounded()) "/" (group.max_score.rounded()) }
                } } }
            }
        }
    }
}

/// Where each test is worth working on by itself: under an objective, or with an output for each.
fn table_of_shares(
    context: &RequestContext,
    entry: &SubmissionState,
    result: &Judgement,
) -> Markup {
    let problem = context.snapshot.problem(&entry.submission.problem);
    let objective = problem.and_then(|problem| problem.model.scoring.objective());
    let tests: Vec<_> =
        result.tests.iter().filter(|test| test.verdict != Verdict::Skipped).collect();
    html! {
        @if objective.is_some() || tests.len() > 1 { details.shares open[tests.len() <= MOST_OPEN_ROWS] {
            summary { "Test by test" }
            div.scroll { table {
                thead { tr {
                    th { "Test" } th { "Verdict" }
                    @if let Some(objective) = objective {
                        th.number { @if objective == Objective::Min { "Cost" } @else { "Value" } }
                    }
                    th.number { @if objective.is_some() { "Of the best" } @else { "Share" } }
                } }
                tbody { @for test in tests { tr {
                    td { (test.name) }
                    td { span.verdict.(verdict_class(Some(test.verdict))) title=(test.feedback) { (test.verdict) } }
                    @if objective.is_some() { td.number { @if let Some(value) = test.value { (value) } } }
                    td.number { (short(Score::new(100.0 * test.share().unwrap_or(0.0)))) "%" }
                } } }
            } }
        } }
    }
}

fn table_of_tests(entry: &SubmissionState, result: &Judgement) -> Markup {
    html! {
        @if !result.tests.is_empty() {
            details {
                summary { "Every test" }
                div.scroll { table {
                    thead { tr {
                        th { "Test" } th { "Verdict" } th.number { "Time" } th.number { "Memory" } th { "Files" } th { "Message" }
                    } }
                    tbody { @for (at, test) in result.tests.iter().enumerate() { tr {
                        td { (test.name) }
                        td { span.verdict.(verdict_class(Some(test.verdict))) { (test.verdict) } }
                        td.number { (test.cpu_ms.ceil()) " ms" }
                        td.number { (test.memory_kib.div_ceil(1024)) " MiB" }
                        td { (test_files::links(entry, result, at)) }
                        td.message { (test.message) }
                    } } }
                } }
            }
        }
    }
}
