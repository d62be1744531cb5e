//! The leaders' progress over time, as lines that step up.

use std::fmt::Write;
use std::time::Duration;

use maud::{Markup, html};
use sprague_contest::Style;
use sprague_contest::clics::clock;

use crate::state::{ServedBoard, length};

const LEADERS: usize = 6;
const DIVISIONS: u32 = 4;
/// The lines are drawn in a square of this side, which the page stretches.
const SIDE: f64 = 1000.0;

/// `me` is a place that is drawn even if it is not among the leaders'.
pub fn chart(board: &ServedBoard, elapsed_ms: i64, me: Option<usize>) -> Markup {
    let places = (0..LEADERS).chain(me.filter(|&place| place >= LEADERS));
    let rows = places.filter_map(|place| board.rows.get(place));
    let rows: Vec<_> = rows.filter(|row| board.result_of_row(row) > 0.0).collect();
    let Some(best) = rows.first().map(|row| board.result_of_row(row)) else { return html! {} };

    let step = (best / f64::from(DIVISIONS)).ceil();
    let levels = (best / step).ceil();
    let now = length(elapsed_ms).min(board.rules.duration);
    // In whole minutes for each division, so that the labels are round.
    let minutes = now.as_secs() / 60 / u64::from(DIVISIONS) + 1;
    let span = (Duration::from_secs(minutes * 60) * DIVISIONS).min(board.rules.duration);
    let x = |time: Duration| (time.div_duration_f64(span) * SIDE).round();
    let y = |result_of_row: f64| (SIDE - result_of_row / (step * levels) * SIDE).round();
    let line = |team: usize| {
        let mut path = format!("M0 {SIDE}");
        for (time, result_of_row) in board.progress(team) {
            let _ = write!(path, "H{}V{}", x(time), y(result_of_row));
        }
        format!("{path}H{}", x(now))
    };
    let title = if board.rules.scoring == Style::Icpc { "Problems solved" } else { "Points" };
    let levels = || (0..=levels as u32).rev().map(|level| f64::from(level) * step);
    html! {
        section #progress .card {
            h2 { (title) " over time" }
            div.chart {
                div.levels { @for level in levels() { span { (level) } } }
                svg viewBox={ "0 0 " (SIDE) " " (SIDE) } preserveAspectRatio="none" role="img"
                    aria-label={ (title) " over time by the leading teams" } {
                    @for level in levels() { path.grid d={ "M0 " (y(level)) "H" (SIDE) } {} }
                    @for (number, row) in rows.iter().enumerate().rev() {
                        path class={ "series-" (number) } d=(line(row.team)) {}
                    }
                }
                div.times { @for part in 0..=DIVISIONS { span { (clock(span * part / DIVISIONS)) } } }
            }
            p.legend.lines {
                @for (number, row) in rows.iter().enumerate() {
                    span class={ "series-" (number) } { bdi { (board.teams[row.team].name) } }
                }
            }
        }
    }
}
