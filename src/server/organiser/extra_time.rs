//! Extra time for one team, for an accommodation or a broken computer.

use axum::Form;
use axum::extract::{Path, Query};
use axum::response::{IntoResponse, Redirect, Response};
use maud::html;
use serde::Deserialize;
use sprague_base::terminal::count;

use super::clock::{LONGEST_EXTENSION, ensure_changeable};
use super::effects::{effects, prompt, question};
use super::preview::Previewed;
use super::teams::{self, team};
use crate::http::{Refusal, Reply, RequestContext};
use crate::state::{Snapshot, show_time};

#[derive(Deserialize)]
pub struct ExtraTime {
    /// In all, in place of what the team has. `None` until it is typed.
    minutes: Option<i64>,
}

pub fn address(team: i64) -> String {
    format!("{}/{team}/extra-time", teams::HERE)
}

fn checked_ms(minutes: i64, snapshot: &Snapshot) -> Reply<i64> {
    ensure_changeable(snapshot)?;
    match minutes {
        0..=LONGEST_EXTENSION => Ok(minutes * 60_000),
        _ => Err(Refusal::invalid(format!("Give from 0 to {LONGEST_EXTENSION} minutes."))),
    }
}

pub async fn ask(
    context: RequestContext,
    Path(id): Path<i64>,
    Query(ExtraTime { minutes }): Query<ExtraTime>,
    Query(previewed): Query<Previewed>,
) -> Reply<Response> {
    let (snapshot, account) = (&context.snapshot, team(&context.snapshot, id)?);
    let ms = match minutes.map(|minutes| checked_ms(minutes, snapshot)) {
        Some(Ok(ms)) => ms,
        other => {
            let field = html! {
                label.inline {
                    input type="number" name="minutes" min="0" required autofocus
                        value=(minutes.unwrap_or(account.extra_ms / 60_000));
                    "minutes in all, after its time would otherwise end"
                }
            };
            let title = format!("Extra time for {}", account.name);
            return Ok(prompt(&context, &title, field, other.and_then(Result::err)));
        }
    };
    let mut then = Snapshot::clone(snapshot);
    then.edit_account(id, |team| team.extra_ms = ms);
    let end_at = then.time_of(team(&then, id)?).map(|own| own.end);
    let fields = html! {
        @if let Some(end_at) = end_at {
            p { "Its time would end at " (show_time(end_at)) @if end_at <= context.now { ", " b { "which is past" } } "." }
        }
        p.quiet { "The contest is over, and its results can be revealed, only once every team's time is up." }
        (effects(&context, &then))
        input type="hidden" name="minutes" value=[minutes];
    };
    let title = format!("Give {} {}", account.name, count(ms as usize / 60_000, "extra minute"));
    Ok(question(&context, &previewed, &title, &address(id), fields).into_response())
}

pub async fn give(
    context: RequestContext,
    Path(id): Path<i64>,
    Query(previewed): Query<Previewed>,
    Form(ExtraTime { minutes }): Form<ExtraTime>,
) -> Reply<Redirect> {
    let minutes = minutes.ok_or(Refusal::invalid("Give the minutes."))?;
    let mut change = context.app.state.change().await;
    team(&change, id)?;
    if let Some(again) = previewed.again(&change, &format!("{}?minutes={minutes}", address(id))) {
        return Ok(again);
    }
    let ms = checked_ms(minutes, &change)?;
    context.app.state.store.set_extra_time(id, ms).await?;
    change.publish(|snapshot| snapshot.edit_account(id, |team| team.extra_ms = ms));
    Ok(Redirect::to(teams::HERE))
}
