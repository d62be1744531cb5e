//! The scoreboard: for a browser, for a projector, and unfrozen for the organiser.

use axum::extract::Query;
use maud::{Markup, html};

use super::chart::chart;
use super::layout::{page, projection};
use super::parts::{Paging, label, when};
use super::submissions::Paged;
use crate::contest::{ProblemScore, Row, Style};
use crate::server::http::RequestContext;
use crate::server::state::{Audience, Board};

pub async fn public(context: RequestContext, Query(query): Query<Paged>) -> Markup {
    scoreboard_page(&context, Audience::Public, query.page)
}

pub async fn unfrozen(context: RequestContext, Query(query): Query<Paged>) -> Markup {
    scoreboard_page(&context, Audience::Organiser, query.page)
}

fn scoreboard_page(context: &RequestContext, audience: Audience, wanted: Option<usize>) -> Markup {
    let board = context.app.state.board(audience);
    let paging = Paging::new(wanted, board.rows.len());
    let me = context.account_id().and_then(|me| board.place_of(me));
    let mut places: Vec<usize> = paging.range().chain(me).collect();
    places.sort_unstable();
    places.dedup();
    let is_frozen = context.snapshot.is_frozen(context.now);
    let topics = if audience == Audience::Public { "contest board" } else { "contest jury" };
    let content = html! {
        div #board .stack data-live=(topics) {
            div.row {
                h1.grow { "Scoreboard" }
                @if is_frozen && audience == Audience::Public && context.is_organiser() {
                    a href="/organiser/scoreboard" { "Look behind the freeze" }
                }
                a href="/scoreboard/projector" { "Projector view" }
            }
            @if audience == Audience::Public { (freeze_notice(context)) }
            @else if is_frozen { p.notice.odd { "Only you can see this: it shows what is behind the freeze." } }
            (table(&board, places, me, None))
            (paging.links(""))
            (chart(&board, context.snapshot.contest_ms(context.now), me))
        }
    };
    page(context, "Scoreboard", "/scoreboard", content)
}

pub async fn projector(context: RequestContext) -> Markup {
    let board = context.app.state.board(Audience::Public);
    let content = html! {
        div #board .stack data-live="contest board" data-tour {
            (freeze_notice(&context))
            (table(&board, 0..Paging::ROWS, None, None))
        }
    };
    projection(&context, "Scoreboard", content)
}

fn freeze_notice(context: &RequestContext) -> Markup {
    html! {
        @if let Some(since) = context.snapshot.freeze_at().filter(|_| context.snapshot.is_frozen(context.now)) {
            p #frozen .notice { "Frozen since " (when(context, since)) ". Later submissions show as pending." }
        }
    }
}

/// The rows at `places`. One row may be `marked`, and one `column` of it.
pub fn table(
    board: &Board,
    places: impl IntoIterator<Item = usize>,
    marked: Option<usize>,
    column: Option<usize>,
) -> Markup {
    let style = board.rules.scoring;
    let rows = places.into_iter().filter_map(|place| Some((place, board.rows.get(place)?)));
    html! {
        @if board.rows.is_empty() { p.card.empty { "Nobody has joined yet." } } @else {
            div #standings .card.scroll tabindex="0" role="region" aria-label="Standings" { table.board {
                thead { tr {
                    th.rank { "#" } th.team { "Team" }
                    @match style {
                        Style::Icpc => { th { "Solved" } th { "Time" } },
                        Style::Ioi => th { "Score" },
                    }
                    @for problem in &board.problems { th title=(problem.title) { (label(problem)) } }
                } }
                tbody { @for (place, row) in rows {
                    @let is_marked = marked == Some(place);
                    (team_row(board, row, is_marked, column.filter(|_| is_marked)))
                } }
            } }
            @if !board.problems.is_empty() {
                p #legend .legend {
                    span.first { "★ First to solve" } span.good { "Solved" }
                    @if style == Style::Ioi { span.odd { "Part of the points" } }
                    span.bad { "Tried" } span.waiting { "Pending" }
                }
            }
        }
    }
}

fn team_row(board: &Board, row: &Row, is_marked: bool, column: Option<usize>) -> Markup {
    let (team, style) = (&board.teams[row.team], board.rules.scoring);
    html! {
        tr id={ "team-" (team.id) } class=[is_marked.then_some("marked")] {
            td.rank { (row.rank) }
            th.team scope="row" { bdi { (team.name) } }
            @match style {
                Style::Icpc => { td.total { (row.solved) } td.quiet { (row.total_time) } },
                Style::Ioi => td.total { (row.score) },
            }
            @for (cell, at) in row.cells.iter().zip(0..) {
                td class=[(column == Some(at)).then_some("next")] { (show_cell(style, cell)) }
            }
        }
    }
}

fn show_cell(style: Style, cell: &ProblemScore) -> Markup {
    let tone = match cell {
        ProblemScore { pending: 1.., .. } => "waiting",
        ProblemScore { first: true, .. } => "first",
        ProblemScore { solved: true, .. } => "good",
        ProblemScore { score, .. } if score.points() > 0.0 => "odd",
        ProblemScore { judged: 1.., .. } => "bad",
        _ => return html! {},
    };
    let tries = match (cell.judged, cell.pending) {
        (1, 0) => "1 try".to_owned(),
        (judged, 0) => format!("{judged} tries"),
        (0, pending) => format!("{pending} pending"),
        (judged, pending) => format!("{judged} + {pending}"),
    };
    html! {
        div.(tone) {
            b {
                @if cell.first { "★ " }
                @match (style, cell.minute) {
                    (Style::Ioi, _) if cell.judged > 0 => (cell.score),
                    (Style::Icpc, Some(minute)) => (minute),
                    _ if cell.pending > 0 => "?",
                    _ => "–",
                }
            }
            small { (tries) }
        }
    }
}
