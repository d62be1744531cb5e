//! Starting, extending and ending the contest, moving its start, and undoing any of those.

use axum::Form;
use axum::extract::Query;
use axum::response::{IntoResponse, Redirect, Response};
use maud::{Markup, html};
use serde::Deserialize;
use sprague_base::terminal::count;
use sprague_contest::clics::clock;
use sprague_contest::parse_time;
use sprague_contest::store::now;

use super::effects::{effects, prompt, question};
use super::preview::Previewed;
use crate::http::{Refusal, Reply, RequestContext, ensure_that};
use crate::pages::parts::escaped;
use crate::state::{Change, Phase, Snapshot, length, show_time};
use crate::store::{Clock, ServedContest, Undo};

pub const LONGEST_EXTENSION: i64 = 7 * 24 * 60;

#[derive(Deserialize)]
pub struct Extension {
    minutes: i64,
    /// Whether a freeze that has begun is put off until the new end is near.
    #[serde(default)]
    unfreeze: bool,
}

#[derive(Deserialize)]
pub struct NewStart {
    /// A time with its zone, `now`, or nothing.
    time: String,
}

/// `edit` is given the time at which nothing else is changing.
pub async fn change_clock(
    context: &RequestContext,
    edit: impl FnOnce(&Snapshot, i64) -> Reply<ServedContest>,
) -> Reply<Redirect> {
    save(context, context.app.state.change().await, edit).await
}

/// As [`change_clock`], unless the contest has changed since its preview at `page`.
async fn change_as_previewed(
    context: &RequestContext,
    previewed: &Previewed,
    page: &str,
    edit: impl FnOnce(&Snapshot, i64) -> Reply<ServedContest>,
) -> Reply<Redirect> {
    let change = context.app.state.change().await;
    match previewed.again(&change, page) {
        Some(again) => Ok(again),
        None => save(context, change, edit).await,
    }
}

async fn save(
    context: &RequestContext,
    mut change: Change<'_>,
    edit: impl FnOnce(&Snapshot, i64) -> Reply<ServedContest>,
) -> Reply<Redirect> {
    let served = edit(&change, now())?;
    change.receipt = context.receipt("/organiser");
    change.save(served).await?;
    Ok(Redirect::to("/organiser"))
}

pub fn ensure_changeable(snapshot: &Snapshot) -> Reply<()> {
    ensure_that(!snapshot.are_results_out(), "The results are out, so the clock cannot change.")
}

/// The contest with another clock. `action` is how the button that undoes it will name it.
fn with_clock(snapshot: &Snapshot, clock: Clock, action: Option<&str>) -> Reply<ServedContest> {
    ensure_changeable(snapshot)?;
    let mut served = snapshot.served.clone();
    served.settings.undo = action.map(|it| Undo { action: it.to_owned(), clock: served.clock() });
    served.set_clock(clock);
    Ok(served)
}

/// What the contest would be as `served`, and what that would do.
fn preview(context: &RequestContext, served: ServedContest) -> Markup {
    let mut then = Snapshot::clone(&context.snapshot);
    then.served = served;
    effects(context, &then)
}

pub async fn start(context: RequestContext) -> Reply<Redirect> {
    let edit = |snapshot: &Snapshot, now| {
        ensure_that(snapshot.phase(now) == Phase::Before, "The contest has already started.")?;
        let clock = Clock { start_at: Some(now), ..snapshot.served.clock() };
        with_clock(snapshot, clock, Some("the start"))
    };
    change_clock(&context, edit).await
}

pub async fn end(context: RequestContext) -> Reply<Redirect> {
    let edit = |snapshot: &Snapshot, now| {
        ensure_that(snapshot.phase(now) == Phase::Running, "The contest is not running.")?;
        ensure_that(
            !snapshot.is_in_extra_time(now),
            "Only extra time is left: shorten it on Teams.",
        )?;
        with_clock(snapshot, snapshot.ending_at(now, now), Some("the end"))
    };
    change_clock(&context, edit).await
}

impl Extension {
    /// After the end, the extra time runs from now.
    fn of(&self, snapshot: &Snapshot, now: i64) -> Reply<ServedContest> {
        if !(1..=LONGEST_EXTENSION).contains(&self.minutes) {
            return Err(Refusal::invalid(format!("Give from 1 to {LONGEST_EXTENSION} minutes.")));
        }
        ensure_that(snapshot.phase(now) != Phase::Before, "The contest has not started.")?;
        let end_at = snapshot.end_at().unwrap_or(now).max(now) + self.minutes * 60_000;
        let clock = match self.unfreeze {
            true => snapshot.unfrozen_ending_at(end_at, now),
            false => snapshot.ending_at(end_at, now),
        };
        with_clock(snapshot, clock, Some("the extension"))
    }
}

pub async fn ask_to_extend(
    context: RequestContext,
    Query(asked): Query<Extension>,
    Query(previewed): Query<Previewed>,
) -> Reply {
    let (snapshot, minutes) = (&context.snapshot, asked.minutes);
    let extended = Extension { minutes, unfreeze: false }.of(snapshot, context.now)?;
    let unfrozen = Extension { minutes, unfreeze: true }.of(snapshot, context.now)?.clock();
    let pause = unfrozen.end_at().unwrap_or_default() - unfrozen.freeze_ms - context.now;
    let fields = html! {
        (preview(&context, extended))
        input type="hidden" name="minutes" value=(minutes);
        @if snapshot.is_frozen(context.now) {
            p.notice { "The scoreboard is frozen, and stays so until you reveal the results." }
            @if pause > 0 && snapshot.first_own_freeze().is_none() { label.inline {
                input type="checkbox" name="unfreeze" value="true";
                "Show its hidden verdicts now, and freeze it again at "
                (clock(length(unfrozen.duration_ms - unfrozen.freeze_ms)))
            } }
        }
        @if snapshot.terms().personal_ms.is_some() {
            p.quiet { "This gives teams longer to start. It does not lengthen their own time." }
        }
    };
    let title = format!("Extend by {}", count(minutes as usize, "minute"));
    Ok(question(&context, &previewed, &title, "/organiser/extend", fields))
}

pub async fn extend(
    context: RequestContext,
    Query(previewed): Query<Previewed>,
    Form(asked): Form<Extension>,
) -> Reply<Redirect> {
    let page = format!("/organiser/extend?minutes={}", asked.minutes);
    change_as_previewed(&context, &previewed, &page, |snapshot, now| asked.of(snapshot, now)).await
}

impl NewStart {
    /// A contest that starts afresh has its planned length again.
    fn of(&self, snapshot: &Snapshot, now: i64) -> Reply<ServedContest> {
        let start_at = match self.time.trim() {
            "" => None,
            time if time.eq_ignore_ascii_case("now") => Some(now),
            time => Some(parse_time(time).map_err(Refusal::invalid)?.as_millisecond()),
        };
        let is_afresh = start_at.is_none_or(|start| start >= now);
        let clock = if is_afresh { snapshot.terms().clock } else { snapshot.served.clock() };
        let clock = snapshot.keeping_freeze(Clock { start_at, ..clock }, now);
        with_clock(snapshot, clock, Some("the move of the start"))
    }
}

pub fn start_field(context: &RequestContext, time: Option<&str>) -> Markup {
    html! {
        input.grow name="time" value=[time] placeholder=(show_time(context.now)) aria-label="New start";
    }
}

pub async fn ask_to_move_start(
    context: RequestContext,
    Query(asked): Query<NewStart>,
    Query(previewed): Query<Previewed>,
) -> Response {
    let title = "Move the start";
    let moved = match asked.of(&context.snapshot, context.now) {
        Ok(moved) => moved,
        Err(refusal) => {
            let field = html! { div.row { (start_field(&context, Some(&asked.time))) } };
            return prompt(&context, title, field, Some(refusal));
        }
    };
    let fields =
        html! { (preview(&context, moved)) input type="hidden" name="time" value=(asked.time); };
    question(&context, &previewed, title, "/organiser/move-start", fields).into_response()
}

pub async fn move_start(
    context: RequestContext,
    Query(previewed): Query<Previewed>,
    Form(asked): Form<NewStart>,
) -> Reply<Redirect> {
    let page = format!("/organiser/move-start?time={}", escaped(&asked.time));
    change_as_previewed(&context, &previewed, &page, |snapshot, now| asked.of(snapshot, now)).await
}

fn last_change(snapshot: &Snapshot) -> Reply<&Undo> {
    snapshot
        .served
        .settings
        .undo
        .as_ref()
        .ok_or_else(|| Refusal::invalid("There is nothing to undo."))
}

pub async fn ask_to_undo(context: RequestContext, Query(previewed): Query<Previewed>) -> Reply {
    let Undo { action, clock } = last_change(&context.snapshot)?;
    let fields = preview(&context, with_clock(&context.snapshot, *clock, None)?);
    Ok(question(&context, &previewed, &format!("Undo {action}"), "/organiser/undo", fields))
}

pub async fn undo(context: RequestContext, Query(previewed): Query<Previewed>) -> Reply<Redirect> {
    let edit = |snapshot: &Snapshot, _| with_clock(snapshot, last_change(snapshot)?.clock, None);
    change_as_previewed(&context, &previewed, "/organiser/undo", edit).await
}

/// Refuses unless the contest is over and every verdict is in.
pub fn ensure_settled(snapshot: &Snapshot, now: i64) -> Reply<()> {
    ensure_that(snapshot.phase(now) == Phase::Over, "The contest is not over.")?;
    ensure_that(snapshot.rejudge.is_none(), "Apply or discard the rejudge first.")?;
    let undecided = "Some submissions are still being judged, or have a judge error to rejudge.";
    ensure_that(snapshot.undecided() == 0, undecided)?;
    ensure_that(snapshot.unplayed_matches().next().is_none(), "Some matches are not played yet.")
}
