//! Unfreezing the scoreboard from the bottom up, one cell at a time.

use std::sync::Arc;

use axum::response::Redirect;
use maud::{Markup, html};

use super::clock::ensure_settled;
use crate::contest::store::{ServedContest, now};
use crate::server::http::{Reply, RequestContext, ensure_that};
use crate::server::pages::layout::projection;
use crate::server::pages::parts::{Paging, action, alert};
use crate::server::pages::scoreboard::table;
use crate::server::state::{Audience, Change};

/// Shows only what the public sees, so it can go on the wall.
pub async fn show(context: RequestContext) -> Markup {
    let board = context.app.state.board(Audience::Public);
    let is_frozen = context.snapshot.is_frozen(context.now);
    let (place, column) = board.next_reveal().filter(|_| is_frozen).unzip();
    let from = place.unwrap_or(0).saturating_sub(Paging::ROWS / 2);
    let content = html! {
        div #board .stack data-live="contest board" data-follow {
            (table(&board, from..from + Paging::ROWS, place, column))
            div #controls .row.controls {
                @if is_frozen {
                    form #next method="post" action="/organiser/reveal" {
                        button.primary autofocus { "Reveal the next" } (alert())
                    }
                    (action("/organiser/unfreeze", "", "Reveal everything", Some("Show all the results at once?")))
                }
                a href="/organiser" { "Back to control" }
            }
        }
    };
    projection(&context, "Results", content)
}

pub async fn next(context: RequestContext) -> Reply<Redirect> {
    let state = &context.app.state;
    let mut change = frozen(&context).await?;
    let board = state.board(Audience::Public);
    if let Some((place, column)) = board.next_reveal() {
        let (team, problem) = (board.accounts[board.rows[place].team], &board.problems[column].id);
        state.store.add_reveal(change.served.id, team, problem).await?;
        change.publish(|snapshot| {
            Arc::make_mut(&mut snapshot.reveals).extend([(team, problem.clone())])
        });
    }
    if state.board(Audience::Public).next_reveal().is_none() {
        return thaw(change).await;
    }
    Ok(Redirect::to("/organiser/reveal"))
}

pub async fn everything(context: RequestContext) -> Reply<Redirect> {
    let change = context.app.state.change().await;
    ensure_that(change.end_at().is_some_and(|end| end <= now()), "The contest is not over.")?;
    ensure_that(change.is_frozen(now()), "The scoreboard is not frozen.")?;
    thaw(change).await
}

async fn frozen(context: &RequestContext) -> Reply<Change<'_>> {
    let change = context.app.state.change().await;
    ensure_settled(&change, now())?;
    ensure_that(change.is_frozen(now()), "The scoreboard is not frozen.")?;
    Ok(change)
}

async fn thaw(mut change: Change<'_>) -> Reply<Redirect> {
    change.save(ServedContest { thawed_at: Some(now()), ..change.served.clone() }).await?;
    Ok(Redirect::to("/organiser/reveal"))
}
