//! What `growth` found, in words.

use std::fmt;

use sprague_base::printable::printable_line;
use sprague_base::terminal;
use sprague_base::terminal::style::{BAD, BOLD, DIM, GOOD, WARN, paint};
use sprague_base::units::Size;
use sprague_grammar::InputShape;

use super::Growth;
use super::fit::{Fit, Law};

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

fn law(fit: Fit, size: &str) -> String {
    match (fit.law, fit.whole_power().map(|power| power as usize)) {
        (Law::Exponential { base }, _) => format!("exponential, about {base:.1}^{size}"),
        (_, Some(power @ 1..=4)) => format!("about {size}{}", ["", "²", "³", "⁴"][power - 1]),
        _ => format!("about {size}^{:.1}", fit.exponent),
    }
}

impl Growth {
    /// As in `about n², about 40 minutes at n = 10^6, limit 2 s`.
    pub fn summary(&self) -> String {
        let (at, limit) =
            (format!("at {} = {}", self.size, number(self.largest)), time(self.time_limit_ms));
        let at = if self.cases > 1 { format!("{at} in {} cases", number(self.cases)) } else { at };
        let law = self.time_fit.map(|fit| law(fit, &self.size));
        match (law, self.predicted_ms.map(time)) {
            (Some(law), Some(time)) if self.measured || time.starts_with("longer") => {
                format!("{law}, {time} {at}, limit {limit}")
            }
            (Some(law), Some(time)) => format!("{law}, about {time} {at}, limit {limit}"),
            (None, Some(time)) => {
                format!("{time} {at}, limit {limit}; the points do not decide how it grows")
            }
            (_, None) => format!("the points do not decide how it grows, nor its time {at}"),
        }
    }
}

impl fmt::Display for Growth {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(
            out,
            "{}\n",
            paint(BOLD, printable_line(&format!("{} · {}", self.problem, self.solution)))
        )?;
        writeln!(out, "{}", self.chart(terminal::width()))?;
        let shape = match self.shape {
            InputShape::Random => "random values",
            InputShape::Highest => "the highest values, and paths",
            InputShape::Sorted => "sorted values, and stars",
        };
        writeln!(out, "  {}     {}", paint(DIM, "time"), self.summary())?;
        if let Some(kib) = self.predicted_memory_kib {
            let about = if self.measured { "" } else { "about " };
            writeln!(
                out,
                "  {}   {about}{}, limit {}",
                paint(DIM, "memory"),
                Size((kib * 1024.0).min(1e18) as u64),
                Size::kib(self.memory_limit_kib)
            )?;
        }
        writeln!(out, "  {}  {shape}\n", paint(DIM, "slowest"))?;
        writeln!(
            out,
            "{}",
            match self.fits {
                Some(true) => paint(GOOD.bold(), "fits the limits"),
                Some(false) => paint(BAD.bold(), "does not fit the limits"),
                None => paint(WARN.bold(), "undecided"),
            }
        )
    }
}
