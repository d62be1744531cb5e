//! The frame around every page.

use axum::http::StatusCode;
use maud::{DOCTYPE, Markup, html};
use sprague_contest::clics::clock;

use super::clarifications;
use crate::assets;
use crate::http::{Refusal, RequestContext};
use crate::state::{Phase, length};

/// `tab` is the address of the link in the header that leads here.
pub fn page(context: &RequestContext, title: &str, tab: &str, content: Markup) -> Markup {
    document(
        context,
        title,
        html! { (header(context, tab)) main #main { (content) } (clarifications::news(context)) },
    )
}

/// A page for a wall: large, and with nothing to click in its header.
pub fn projection(context: &RequestContext, title: &str, content: Markup) -> Markup {
    let body = html! {
        main #main .projection {
            header #top data-live="contest" { h1 { (context.snapshot.served.name) } (countdown(context)) }
            (content)
        }
    };
    document(context, title, body)
}

fn document(context: &RequestContext, title: &str, body: Markup) -> Markup {
    html! {
        (DOCTYPE)
        html lang="en" {
            head {
                meta charset="utf-8";
                meta name="viewport" content="width=device-width, initial-scale=1";
                title { (title) " · " (context.snapshot.served.name) }
                link rel="icon" href=(assets::address("icon.svg"));
                link rel="stylesheet" href=(assets::address("style.css"));
                script src=(assets::address("app.js")) {}
            }
            body data-account=[account_key(context)] {
                a.skip href="#main" { "Skip to the content" }
                (body)
                p #offline role="status" hidden { "Reconnecting to the server…" }
            }
        }
    }
}

/// Keeps drafts apart. The id alone would not do: another contest at this address uses it again.
fn account_key(context: &RequestContext) -> Option<String> {
    let (contest, me) = (&context.app.state.contest.id, context.account.as_ref()?);
    let hash = blake3::hash(format!("{contest} {} {}", me.id, me.login).as_bytes());
    Some(hash.to_hex()[..16].to_owned())
}

fn header(context: &RequestContext, tab: &str) -> Markup {
    let links: &[(&str, &str)] = match &context.account {
        None => &[("/", "Join"), ("/scoreboard", "Scoreboard")],
        Some(_) if context.is_organiser() => &[
            ("/organiser", "Control"),
            ("/", "Problems"),
            ("/scoreboard", "Scoreboard"),
            ("/organiser/submissions", "Submissions"),
            ("/clarifications", "Clarifications"),
            ("/organiser/teams", "Teams"),
        ],
        Some(_) => &[
            ("/", "Problems"),
            ("/scoreboard", "Scoreboard"),
            ("/submissions", "Submissions"),
            ("/clarifications", "Clarifications"),
        ],
    };
    let mut links = links.to_vec();
    links.extend(context.snapshot.terms().is_tournament.then_some(("/ladder", "Ladder")));
    let current = |address: &str| (address == tab).then_some("page");
    html! {
        header #top .bar data-live="contest clarifications" {
            a.brand href="/" {
                img src=(assets::address("icon.svg")) alt="" width="26" height="26";
                span { (context.snapshot.served.name) }
            }
            nav aria-label="Main" {
                @for (address, name) in links {
                    a href=(address) aria-current=[current(address)] {
                        (name)
                        @if address == "/clarifications" { (clarifications::badge(context)) }
                    }
                }
            }
            (countdown(context))
            @if let Some(account) = &context.account {
                a.me href="/account" aria-current=[current("/account")] { bdi { (account.name) } }
            }
            button #theme type="button" aria-label="Switch between light and dark" { "◐" }
        }
    }
}

/// The script counts on from `data-ms`, so the browser's own clock and time zone never matter.
pub fn countdown(context: &RequestContext) -> Markup {
    let (snapshot, now) = (&context.snapshot, context.now);
    let is_open = snapshot.phase(now) == Phase::Running;
    let (label, until) = match context.phase() {
        Phase::Before if snapshot.served.start_at.is_none() => ("Not started", None),
        Phase::Before if snapshot.is_in_extra_time(now) => ("Closed", None),
        Phase::Before if is_open => ("Closes in", snapshot.end_at()),
        Phase::Before => ("Starts in", snapshot.served.start_at),
        Phase::Running => ("Time left", context.start_and_end().map(|own| own.end)),
        Phase::Over if is_open => ("Time is up", None),
        Phase::Over if snapshot.is_final() && !snapshot.is_frozen(now) => ("Final", None),
        Phase::Over => ("Ended", None),
    };
    html! {
        p.clock {
            span { (label) }
            @if let Some(until) = until {
                " " b role="timer" data-ms=(until - now) { (clock(length(until - now + 999))) }
            }
        }
    }
}

pub fn refusal(context: &RequestContext, Refusal { status, message, typed }: &Refusal) -> Markup {
    let title = if *status == StatusCode::NOT_FOUND { "Not found" } else { "That did not work" };
    let content = html! {
        section.card.narrow { h1 { (title) } p { (message) } a href="/" { "Back to the contest" } }
        @if !typed.is_empty() {
            label { "What you typed" textarea rows="14" wrap="off" readonly { "\n" (typed) } }
        }
    };
    page(context, title, "", content)
}
