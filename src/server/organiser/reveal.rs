//! Unfreezing the scoreboard from the bottom up, one cell at a time.

use std::sync::Arc;

use axum::response::Redirect;
use maud::{Markup, html};
use sprague_contest::store::now;

use super::clock::ensure_settled;
use crate::http::{Reply, RequestContext, ensure_that};
use crate::pages::layout::projection;
use crate::pages::parts::{action, alert, label};
use crate::pages::scoreboard::{reveal_marks, revealing};
use crate::pages::standings::Highlights;
use crate::state::{Audience, Change, Phase, ServedBoard, Snapshot};
use crate::store::ServedContest;

const HERE: &str = "/organiser/reveal";

/// Shows only what the public sees, so it can go on the wall.
pub async fn show(context: RequestContext) -> Markup {
    let (snapshot, board) = (&context.snapshot, context.app.state.board(Audience::Public));
    let is_frozen = snapshot.is_frozen(context.now);
    let marks = match reveal_marks(&board, snapshot) {
        marks if is_frozen => marks,
        marks if is_revealed_cell_by_cell(snapshot) => Highlights { next: None, ..marks },
        _ => Highlights::default(),
    };
    let content = html! {
        div #board .stack data-live="contest board" {
            (revealing(&board, marks))
            footer {
                p #shown role="status" { @if let Some((place, column)) = marks.revealed {
                    @let row = &board.rows[place];
                    (label(&board.problems[column])) " " b { bdi { (board.teams[row.team].name) } }
                    " is in place " (row.rank)
                } }
                div #controls .row.controls {
                    @if is_frozen {
                        form #next method="post" action=(HERE) {
                            button.primary autofocus { "Reveal the next" } (alert())
                        }
                        (action("/organiser/unfreeze", "", "Reveal everything", Some("Show all the results at once?")))
                    }
                    a href="/organiser" { "Back to control" }
                }
            }
        }
    };
    projection(&context, "Results", content)
}

/// Whether the freeze ended with its last cell, which is then still the latest news.
fn is_revealed_cell_by_cell(snapshot: &Snapshot) -> bool {
    let mut frozen = snapshot.clone();
    frozen.served.thawed_at = None;
    ServedBoard::new(&frozen, Audience::Public, now()).next_reveal().is_none()
}

pub async fn next(context: RequestContext) -> Reply<Redirect> {
    let state = &context.app.state;
    let mut change = frozen(&context).await?;
    let board = state.board(Audience::Public);
    if let Some((place, column)) = board.next_reveal() {
        let (team, problem) = (board.accounts[board.rows[place].team], &board.problems[column].id);
        let store = state.store.with_receipt(context.receipt(HERE));
        store.add_reveal(change.served.id, team, problem).await?;
        change.publish(|snapshot| {
            Arc::make_mut(&mut snapshot.reveals).extend([(team, problem.clone())])
        });
    }
    if state.board(Audience::Public).next_reveal().is_none() {
        return thaw(change).await;
    }
    Ok(Redirect::to(HERE))
}

pub async fn everything(context: RequestContext) -> Reply<Redirect> {
    let change = context.app.state.change().await;
    ensure_that(change.phase(now()) == Phase::Over, "The contest is not over.")?;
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
    Ok(Redirect::to(HERE))
}
