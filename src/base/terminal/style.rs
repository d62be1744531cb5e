//! Colours. `anstream` drops them in a pipe, or under `NO_COLOR`.

use std::fmt::Display;

use anstyle::{AnsiColor, Style};

use crate::verdict::Verdict;

pub const BOLD: Style = Style::new().bold();
pub const DIM: Style = Style::new().dimmed();
pub const GOOD: Style = AnsiColor::Green.on_default();
pub const BAD: Style = AnsiColor::Red.on_default();
pub const WARN: Style = AnsiColor::Yellow.on_default();

pub fn paint(style: Style, text: impl Display) -> String {
    format!("{style}{text}{style:#}")
}

pub fn of(verdict: Verdict) -> Style {
    match verdict {
        Verdict::Accepted => GOOD,
        Verdict::WrongAnswer | Verdict::RunTimeError | Verdict::CompileError => BAD,
        Verdict::TimeLimit | Verdict::MemoryLimit | Verdict::OutputLimit => WARN,
        Verdict::JudgeError => AnsiColor::Magenta.on_default(),
        Verdict::Skipped => DIM,
    }
}

/// The verdict's code, in its colour.
pub fn verdict(verdict: Verdict) -> String {
    paint(of(verdict).bold(), verdict)
}

pub fn mark(good: bool) -> String {
    if good { paint(GOOD, "✓") } else { paint(BAD, "✗") }
}

pub fn warn(message: impl Display) {
    let message = crate::printable::printable(&message.to_string());
    anstream::eprintln!("{}: {message}", paint(WARN.bold(), "warning"));
}
