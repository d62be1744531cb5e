//! The table of a scoreboard.

use maud::{Markup, html};
use sprague_base::verdict::Score;
use sprague_contest::{ProblemScore, Style};

use super::parts::label;
use crate::state::ServedBoard;

/// How many problems a phone has room for side by side.
const MOST_ACROSS: usize = 13;

/// What stands out, by place and column.
#[derive(Clone, Copy, Default)]
pub struct Highlights {
    pub own: Option<usize>,
    pub revealed: Option<(usize, usize)>,
    pub next: Option<(usize, usize)>,
}

impl Highlights {
    /// The row that is always shown, wherever the page is scrolled to.
    fn pinned(&self) -> Option<usize> {
        self.own.or(self.revealed.map(|(place, _)| place))
    }
}

pub fn table(
    board: &ServedBoard,
    places: impl Iterator<Item = usize>,
    marks: Highlights,
) -> Markup {
    let mut places: Vec<usize> =
        places.chain(marks.pinned()).filter(|&it| it < board.rows.len()).collect();
    places.sort_unstable();
    places.dedup();
    let problems = board.problems.len();
    let lines = problems.div_ceil(MOST_ACROSS);
    let across = problems.div_ceil(lines.max(1));
    html! {
        @if board.rows.is_empty() { p.card.empty { "Nobody has joined yet." } } @else {
            div #standings .standings style={ "--problems:" (problems) ";--across:" (across) ";--lines:" (lines) ";--rows:" (board.rows.len()) } {
                table.board aria-label="Standings" {
                    thead { tr {
                        th.rank { small { "#" } } th.team { small { "Team" } }
                        @match board.rules.scoring {
                            Style::Icpc => { th.total { small { "Solved" } } th.time { small { "Time" } } },
                            Style::Ioi => th.total.alone { small { "Score" } },
                        }
                        @for problem in &board.problems { th title=(problem.title) { (label(problem)) } }
                    } }
                    tbody { @for place in places { (team_row(board, place, &marks)) } }
                }
            }
        }
    }
}

pub fn legend(board: &ServedBoard) -> Markup {
    html! {
        @if !board.rows.is_empty() && !board.problems.is_empty() {
            p #legend .legend {
                span.first { "★ First to solve" } span.good { "Solved" }
                @if board.rules.scoring == Style::Ioi { span.odd { "Part of the points" } }
                span.bad { "Tried" } span.waiting { "Pending" }
            }
        }
    }
}

fn team_row(board: &ServedBoard, place: usize, marks: &Highlights) -> Markup {
    let (row, style) = (&board.rows[place], board.rules.scoring);
    let team = &board.teams[row.team];
    let class = |column| match Some((place, column)) {
        cell if cell == marks.next => Some("next"),
        cell if cell == marks.revealed => Some("revealed"),
        _ => None,
    };
    html! {
        tr id={ "team-" (team.id) } class=[(marks.pinned() == Some(place)).then_some("marked")] {
            td.rank { (row.rank) }
            th.team scope="row" { bdi { (team.name) } }
            @match style {
                Style::Icpc => { td.total { (row.solved) } td.time { (row.total_time) } },
                Style::Ioi => td.total.alone { (short(row.score)) },
            }
            @for (column, cell) in row.cells.iter().enumerate() {
                td class=[class(column)] { (show_cell(style, cell)) }
            }
        }
    }
}

/// Two decimals fit a cell. They are rounded down, so that only all the points look like all.
pub fn short(score: Score) -> f64 {
    (score.points() * 100.0 + 1e-6).floor() / 100.0
}

/// A narrow page leaves out the star, and all but the first word below it.
fn show_cell(style: Style, cell: &ProblemScore) -> Markup {
    let verdict_class = match cell {
        ProblemScore { pending: 1.., .. } => "waiting",
        ProblemScore { first: true, .. } => "first",
        ProblemScore { solved: true, .. } => "good",
        ProblemScore { score, .. } if score.points() > 0.0 => "odd",
        ProblemScore { judged: 1.., .. } => "bad",
        _ => return html! {},
    };
    html! {
        div.(verdict_class) {
            b {
                @if cell.first { i { "★ " } }
                @match (style, cell.minute) {
                    (Style::Ioi, _) if cell.judged > 0 => (short(cell.score)),
                    (Style::Icpc, Some(minute)) => (minute),
                    _ if cell.pending > 0 => "?",
                    _ => "–",
                }
            }
            small { @match (cell.judged, cell.pending) {
                (1, 0) => "1 try",
                (judged, 0) => { (judged) " tries" },
                (0, pending) => { (pending) " pending" },
                (judged, pending) => { (judged) "+" (pending) },
            } }
        }
    }
}
