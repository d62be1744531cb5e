//! Where a team waits for the contest to start, or starts its own clock.

use axum::response::Redirect;
use maud::{Markup, html};
use sprague_base::terminal::count;
use sprague_contest::clics::clock;
use sprague_contest::store::now;

use super::layout::countdown;
use super::parts::action;
use crate::http::{Reply, RequestContext, ensure_that};
use crate::state::{Audience, Phase, To, Topic, length};
use crate::store::TeamStatus;

pub fn lobby(context: &RequestContext, teams: usize) -> Markup {
    let snapshot = &context.snapshot;
    let personal_ms = snapshot.terms().personal_ms;
    let left_ms = snapshot.end_at().map(|end| end - context.now).filter(|&left| left > 0);
    let extra_ms = context.account.as_ref().map_or(0, |account| account.extra_ms);
    html! {
        section.card.narrow.lobby {
            h1 { "You're in" }
            (countdown(context))
            @match personal_ms.zip(left_ms).filter(|_| snapshot.phase(context.now) == Phase::Running) {
                Some((personal_ms, left_ms)) => {
                    p {
                        "You have " b { (clock(length(personal_ms))) } " from when you start"
                        @if left_ms < personal_ms { ", but " b { "the contest ends before that" } }
                        @else { ", or until the contest ends" }
                        @if extra_ms > 0 { ", and then " b { (clock(length(extra_ms))) } " of extra time" }
                        ". Your clock cannot be paused."
                    }
                    (action("/start", "primary", "Start my clock", Some("Start your clock now?")))
                },
                None if snapshot.is_in_extra_time(context.now) => p.quiet { "It is too late to start. The problems will appear here once every team is done." },
                None => p.quiet {
                    @if personal_ms.is_some() { "Once the contest opens, you can start your own clock here. " }
                    @else { "The problems will appear here when the contest starts. " }
                    (count(teams, "team")) " so far."
                },
            }
        }
    }
}

/// Tells a team that it is not ranked.
pub fn status_notice(context: &RequestContext) -> Markup {
    html! {
        @match context.account.as_ref().map(|account| account.status) {
            Some(TeamStatus::Hidden) => p #status .notice { "You can submit, but you are not on the scoreboard." },
            Some(TeamStatus::Disqualified) => p #status .notice.bad { "The organiser has disqualified you, so you cannot submit." },
            _ => {},
        }
    }
}

/// A second press leaves the clock running.
pub async fn start(context: RequestContext) -> Reply<Redirect> {
    let (state, me) = (&context.app.state, context.me()?.id);
    let mut change = state.change().await;
    let now = now();
    ensure_that(
        change.phase(now) == Phase::Running && !change.is_in_extra_time(now),
        "The contest is not running.",
    )?;
    if change.phase_for(change.accounts.get(&me).map(AsRef::as_ref), now) == Phase::Before {
        state.store.set_started_at(me, Some(now)).await?;
        change.apply(|snapshot| {
            snapshot.edit_account(me, |team| team.started_at = Some(now));
            snapshot.revise(Audience::Organiser);
        });
        for to in [To::Account(me), To::Organiser] {
            state.signals.send(to, Topic::Contest);
        }
    }
    Ok(Redirect::to("/"))
}
