//! The organiser's overview: the clock, the way in, the queue, the workers and what needs attention.

use std::collections::BTreeMap;

use axum::Form;
use axum::response::Redirect;
use maud::{Markup, html};
use serde::Deserialize;

use super::clock::{amend, back, can_extend};
use crate::base::terminal::count;
use crate::base::verdict::Verdict;
use crate::contest::clics::clock;
use crate::server::http::{Reply, RequestContext, secrets};
use crate::server::pages::clarifications::unanswered;
use crate::server::pages::layout::{countdown, page};
use crate::server::pages::parts::{action, alert, problem_link, verdict};
use crate::server::state::{Phase, Snapshot, SubmissionState, length};

pub async fn show(context: RequestContext) -> Markup {
    let content = html! {
        div #control .stack data-live="contest jury" {
            h1 { "Control" }
            div #notices .stack { (notices(&context)) }
            div.tiles { (clock_card(&context)) (joining_card(&context)) }
            div.tiles { (queue_card(&context)) (workers_card(&context)) }
        }
    };
    page(&context, "Control", "/organiser", content)
}

fn notices(context: &RequestContext) -> Markup {
    let snapshot = &context.snapshot;
    let errors =
        snapshot.all_submissions().filter(|it| it.verdict() == Some(Verdict::JudgeError)).count();
    let questions = unanswered(snapshot);
    let mut stranded = BTreeMap::<String, usize>::new();
    for job in snapshot.jobs(context.now) {
        if !snapshot.live_workers(context.now).any(|worker| worker.runs(&job.language)) {
            *stranded.entry(job.language).or_default() += 1;
        }
    }
    html! {
        @if errors > 0 {
            p.notice.bad {
                (count(errors, "submission")) " ended in a judge error. "
                a href="/organiser/submissions?verdict=JE" { "See why" } ", then "
                a href="/organiser/rejudge" { "rejudge" } "."
            }
        }
        @for (language, &jobs) in &stranded {
            p.notice.bad { "No worker can run " code { (language) } ": " (count(jobs, "submission")) " waiting." }
        }
        @if let Some(rejudge) = &snapshot.rejudge {
            p.notice { "The rejudge of " (rejudge.subject) " is not applied yet. " a href="/organiser/rejudge" { "Review it" } "." }
        }
        @if questions > 0 {
            p.notice { (count(questions, "question")) " waiting. " a href="/clarifications" { "Answer" } "." }
        }
    }
}

fn clock_card(context: &RequestContext) -> Markup {
    let (snapshot, phase) = (&context.snapshot, context.phase());
    let rules = snapshot.rules();
    html! {
        section.card {
            h2 { "Clock" }
            div.large { (countdown(context)) }
            p.quiet {
                (clock(rules.duration)) " long"
                @if let Some(time) = rules.freezes_at() { ", with the scoreboard frozen from " (clock(time)) }
                "."
            }
            div.row {
                @match phase {
                    Phase::Before => (action("/organiser/start", "primary", "Start now", Some("Start the contest now?"))),
                    Phase::Running => (action("/organiser/end", "danger", "End now", Some("End the contest now?"))),
                    Phase::Over => {
                        @if snapshot.is_frozen(context.now) {
                            a.button.primary href="/organiser/reveal" { "Reveal the results" }
                        }
                        @if !snapshot.is_final() {
                            @let question = "Final results cannot be rejudged or extended. Make them final?";
                            (action("/organiser/finalise", "", "Make final", Some(question)))
                        }
                    },
                }
                @if phase != Phase::Before && can_extend(snapshot) {
                    form #extend .row method="post" action="/organiser/extend" {
                        button { "Extend by" }
                        label.inline { input type="number" name="minutes" value="10" min="1" required; "minutes" }
                        (alert())
                    }
                }
            }
        }
    }
}

fn joining_card(context: &RequestContext) -> Markup {
    let code = context.snapshot.served.settings.join_code.as_ref();
    html! {
        section.card {
            h2 { "Join code" }
            p #code .large.code { (code.map_or("Closed", String::as_str)) }
            p.quiet { a href="/organiser/teams" { (count(context.snapshot.teams().count(), "team")) } " so far." }
            form.row method="post" action="/organiser/joining" {
                button name="open" value="true" { @if code.is_some() { "New code" } @else { "Open with a code" } }
                @if code.is_some() { button name="open" value="false" { "Close joining" } }
                (alert())
            }
        }
    }
}

#[derive(Deserialize)]
pub struct Joining {
    open: bool,
}

pub async fn set_joining(
    context: RequestContext,
    Form(Joining { open }): Form<Joining>,
) -> Reply<Redirect> {
    let edit = |snapshot: &Snapshot, _| {
        let mut served = snapshot.served.clone();
        served.settings.join_code = open.then(secrets::join_code);
        Ok(served)
    };
    amend(&context, edit).await.map(back)
}

fn queue_card(context: &RequestContext) -> Markup {
    let snapshot = &context.snapshot;
    let waiting: Vec<&SubmissionState> =
        snapshot.all_submissions().filter(|it| it.verdict().is_none()).collect();
    let rejudging = snapshot.rejudge.as_ref().map_or(0, |rejudge| rejudge.waiting());
    html! {
        section #queue .card {
            div.row { h2.grow { "Queue" } a href="/organiser/rejudge" { "Rejudge…" } }
            p.quiet {
                (waiting.len()) " waiting · " (snapshot.submissions.len() - waiting.len()) " judged"
                @if rejudging > 0 { " · " (rejudging) " to rejudge" }
                @if let Some(oldest) = waiting.first() {
                    " · longest wait " (clock(length(context.now - oldest.submission.submitted_at)))
                }
            }
            div.scroll { table { tbody { @for entry in waiting.iter().take(10) { tr {
                td { a href=(entry.address()) { "#" (entry.submission.id) } }
                td { bdi { (snapshot.name_of(entry.submission.account_id)) } }
                td { (problem_link(context, &entry.submission.problem)) }
                td { (verdict(context, entry, &entry.judging)) }
                td.quiet { (entry.judging.worker.as_deref().unwrap_or_default()) }
            } } } } }
        }
    }
}

fn workers_card(context: &RequestContext) -> Markup {
    let snapshot = &context.snapshot;
    let is_live = |name: &str| snapshot.live_workers(context.now).any(|live| live.name == name);
    let mut workers: Vec<_> = snapshot.workers.iter().collect();
    workers.sort_by_key(|worker| !is_live(&worker.name));
    html! {
        section #workers .card {
            h2 { "Workers" }
            @if workers.is_empty() { p.quiet { "None yet. Start one with " code { "sprague worker" } "." } }
            ul.plain { @for worker in workers {
                li {
                    div.row {
                        b.grow { (worker.name) }
                        @if worker.sandbox == "none" { span.verdict.bad { "No sandbox" } }
                        @else { span.quiet { "sandbox: " (worker.sandbox) } }
                        @if is_live(&worker.name) { span.verdict.good { "Up" } }
                        @else { span.verdict.skipped { "Gone for " (clock(length(context.now - worker.seen_at))) } }
                    }
                    span.quiet { (worker.languages.replace(' ', ", ")) }
                }
            } }
        }
    }
}
