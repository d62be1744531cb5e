//! Time against size, on logarithmic axes: as text, and as SVG.

use maud::html;
use sprague_base::terminal::style::{BAD, BOLD, DIM, paint};

use super::view::{number, time};
use super::{Growth, Point};

/// Places sizes and times from 0 to 1.
struct Axes {
    sizes: (f64, f64),
    times: (f64, f64),
}

impl Axes {
    fn of(growth: &Growth) -> Self {
        let all = || growth.points.iter().chain(&growth.reference_points);
        let least = all().map(|point| point.time_ms).fold(growth.time_limit_ms, f64::min).max(0.1);
        let most = all().map(|point| point.time_ms).fold(growth.time_limit_ms * 3.0, f64::max);
        let first = all().map(|point| point.size).min().unwrap_or(1).max(1) as f64;
        Self {
            sizes: (first.log10(), (growth.largest as f64).max(first * 2.0).log10()),
            times: (least.log10().floor(), most.log10().ceil()),
        }
    }

    fn x(&self, size: f64) -> f64 {
        (size.max(1.0).log10() - self.sizes.0) / (self.sizes.1 - self.sizes.0)
    }

    fn y(&self, ms: f64) -> f64 {
        (ms.max(0.1).log10() - self.times.0) / (self.times.1 - self.times.0)
    }

    fn place<'a>(&self, points: impl Iterator<Item = &'a Point>) -> Vec<(f64, f64)> {
        points.map(|point| (self.x(point.size as f64), self.y(point.time_ms))).collect()
    }

    fn decades((low, high): (f64, f64)) -> impl Iterator<Item = f64> {
        (low.ceil() as i32..=high.floor() as i32).map(|power| 10f64.powi(power))
    }
}

impl Growth {
    fn measured_curve(&self, axes: &Axes) -> Vec<(f64, f64)> {
        axes.place(self.points.iter())
    }

    /// From the last point on, as far as it stays in the picture.
    fn predicted_curve(&self, axes: &Axes) -> Vec<(f64, f64)> {
        let (Some(fit), Some(&(from, _))) =
            (self.time_fit.filter(|_| !self.measured), self.measured_curve(axes).last())
        else {
            return Vec::new();
        };
        let at = |step: i32| {
            let x = from + (1.0 - from) * f64::from(step) / 200.0;
            (x, axes.y(fit.cost_at(10f64.powf(axes.sizes.0 + x * (axes.sizes.1 - axes.sizes.0)))))
        };
        (0..=200).map(at).take_while(|(_, y)| *y <= 1.0).collect()
    }

    pub fn chart(&self, width: usize) -> String {
        const ROWS: usize = 13;
        let (axes, columns) = (Axes::of(self), width.clamp(40, 76) - 14);
        let row_of = |y: f64| ((1.0 - y.clamp(0.0, 1.0)) * (ROWS - 1) as f64).round() as usize;
        let mut cells = vec![vec![" ".to_owned(); columns]; ROWS];
        cells[row_of(axes.y(self.time_limit_ms))].fill(paint(BAD, "─"));
        let (solution, predicted, reference) = (paint(BOLD, "●"), "·".to_owned(), paint(DIM, "○"));
        for (curve, sign) in [
            (axes.place(self.reference_points.iter()), &reference),
            (self.predicted_curve(&axes), &predicted),
            (self.measured_curve(&axes), &solution),
        ] {
            curve.into_iter().for_each(|(x, y)| {
                cells[row_of(y)][(x.clamp(0.0, 1.0) * (columns - 1) as f64).round() as usize]
                    .clone_from(sign)
            });
        }
        let mut text = String::new();
        for (row, cells) in cells.iter().enumerate() {
            let label = Axes::decades(axes.times)
                .find(|&ms| row_of(axes.y(ms)) == row)
                .map(time)
                .unwrap_or_default();
            text +=
                format!("{}{}", paint(DIM, format!("{label:>10} │")), cells.concat()).trim_end();
            text += "\n";
        }
        let (first, last) = (
            number(10f64.powf(axes.sizes.0).round() as u64),
            format!("{} = {}", self.size_name(), number(self.largest)),
        );
        text += &paint(
            DIM,
            format!(
                "{:>11}└{}\n{:>12}{first}{last:>rest$}\n",
                "",
                "─".repeat(columns),
                "",
                rest = columns.saturating_sub(first.len())
            ),
        );
        let shown = if self.reference_points.is_empty() {
            String::new()
        } else {
            format!("  {reference} reference")
        };
        text + &format!(
            "{:>12}{solution} measured  {predicted} predicted{shown}  {} limit\n",
            "",
            paint(BAD, "─")
        )
    }

    pub fn svg(&self) -> String {
        let axes = Axes::of(self);
        let (x, y) = (|x: f64| (70.0 + x * 540.0).round(), |y: f64| (340.0 - y * 280.0).round());
        let path = |curve: &[(f64, f64)]| {
            curve
                .iter()
                .map(|&(across, up)| format!("{},{} ", x(across), y(up)))
                .collect::<String>()
        };
        let (solution, reference, limit) = (
            self.measured_curve(&axes),
            axes.place(self.reference_points.iter()),
            y(axes.y(self.time_limit_ms)),
        );
        let step = Axes::decades(axes.sizes).count().div_ceil(9).max(1);
        let picture = html! {
            svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 640 400" font-family="sans-serif" font-size="12" {
                rect width="640" height="400" fill="white" {}
                text x="70" y="24" font-size="15" font-weight="bold" { (self.problem) " · " (self.solution) }
                text x="70" y="44" { (self.summary()) }
                @for ms in Axes::decades(axes.times) {
                    line x1="70" x2="610" y1=(y(axes.y(ms))) y2=(y(axes.y(ms))) stroke="#e4e4e4" {}
                    text x="62" y=(y(axes.y(ms)) + 4.0) text-anchor="end" { (time(ms)) }
                }
                @for size in Axes::decades(axes.sizes).step_by(step) {
                    line x1=(x(axes.x(size))) x2=(x(axes.x(size))) y1="60" y2="340" stroke="#e4e4e4" {}
                    text x=(x(axes.x(size))) y="358" text-anchor="middle" { (number(size as u64)) }
                }
                text x="340" y="384" text-anchor="middle" { (self.size_name()) }
                line x1="70" x2="610" y1=(limit) y2=(limit) stroke="#c92a2a" {}
                text x="74" y=(limit - 5.0) fill="#c92a2a" { "limit" }
                polyline points=(path(&self.predicted_curve(&axes))) fill="none" stroke="#1c64c7" stroke-dasharray="4 4" {}
                @for (curve, colour, name) in [(&reference, "#777", "reference"), (&solution, "#1c64c7", "solution")] {
                    polyline points=(path(curve)) fill="none" stroke=(colour) stroke-width="2" {}
                    @for &(across, up) in curve { circle cx=(x(across)) cy=(y(up)) r="2.5" fill=(colour) {} }
                    @if let Some(&(across, up)) = curve.last() {
                        text x=(x(across) - 8.0) y=(y(up) - 6.0) text-anchor="end" fill=(colour) { (name) }
                    }
                }
            }
        };
        picture.into_string() + "\n"
    }
}

/// Whether the file starts as a plot does.
pub fn is_plot(path: &std::path::Path) -> bool {
    let start = r#"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 640 400" font-family="#;
    sprague_base::output::starts_with(path, start)
}
