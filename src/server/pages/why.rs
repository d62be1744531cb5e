//! "Why was this wrong?": the smallest input that a worker can find on which a submission fails.

use axum::extract::Path;
use axum::response::Redirect;
use maud::{Markup, html};
use sprague_base::printable::printable;
use sprague_base::terminal::{count, first_chars};
use sprague_base::verdict::Verdict;
use sprague_contest::store::{ANSWER, Purpose};
use sprague_game::replay;

use super::parts::{action, sentence, text_block};
use crate::http::{Reply, RequestContext, ensure_that};
use crate::state::{Phase, Snapshot, SubmissionState};
use crate::store::{FailingInput, JobOutcome, Task};

const SHOWN_CHARS: usize = 4000;

/// Whether it is a program that ran, for a problem that is in force.
pub fn can_be_searched(snapshot: &Snapshot, entry: &SubmissionState) -> bool {
    let it = &entry.submission;
    it.purpose == Purpose::Score
        && it.language != ANSWER
        && snapshot.problem(&it.problem).is_some()
        && !matches!(entry.verdict(), None | Some(Verdict::CompileError | Verdict::JudgeError))
}

/// What is found may be part of a hidden test, so a team waits until every team is done.
fn may_ask(context: &RequestContext, entry: &SubmissionState) -> bool {
    let is_over = context.snapshot.phase(context.now) == Phase::Over;
    can_be_searched(&context.snapshot, entry)
        && (context.is_organiser() || is_over && !entry.is_accepted())
}

pub async fn ask(context: RequestContext, Path(id): Path<i64>) -> Reply<Redirect> {
    let entry = context.submission(id)?;
    ensure_that(
        may_ask(&context, entry),
        "This is for rejected submissions, once the contest is over.",
    )?;
    context.app.limits.writes.spend(context.me()?.id)?;
    let mut change = context.app.state.change().await;
    let known = change.background_job(Task::Search(id));
    if known.is_none_or(|job| matches!(job.outcome, Some(JobOutcome::Failed { .. }))) {
        change.add_background_jobs(vec![Task::Search(id)]).await?;
    }
    Ok(Redirect::to(&format!("{}#why", entry.address())))
}

/// The button, or what the search came to.
pub async fn section(context: &RequestContext, entry: &SubmissionState) -> Reply {
    if !may_ask(context, entry) {
        return Ok(html! {});
    }
    let job = context.snapshot.background_job(Task::Search(entry.submission.id));
    let found: Option<FailingInput> = match job.filter(|job| job.outcome.is_some()) {
        Some(job) => context.app.state.store.background_details(job.id).await?,
        None => None,
    };
    let title = if entry.is_accepted() { "Is this really right?" } else { "Why was this wrong?" };
    let button = action(&format!("{}/why", entry.address()), "", title, None);
    Ok(html! {
        div #why .stack { @match job.map(|job| &job.outcome) {
            None => div.row { (button) },
            Some(None) => p.notice { "Looking for a small input that it fails. This waits for all other judging." },
            Some(Some(JobOutcome::Failed { cause, .. })) => {
                p.notice.odd { "No input could be looked for." @if context.is_organiser() { " It failed " (cause) } }
                div.row { (button) }
            },
            Some(Some(JobOutcome::NotFound { tried })) => {
                p.notice { "It failed none of " (count(*tried as usize, "input")) ". That does not show it to be right." }
            },
            Some(Some(_)) => @if let Some(found) = found { (show(context, &found)) },
        } }
    })
}

/// A checker's own words stay with the organiser.
fn show(
    context: &RequestContext,
    FailingInput { input, answer, output, result, .. }: &FailingInput,
) -> Markup {
    let block = |title, text: &str| {
        html! { @if !text.is_empty() { (text_block(title, &first_chars(&printable(text), SHOWN_CHARS))) } }
    };
    let evidence = result.evidence.as_deref().cloned().unwrap_or_default();
    html! {
        h2 { (sentence(result.verdict.words())) " on this input, the smallest that was found" }
        (block("Input", input))
        @if let Some(game) = &evidence.game { (replay::viewer(game)) } @else {
            div.pair { (block("Expected", answer)) (block("Got", output)) }
            (block("Dialogue", &evidence.transcript))
        }
        (block("From the checker", &result.feedback))
        @if context.is_organiser() { (block("Message", &result.message)) }
        (block("Standard error", &evidence.stderr))
    }
}
