//! What needs the organiser's attention.

use std::collections::BTreeMap;

use maud::{Markup, html};
use sprague_base::terminal::count;
use sprague_base::verdict::Verdict;

use crate::http::RequestContext;
use crate::pages::clarifications::unanswered;
use crate::store::JobOutcome;

pub fn notices(context: &RequestContext) -> Markup {
    let snapshot = &context.snapshot;
    let errors = snapshot.all_submissions().filter(|it| it.verdict() == Some(Verdict::JudgeError));
    let (retried, errors): (Vec<_>, Vec<_>) =
        errors.partition(|it| it.judgement.retry_at.is_some());
    let outdated = snapshot.scored().filter(|entry| snapshot.is_outdated(entry)).count();
    let questions = unanswered(snapshot);
    let mut stranded = BTreeMap::<String, usize>::new();
    for job in snapshot.jobs(context.now) {
        if !snapshot.live_workers(context.now).any(|worker| worker.runs(&job.language)) {
            *stranded.entry(job.language).or_default() += 1;
        }
    }
    let match_failure = snapshot.unplayed_matches().find_map(|task| {
        let outcome = snapshot.background_job(task)?.outcome.as_ref()?;
        if let JobOutcome::Failed { cause, .. } = outcome { Some(cause) } else { None }
    });
    let why = html! { a href="/organiser/submissions?verdict=JE" { "See why" } };
    let rejudge = html! { a href="/organiser/rejudge" { "rejudge" } };
    html! {
        @if snapshot.proposal.is_some() {
            p.notice.odd {
                "The contest's files have changed, and the changes are not in force. "
                a href="/organiser/changes" { "Review them" } "."
            }
        }
        @if !errors.is_empty() {
            p.notice.bad {
                (count(errors.len(), "submission")) " ended in a judge error. " (why) ", then " (rejudge) "."
            }
        }
        @if !retried.is_empty() {
            p.notice.bad {
                "A worker failed on " (count(retried.len(), "submission"))
                ", which the server will keep trying. " (why) "."
            }
        }
        @if let Some(cause) = match_failure {
            p.notice.bad { "A match will be tried again, as it failed " (cause) }
        }
        @for (language, &jobs) in &stranded {
            p.notice.bad { "No worker can run " code { (language) } ": " (count(jobs, "submission")) " waiting." }
        }
        @if let Some(rejudge) = &snapshot.rejudge {
            p.notice { "The rejudge of " (rejudge.subject) " is not applied yet. " a href="/organiser/rejudge" { "Review it" } "." }
        } @else if outdated > 0 && !snapshot.is_final() {
            p.notice { (count(outdated, "submission")) " judged on files that are no longer in force. You can " (rejudge) "." }
        }
        @if questions > 0 && !snapshot.is_final() {
            p.notice { (count(questions, "question")) " waiting. " a href="/clarifications" { "Answer" } "." }
        }
    }
}
