//! Starting, extending and ending the contest.

use axum::Form;
use axum::response::Redirect;
use serde::Deserialize;

use crate::contest::store::{ServedContest, now};
use crate::server::http::{Refusal, Reply, RequestContext, ensure_that};
use crate::server::state::{Phase, Snapshot};

const LONGEST_EXTENSION: i64 = 7 * 24 * 60;

#[derive(Deserialize)]
pub struct Extension {
    minutes: i64,
}

/// `edit` is given the time at which nothing else is changing.
pub async fn amend(
    context: &RequestContext,
    edit: impl FnOnce(&Snapshot, i64) -> Reply<ServedContest>,
) -> Reply<()> {
    let mut change = context.app.state.change().await;
    let served = edit(&change, now())?;
    change.receipt = context.receipt("/organiser");
    Ok(change.save(served).await?)
}

pub async fn start(context: RequestContext) -> Reply<Redirect> {
    let edit = |snapshot: &Snapshot, now| {
        ensure_that(snapshot.phase(now) == Phase::Before, "The contest has already started.")?;
        Ok(ServedContest { start_at: Some(now), ..snapshot.served.clone() })
    };
    amend(&context, edit).await.map(back)
}

/// After the end, the extra time runs from now.
pub async fn extend(
    context: RequestContext,
    Form(Extension { minutes }): Form<Extension>,
) -> Reply<Redirect> {
    if !(1..=LONGEST_EXTENSION).contains(&minutes) {
        return Err(Refusal::invalid(format!("Give from 1 to {LONGEST_EXTENSION} minutes.")));
    }
    let edit = |snapshot: &Snapshot, now: i64| {
        ensure_that(snapshot.phase(now) != Phase::Before, "The contest has not started.")?;
        ensure_that(can_extend(snapshot), "The results are out, so the contest cannot go on.")?;
        let end_at = snapshot.end_at().unwrap_or(now).max(now) + minutes * 60_000;
        Ok(snapshot.ending_at(end_at, now))
    };
    amend(&context, edit).await.map(back)
}

pub fn can_extend(snapshot: &Snapshot) -> bool {
    snapshot.reveals.is_empty() && snapshot.served.thawed_at.is_none() && !snapshot.is_final()
}

pub async fn end(context: RequestContext) -> Reply<Redirect> {
    let edit = |snapshot: &Snapshot, now| {
        ensure_that(snapshot.phase(now) == Phase::Running, "The contest is not running.")?;
        Ok(snapshot.ending_at(now, now))
    };
    amend(&context, edit).await.map(back)
}

pub async fn finalise(context: RequestContext) -> Reply<Redirect> {
    let edit = |snapshot: &Snapshot, now| {
        ensure_settled(snapshot, now)?;
        let mut served = snapshot.served.clone();
        served.settings.finalised_at.get_or_insert(now);
        Ok(served)
    };
    amend(&context, edit).await.map(back)
}

/// Refuses unless the contest is over and every verdict is in.
pub fn ensure_settled(snapshot: &Snapshot, now: i64) -> Reply<()> {
    ensure_that(snapshot.phase(now) == Phase::Over, "The contest is not over.")?;
    ensure_that(snapshot.rejudge.is_none(), "Apply or discard the rejudge first.")?;
    let undecided = "Some submissions are still being judged, or have a judge error to rejudge.";
    ensure_that(snapshot.undecided() == 0, undecided)
}

pub fn back((): ()) -> Redirect {
    Redirect::to("/organiser")
}
