//! The scoreboard's pages: for a browser, for a projector, and unfrozen for the organiser.

use std::collections::BTreeSet;

use axum::extract::Query;
use maud::{Markup, html};
use serde::Deserialize;
use sprague_contest::clics::clock;

use super::chart::chart;
use super::layout::{page, projection};
use super::parts::{Paging, escaped, when};
use super::standings::{Highlights, legend, table};
use super::submissions::PageQuery;
use crate::http::RequestContext;
use crate::state::{Audience, Phase, ServedBoard, Snapshot, length};

/// A projector with more teams than this fetches them as its tour reaches them.
const PROJECTED_ROWS: usize = 250;

/// An empty value lets every team through.
#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Filter {
    /// A part of a name.
    search: String,
    group: String,
    page: Option<usize>,
}

impl Filter {
    /// `None` if it lets every team through, as it does for nearly every page of a large contest.
    fn places(&self, board: &ServedBoard, snapshot: &Snapshot) -> Option<Vec<usize>> {
        let search = self.search.trim().to_lowercase();
        let admits = |&place: &usize| {
            let team = board.rows[place].team;
            let group = || snapshot.accounts.get(&board.accounts[team])?.group.as_ref();
            (search.is_empty() || board.teams[team].name.to_lowercase().contains(&search))
                && (self.group.is_empty() || group() == Some(&self.group))
        };
        let is_set = !(search.is_empty() && self.group.is_empty());
        is_set.then(|| (0..board.rows.len()).filter(admits).collect())
    }

    fn form(&self, groups: &BTreeSet<String>) -> Markup {
        html! {
            form #filter .row.filters role="search" {
                input.grow type="search" name="search" value=(self.search) placeholder="Find a team" aria-label="Find a team";
                @if !groups.is_empty() {
                    select name="group" aria-label="Group" {
                        option value="" { "Any group" }
                        @for group in groups { option value=(group) selected[*group == self.group] { (group) } }
                    }
                }
                button { "Filter" }
            }
        }
    }

    fn query(&self) -> String {
        format!("search={}&group={}&", escaped(&self.search), escaped(&self.group))
    }
}

pub async fn public(context: RequestContext, Query(filter): Query<Filter>) -> Markup {
    scoreboard_page(&context, Audience::Public, &filter)
}

pub async fn unfrozen(context: RequestContext, Query(filter): Query<Filter>) -> Markup {
    scoreboard_page(&context, Audience::Organiser, &filter)
}

fn scoreboard_page(context: &RequestContext, audience: Audience, filter: &Filter) -> Markup {
    let whose = if audience == Audience::Public { context.page_audience() } else { audience };
    let board = context.app.state.board(whose);
    let places = filter.places(&board, &context.snapshot);
    let count = places.as_ref().map_or(board.rows.len(), Vec::len);
    let paging = Paging::new(filter.page, count);
    let shown = paging.range().take_while(|&at| at < count);
    let shown = shown.map(|at| places.as_ref().map_or(at, |places| places[at]));
    let me = context.account_id().and_then(|me| board.place_of(me));
    let is_frozen = context.snapshot.is_frozen(context.now);
    let topics = if audience == Audience::Public { "contest board" } else { "contest jury" };
    let content = html! {
        div #board .stack data-live=(topics) {
            div.row {
                h1.grow { "Scoreboard" }
                @if let Some(place) = me { (own_place(&board, place)) }
                @if is_frozen && audience == Audience::Public && context.is_organiser() {
                    a href="/organiser/scoreboard" { "Look behind the freeze" }
                }
                a.roomy href="/scoreboard/projector" { "Projector view" }
            }
            (own_clocks_notice(context, &board))
            @if audience == Audience::Public { (freeze_notice(context)) }
            @else if is_frozen { p.notice.odd { "Only you can see this: it shows what is behind the freeze." } }
            @if board.rows.len() > 1 { (filter.form(&board.groups)) }
            @if count == 0 && !board.rows.is_empty() { p.card.empty { "No team fits this filter." } }
            @else { (table(&board, shown, Highlights { own: me, ..Highlights::default() })) }
            (paging.links(&filter.query()))
            (legend(&board))
            (chart(&board, context.snapshot.elapsed_ms(context.now), me))
        }
    };
    page(context, "Scoreboard", "/scoreboard", content)
}

/// One's own row is pinned, and so always in view. The link leads to the rows just above it.
fn own_place(board: &ServedBoard, place: usize) -> Markup {
    let page = place / Paging::ROWS;
    let above = board.rows[place.saturating_sub(3).max(page * Paging::ROWS)].team;
    html! {
        a #own-place href={ "?page=" (page + 1) "#team-" (board.teams[above].id) } {
            "Your place: " (board.rows[place].rank) " of " (board.rows.len())
        }
    }
}

pub async fn projector(context: RequestContext, Query(query): Query<PageQuery>) -> Markup {
    let (snapshot, board) = (&context.snapshot, context.app.state.board(Audience::Public));
    let is_revealing = snapshot.is_frozen(context.now) && !snapshot.reveals.is_empty();
    // The reveal ends with the winners, and they stay.
    let tours = !is_revealing && snapshot.served.thawed_at.is_none();
    let paging = Paging::by(PROJECTED_ROWS, query.page.filter(|_| tours), board.rows.len());
    let tour = tours.then(|| format!("?page={}", paging.following()));
    let content = html! {
        div #board .stack data-live="contest board" data-tour=[tour] {
            @if is_revealing { (revealing(&board, reveal_marks(&board, snapshot))) }
            @else { (table(&board, paging.range(), Highlights::default())) }
            footer { (legend(&board)) (own_clocks_notice(&context, &board)) (freeze_notice(&context)) }
        }
    };
    projection(&context, "Scoreboard", content)
}

/// The cell that the reveal showed last, and the one that it will show next.
pub fn reveal_marks(board: &ServedBoard, snapshot: &Snapshot) -> Highlights {
    let revealed = snapshot.reveals.last().and_then(|(account, problem)| {
        board.place_of(*account).zip(board.problems.iter().position(|it| it.id == *problem))
    });
    Highlights { own: None, revealed, next: board.next_reveal() }
}

/// The rows around the next cell to reveal, or else the top.
pub fn revealing(board: &ServedBoard, marks: Highlights) -> Markup {
    let from = marks.next.map_or(0, |(place, _)| place.saturating_sub(PROJECTED_ROWS / 2));
    table(board, from..from + PROJECTED_ROWS, marks)
}

/// Why the board shows no results, although the contest is running.
fn own_clocks_notice(context: &RequestContext, board: &ServedBoard) -> Markup {
    html! {
        @if board.problems.is_empty() && context.snapshot.phase(context.now) == Phase::Running {
            p #own-clocks .notice { "Until the end, only teams that have started their clocks see the results." }
        }
    }
}

pub fn freeze_notice(context: &RequestContext) -> Markup {
    let snapshot = &context.snapshot;
    html! {
        @if let Some(since) = snapshot.frozen_since().filter(|_| snapshot.is_frozen(context.now)) {
            p #frozen .notice { @match snapshot.own_freeze_ms() {
                Some(ms) => { "Submissions in the last " (clock(length(ms))) " of a team's time show as pending." },
                None => { "Frozen since " (when(context, since)) ". Later submissions show as pending." },
            } }
        }
    }
}
