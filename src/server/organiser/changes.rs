//! Edits of the contest's files, which come into force only when the organiser accepts them.

use axum::extract::Query;
use axum::response::Redirect;
use maud::{Markup, html};
use sprague_base::terminal::count;
use sprague_contest::store::now;

use super::effects::effects;
use super::preview::{Previewed, as_previewed};
use super::rejudge::ensure_one_scale;
use crate::http::{Refusal, Reply, RequestContext, ensure_that};
use crate::pages::layout::page;
use crate::pages::parts::action;
use crate::state::{Edition, Snapshot};

const HERE: &str = "/organiser/changes";

pub async fn show(context: RequestContext, Query(previewed): Query<Previewed>) -> Markup {
    let snapshot = &context.snapshot;
    let read = action("/organiser/changes/read", "", "Read the files again", None);
    let content = html! {
        section #changes .card.column {
            h1 { "Changes to the files" }
            (previewed.notice(&context))
            @match &snapshot.proposal {
                None => {
                    p { "No change is waiting. After you edit " code { (context.app.state.contest.path.display()) }
                        " or a problem, read the files again to see what would change." }
                    div.row { (read) }
                },
                Some(proposal) => {
                    @let then = snapshot.under(proposal, context.now);
                    p { "The files differ from what is in force. Nothing has changed for the teams." }
                    (effects(&context, &then))
                    @if snapshot.is_frozen(context.now) && then.is_frozen(context.now) {
                        p.notice { "The scoreboard is frozen, and stays so until you reveal the results." }
                    }
                    @let again = snapshot.returning_on_another_scale(proposal).len();
                    @if again > 0 {
                        p.notice.odd { "A problem comes back with other groups or points, so " (count(again, "submission")) " would be judged again." }
                    }
                    @if snapshot.scored().any(|it| then.is_outdated(it)) {
                        p.quiet { "Accepting changes no verdict. To judge earlier submissions on the new files, rejudge them." }
                    }
                    @let allowed = ensure_acceptable(snapshot, proposal);
                    @if let Err(refusal) = &allowed { p.notice.odd { (refusal.message) } }
                    div.row {
                        @if allowed.is_ok() { (action(&as_previewed("/organiser/changes/accept", snapshot, context.now), "primary", "Accept the changes", None)) }
                        (action("/organiser/changes/dismiss", "", "Keep the contest as it is", None))
                        (read)
                    }
                },
            }
        }
    };
    page(&context, "Changes", "/organiser", content)
}

pub async fn read(context: RequestContext) -> Reply<Redirect> {
    let read = context.app.state.read_proposal().await;
    read.map_err(|error| Refusal::invalid(format!("{error:#}")))?;
    // The page is not kept current, lest it change under the button. A new address loads it afresh.
    Ok(Redirect::to(&format!("{HERE}?read={}", now())))
}

fn ensure_acceptable(snapshot: &Snapshot, proposal: &Edition) -> Reply<()> {
    ensure_that(!snapshot.is_final(), "The results are final, so the contest stays as it was.")?;
    ensure_that(snapshot.rejudge.is_none(), "Apply or discard the rejudge first.")?;
    ensure_one_scale(snapshot, &proposal.problems, |_| false)?;
    let moves_clock = snapshot.served.under(&proposal.terms).clock() != snapshot.served.clock();
    ensure_that(
        !(moves_clock && snapshot.are_results_out()),
        "The results are out, so the clock cannot change. Put its times back in the file.",
    )
}

pub async fn accept(
    context: RequestContext,
    Query(previewed): Query<Previewed>,
) -> Reply<Redirect> {
    let state = &context.app.state;
    let mut change = state.change().await;
    if let Some(again) = previewed.again(&change, HERE) {
        return Ok(again);
    }
    let proposal = change.proposal.clone().ok_or(Refusal::invalid("No change is waiting."))?;
    ensure_acceptable(&change, &proposal)?;
    let (then, again) =
        (change.under(&proposal, now()), change.returning_on_another_scale(&proposal));
    if again.is_empty() {
        state.store.save_served(&state.contest.id, &then.served).await?;
        change.publish(|snapshot| *snapshot = then);
    } else {
        state.store.save_and_judge_again(&state.contest.id, &then.served, &again).await?;
        change.reload_with(then.problems).await?;
    }
    Ok(Redirect::to("/organiser"))
}

/// Until the files are next read.
pub async fn dismiss(context: RequestContext) -> Redirect {
    context.app.state.change().await.apply(|snapshot| snapshot.proposal = None);
    Redirect::to("/organiser")
}
