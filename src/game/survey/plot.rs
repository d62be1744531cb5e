//! A survey as SVG: Grundy values against a range, or the outcomes on a grid.

use std::collections::BTreeSet;
use std::path::Path;

use maud::{Markup, html};
use sprague_judge::game::{Analysis, Outcome};

use super::Survey;

const START: &str = r#"<svg xmlns="http://www.w3.org/2000/svg" class="survey""#;
const LEFT: f64 = 60.0;
const TOP: f64 = 64.0;
const WIDTH: f64 = 640.0;
const LOSS: &str = "#cf222e";
const DRAW: &str = "#e3b341";
const WIN: &str = "#0969da";
const UNKNOWN: &str = "#8c959f";

pub fn is_plot(path: &Path) -> bool {
    sprague_base::output::starts_with(path, START)
}

/// Gives each of `count` numbers from `first` an equal band of `length`.
#[derive(Clone, Copy)]
struct Axis {
    first: i64,
    count: usize,
    length: f64,
}

impl Axis {
    fn band(self) -> f64 {
        self.length / self.count as f64
    }

    fn middle(self, at: usize) -> f64 {
        ((at as f64 + 0.5) * self.band()).round()
    }

    /// Round numbers, with their places.
    fn ticks(self) -> impl Iterator<Item = (i64, f64)> {
        let steps = (0..18).flat_map(|power| [1, 2, 5].map(|digit| digit * 10i64.pow(power)));
        let step = { steps }
            .find(|&step| step as f64 * self.band() >= 36.0 && self.count as i64 / step <= 10);
        let numbers = (self.first..=i64::MAX).take(self.count).enumerate();
        let round = numbers.filter(move |(_, number)| number % step.unwrap_or(1) == 0);
        round.map(move |(at, number)| (number, self.middle(at)))
    }
}

fn colour(outcome: Option<Outcome>) -> &'static str {
    outcome.map_or(UNKNOWN, |outcome| [LOSS, DRAW, WIN][outcome as usize])
}

impl Survey {
    /// It must have one range or two.
    pub fn svg(&self) -> String {
        let (positions, axes) = (&self.found.positions, self.axes());
        let has_grundy = self.pattern.as_ref().is_some_and(|it| it.has_grundy) && axes.len() == 1;
        let (first, count) = axes[axes.len() - 1];
        let across = Axis { first, count, length: WIDTH };
        let up = match axes[..] {
            [(first, count), _] => Axis { first, count, length: WIDTH },
            _ if has_grundy => {
                let most = positions.iter().filter_map(|it| it.grundy).max().unwrap_or(0);
                Axis { first: 0, count: most as usize + 1, length: 320.0 }
            }
            _ => Axis { first: 0, count: 3, length: 120.0 },
        };
        let is_grid = axes.len() == 2;
        let labels: Vec<(String, f64)> = match is_grid || has_grundy {
            true => up.ticks().map(|(number, at)| (number.to_string(), at)).collect(),
            false => Outcome::ALL.map(|it| (it.to_string(), up.middle(it as usize))).into(),
        };
        let what = match (is_grid, has_grundy) {
            (true, _) => "losses in red and draws in yellow; the first number goes up",
            (_, true) => "Grundy values, with exceptions ringed",
            _ => "outcomes for the player to move",
        };
        let note =
            self.pattern.as_ref().and_then(|it| it.notes(positions.len()).into_iter().next());
        let bottom = TOP + up.length;
        let picture = html! {
            svg xmlns="http://www.w3.org/2000/svg" class="survey" viewBox={ "0 0 730 " (bottom + 36.0) }
                font-family="system-ui, sans-serif" font-size="13" role="img" {
                title { (self.problem) ": " (what) }
                rect width="100%" height="100%" fill="#fff" {}
                text x=(LEFT) y="26" font-size="16" { tspan font-weight="bold" { (self.problem) } ": " (what) }
                text x=(LEFT) y="48" fill="#59636e" { (note.unwrap_or_default()) }
                rect x=(LEFT) y=(TOP) width=(WIDTH) height=(up.length) fill="#f6f8fa" stroke="#d1d9e0" {}
                @for (number, at) in across.ticks() {
                    text x=(LEFT + at) y=(bottom + 20.0) text-anchor="middle" { (number) }
                }
                @for (label, at) in labels {
                    text x=(LEFT - 8.0) y=(bottom - at + 4.0) text-anchor="end" { (label) }
                }
                g transform={ "translate(" (LEFT) " " (bottom) ") scale(1 -1)" } {
                    @if is_grid { (cells(positions, across, up)) } @else { (self.points(across, up, has_grundy)) }
                }
            }
        };
        picture.into_string() + "\n"
    }

    /// Points that fall on one pixel are drawn once.
    fn points(&self, across: Axis, up: Axis, has_grundy: bool) -> Markup {
        let exceptions = self.pattern.as_ref().map_or(&[][..], |pattern| &pattern.exceptions);
        let point = |(at, it): (usize, &Analysis)| {
            let level = if has_grundy { it.grundy? as usize } else { it.outcome? as usize };
            let is_exception = exceptions.binary_search(&(across.first + at as i64)).is_ok();
            Some((
                across.middle(at) as u32,
                up.middle(level) as u32,
                colour(it.outcome),
                is_exception,
            ))
        };
        let points: BTreeSet<_> =
            self.found.positions.iter().enumerate().filter_map(point).collect();
        let radius = (across.band() * 0.7).clamp(1.0, 4.0).round();
        html! {
            @for (x, y, colour, is_exception) in points {
                circle cx=(x) cy=(y) r=(radius) fill=(colour) {}
                @if is_exception { circle cx=(x) cy=(y) r=(radius + 3.0) fill="none" stroke="#1f2328" {} }
            }
        }
    }
}

/// Wins are left blank.
fn cells(positions: &[Analysis], across: Axis, up: Axis) -> Markup {
    let path = |outcome: Option<Outcome>| {
        let cells = positions.iter().enumerate().filter(|(_, it)| it.outcome == outcome);
        let square = |(at, _)| format!("M{} {}h1v1h-1z", at % across.count, at / across.count);
        cells.map(square).collect::<String>()
    };
    html! {
        g transform={ "scale(" (across.band()) " " (up.band()) ")" } {
            @for outcome in [None, Some(Outcome::Draw), Some(Outcome::Loss)] {
                path d=(path(outcome)) fill=(colour(outcome)) {}
            }
        }
    }
}
