//! The organiser's overview: the clock, the way in, the queue, the workers and what needs attention.

use axum::Form;
use axum::response::Redirect;
use maud::{Markup, html};
use serde::Deserialize;
use sprague_base::terminal::count;
use sprague_contest::clics::clock;

use super::clock::{change_clock, start_field};
use super::notices::notices;
use crate::http::{Reply, RequestContext, secrets};
use crate::pages::layout::{countdown, page};
use crate::pages::parts::{action, alert, problem_link, verdict};
use crate::state::{Phase, Snapshot, SubmissionState, length, show_time};

pub async fn show(context: RequestContext) -> Markup {
    let content = html! {
        div #control .stack data-live="contest jury" {
            div.row {
                h1.grow { "Control" }
                a href="/organiser/archive" { "Download the archive" }
                a href="/organiser/changes" { "Changes to the files…" }
            }
            div #notices .stack { (notices(&context)) }
            div.tiles { (clock_card(&context)) (joining_card(&context)) }
            div.tiles { (queue_card(&context)) (workers_card(&context)) }
        }
    };
    page(&context, "Control", "/organiser", content)
}

fn clock_card(context: &RequestContext) -> Markup {
    let (snapshot, phase) = (&context.snapshot, context.phase());
    let (rules, can_change) = (snapshot.rules(), !snapshot.are_results_out());
    let extended = snapshot.teams_with_extra_time().count();
    let mut ending =
        "End the contest now? Teams can then ask for the inputs that they failed.".to_owned();
    if snapshot.terms().personal_ms.is_some() {
        ending += " Teams that have not started will see the problems.";
    }
    if extended > 0 {
        ending += " Teams that have extra time will go on for that long.";
    }
    let undo = snapshot.served.settings.undo.as_ref().filter(|_| can_change);
    html! {
        section #clock .card {
            div.row {
                h2.grow { "Clock" }
                @if let Some(undo) = undo { a href="/organiser/undo" { "Undo " (undo.action) "…" } }
            }
            div.large { (countdown(context)) }
            p.quiet {
                (clock(rules.duration)) " long"
                @if let Some(start) = snapshot.served.start_at { " from " (show_time(start)) }
                @if let Some(time) = rules.freezes_at() { ", with the scoreboard frozen from " (clock(time)) }
                "."
                @if let Some(ms) = snapshot.terms().personal_ms { " Each team has " (clock(length(ms))) " of it." }
                @if extended > 0 { " " a href="/organiser/teams" { "Extra time" } " is given to " (count(extended, "team")) "." }
            }
            div.row {
                @match phase {
                    Phase::Before => (action("/organiser/start", "primary", "Start now", Some("Start the contest now?"))),
                    Phase::Running if snapshot.is_in_extra_time(context.now) => {},
                    Phase::Running => (action("/organiser/end", "danger", "End now", Some(&ending))),
                    Phase::Over => {
                        @if snapshot.is_frozen(context.now) {
                            a.button.primary href="/organiser/reveal" { "Reveal the results" }
                        }
                        @if !snapshot.is_final() { a.button href="/organiser/finalise" { "Make final…" } }
                    },
                }
                @if phase != Phase::Before && can_change {
                    form #extend .row action="/organiser/extend" {
                        button { "Extend by" }
                        label.inline { input type="number" name="minutes" value="10" min="1" required; "minutes" }
                    }
                }
            }
            @if can_change { details #move-start {
                summary { "Move the start" }
                form.row action="/organiser/move-start" {
                    (start_field(context, snapshot.served.start_at.map(show_time).as_deref()))
                    button { "Review" }
                }
                p.quiet { "Write a time with its zone, or " code { "now" } ". With nothing, the contest waits for Start now." }
            } }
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
    change_clock(&context, edit).await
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
                td { (verdict(context, entry)) }
                td.quiet { (entry.judgement.worker.as_deref().unwrap_or_default()) }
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
