//! Making the results final, after a look at what is left to do.

use axum::response::Redirect;
use maud::{Markup, html};
use sprague_base::terminal::count;

use super::clock::{change_clock, ensure_settled};
use super::notices::notices;
use crate::http::{Reply, RequestContext};
use crate::pages::layout::page;
use crate::pages::parts::action;
use crate::state::Snapshot;

pub async fn show(context: RequestContext) -> Markup {
    let snapshot = &context.snapshot;
    let waiting = snapshot.scored().filter(|entry| entry.verdict().is_none()).count();
    let hidden = snapshot.scored().filter(|it| snapshot.is_behind_freeze(&it.submission)).count();
    let content = html! {
        section #finalise .card.column data-live="contest jury" {
            h1 { "Make the results final?" }
            p {
                "This cannot be undone. The clock, the problems, the verdicts and who is ranked all "
                "stay as they are, and no question can be asked or answered."
            }
            div #notices .stack {
                @if waiting > 0 {
                    p.notice.bad {
                        (count(waiting, "submission")) " not judged yet. "
                        a href="/organiser/submissions?verdict=waiting" { "See which" } "."
                    }
                }
                (notices(&context))
                @if snapshot.is_frozen(context.now) {
                    p.notice.odd {
                        "The scoreboard is still frozen, with " (count(hidden, "result")) " not revealed. "
                        "It says “Final” only once you " a href="/organiser/reveal" { "reveal the results" } "."
                    }
                }
            }
            div.row {
                @match ensure_settled(snapshot, context.now) {
                    _ if snapshot.is_final() => p.quiet { "The results are final." },
                    Ok(()) => (action("/organiser/finalise", "primary", "Make final", None)),
                    Err(refusal) => p.quiet { "Not yet. " (refusal.message) },
                }
                a href="/organiser" { "Back to control" }
            }
        }
    };
    page(&context, "Make final", "/organiser", content)
}

pub async fn finalise(context: RequestContext) -> Reply<Redirect> {
    let edit = |snapshot: &Snapshot, now| {
        ensure_settled(snapshot, now)?;
        let mut served = snapshot.served.clone();
        served.settings.finalised_at.get_or_insert(now);
        Ok(served)
    };
    change_clock(&context, edit).await
}
