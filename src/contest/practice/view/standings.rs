//! A scoreboard.

use sprague_base::printable::printable_line;
use sprague_base::terminal::style::{BAD, BOLD, DIM, GOOD, WARN, paint};
use sprague_base::terminal::table::Table;
use sprague_base::verdict::Score;

use crate::{Board, ProblemScore, StandingsRow, Style};

/// How many rows are shown at the top, and on each side of the user's.
const TOP: usize = 10;
const AROUND: usize = 3;

/// `you` is the user's team. Unless `all`, only the top and the teams around the user are shown.
pub fn render(board: &Board, you: Option<usize>, all: bool) -> String {
    let style = board.contest.rules.scoring;
    let totals: &[&str] = if style == Style::Icpc { &["solved", "time"] } else { &["score"] };
    let labels = board.contest.problems.iter().map(|problem| printable_line(&problem.label));
    let header = ["rank", "team"].iter().chain(totals).map(|&name| name.into()).chain(labels);
    let mut table = Table::with_header(header).align_right([0, 2, totals.len() + 1]);
    let own = board.rows.iter().position(|row| Some(row.team) == you).filter(|_| !all);
    let is_shown = |at: usize| own.is_none_or(|own| at < TOP || at.abs_diff(own) <= AROUND);
    for (at, row) in board.rows.iter().enumerate() {
        if is_shown(at) {
            table.row(cells(board, row, Some(row.team) == you));
        } else if is_shown(at - 1) {
            table.row([paint(DIM, "…")]);
        }
    }
    let legend = match style {
        Style::Icpc => "minute solved, +rejected before it, * first · -rejected · ?pending",
        Style::Ioi => "best score · ?pending",
    };
    format!("{table}\n  {}\n", paint(DIM, legend))
}

fn cells(board: &Board, row: &StandingsRow, is_you: bool) -> Vec<String> {
    let style = board.contest.rules.scoring;
    let name = printable_line(&board.contest.teams[row.team].name);
    let name = match name.char_indices().nth(36) {
        Some((cut, _)) => format!("{}…", &name[..cut]),
        None => name,
    };
    let name = if is_you { paint(BOLD.invert(), name) } else { name };
    let mut cells = vec![row.rank.to_string(), name];
    match style {
        Style::Icpc => cells.extend([paint(BOLD, row.solved), row.total_time.to_string()]),
        Style::Ioi => cells.push(paint(BOLD, row.score)),
    }
    cells.extend(row.cells.iter().map(|it| cell(style, it)));
    cells
}

fn cell(style: Style, cell: &ProblemScore) -> String {
    let unless_zero =
        |sign, count| if count == 0 { String::new() } else { format!("{sign}{count}") };
    let mut text = match (style, cell.minute) {
        (Style::Icpc, Some(minute)) => {
            let first = if cell.first { "*" } else { "" };
            paint(GOOD, format!("{minute}{}{first}", unless_zero('+', cell.rejected)))
        }
        (Style::Icpc, None) if cell.rejected > 0 => paint(BAD, format!("-{}", cell.rejected)),
        (Style::Ioi, _) if cell.judged > 0 => {
            paint(if cell.score > Score::ZERO { GOOD } else { BAD }, cell.score)
        }
        _ if cell.pending == 0 => paint(DIM, "·"),
        _ => String::new(),
    };
    if cell.pending > 0 {
        text += &paint(WARN, format!("?{}", cell.pending));
    }
    text
}
