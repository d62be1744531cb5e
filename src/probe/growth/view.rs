//! What `growth` found, in words.

use std::fmt;

use sprague_base::printable::printable_line;
use sprague_base::terminal::style::{BAD, BOLD, DIM, GOOD, WARN, paint};
use sprague_base::terminal::{self, count};
use sprague_base::units::Size;

use super::{Growth, Undecided};

pub fn number(size: u64) -> String {
    sprague_grammar::learn::to_source(size.into())
}

/// To two figures, in the unit that suits it.
pub fn time(ms: f64) -> String {
    const UNITS: [(f64, &str); 6] = [
        (1.0, "ms"),
        (1e3, "s"),
        (6e4, "minutes"),
        (3.6e6, "hours"),
        (8.64e7, "days"),
        (3.156e10, "years"),
    ];
    let (unit, name) = UNITS
        .into_iter()
        .rfind(|&(unit, _)| ms >= unit * if unit > 1e3 { 2.0 } else { 1.0 })
        .unwrap_or(UNITS[0]);
    let count = ms / unit;
    if count >= 1000.0 && name == "years" {
        return "longer than anyone can wait".into();
    }
    let step = 10f64.powf(count.max(0.1).log10().floor() - 1.0);
    format!("{} {name}", ((count / step).round() * step * 100.0).round() / 100.0)
}

impl Growth {
    pub(super) fn size_name(&self) -> &str {
        self.size.as_deref().unwrap_or_default()
    }

    /// As in `about n², about 40 minutes at n = 10^6, limit 2 s`.
    pub fn summary(&self) -> String {
        let mut at = String::new();
        if let Some(size) = self.size.as_ref().filter(|_| !self.is_refined) {
            at += &format!(" at {size} = {}", number(self.largest));
        }
        if self.cases > 1 && self.largest != self.cases {
            at += &format!(" in {} cases", number(self.cases));
        }
        let taken = match (self.predicted_ms.map(time), self.stopped_ms) {
            (Some(time), _) if self.measured || time.starts_with("longer") => time,
            (Some(time), _) => format!("about {time}"),
            (None, Some(ms)) => format!("over {}", time(ms)),
            (None, None) => "not known".into(),
        };
        let law = self.law_name.as_ref().filter(|_| !self.is_refined);
        let law = law.map(|law| format!("about {law}, ")).unwrap_or_default();
        format!("{law}{taken}{at}, limit {}", time(self.time_limit_ms))
    }

    /// To two figures, the size at which the law meets the time limit, if that is below the largest.
    fn size_at_limit(&self) -> Option<u64> {
        let is_within =
            |fit: &super::Fit, size: u64| fit.cost_at(size as f64) <= self.time_limit_ms;
        let fit = self.time_fit.filter(|fit| !self.measured && !is_within(fit, self.largest))?;
        let figures = (0..18).flat_map(|power| (1..100).map(move |it| it * 10u64.pow(power)));
        figures.filter(|&size| is_within(&fit, size)).max()
    }
}

impl fmt::Display for Growth {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let title = printable_line(&format!("{} · {}", self.problem, self.solution));
        writeln!(out, "{}\n", paint(BOLD, title))?;
        if !self.points.is_empty() {
            writeln!(out, "{}", self.chart(terminal::width()))?;
        }
        let mut row = |name: &str, text: &str| {
            writeln!(out, "  {} {}", paint(DIM, format!("{name:8}")), printable_line(text))
        };
        row("time", &self.summary())?;
        if let Some(size) = self.size_at_limit() {
            row("in time", &format!("up to about {} = {}", self.size_name(), number(size)))?;
        }
        if let Some(kib) = self.predicted_memory_kib {
            let about = if self.measured { "" } else { "about " };
            let (used, limit) = ((kib * 1024.0).min(1e18) as u64, self.memory_limit_kib);
            row("memory", &format!("{about}{}, limit {}", Size(used), Size::kib(limit)))?;
        }
        if let Some(shape) = &self.shape {
            row("slowest", &format!("{shape} ({} tried)", count(self.shapes_tried, "shape")))?;
        }
        if let Some(test) = &self.saved {
            row("saved", &format!("as test {test}"))?;
        }
        match (&self.undecided, self.fits) {
            (Some(Undecided { reason, remedy }), _) => {
                let (reason, word) = (printable_line(reason), paint(WARN.bold(), "undecided"));
                writeln!(out, "\n{word}: {reason}\nTo settle it, {}.", printable_line(remedy))
            }
            (None, Some(true)) => writeln!(out, "\n{}", paint(GOOD.bold(), "fits the limits")),
            (None, _) => writeln!(out, "\n{}", paint(BAD.bold(), "does not fit the limits")),
        }
    }
}
