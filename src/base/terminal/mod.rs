//! What every feature needs to draw its results in a terminal.

mod block;
pub mod progress;
pub mod style;
pub mod table;

use std::io::{ErrorKind, Write};
use std::sync::atomic::{AtomicBool, Ordering};

use anyhow::{Context, Result};
pub use block::Block;
use rustix::termios::{OptionalActions, tcgetattr, tcsetattr};

use crate::interrupt::Cleanup;

static HAS_PRINTED_JSON: AtomicBool = AtomicBool::new(false);

/// Prints the one document of a `--format json` command.
pub fn json(document: &impl serde::Serialize) -> Result<()> {
    anstream::println!("{}", serde_json::to_string(document)?);
    HAS_PRINTED_JSON.store(true, Ordering::Relaxed);
    Ok(())
}

/// A command that fails after that must not print a second document.
pub fn has_printed_json() -> bool {
    HAS_PRINTED_JSON.load(Ordering::Relaxed)
}

/// Prints bytes as they are. Whoever closes the pipe early has read all that they want.
pub fn write(bytes: &[u8]) -> Result<()> {
    let mut out = std::io::stdout();
    match out.write_all(bytes).and_then(|()| out.flush()) {
        Err(error) if error.kind() == ErrorKind::BrokenPipe => Ok(()),
        written => written.context("cannot write to standard output"),
    }
}

/// Hold this while the terminal's modes are changed, as they are for a password.
pub fn restore_on_interrupt() -> Option<Cleanup> {
    let terminal = std::fs::File::open("/dev/tty").ok()?;
    let modes = tcgetattr(&terminal).ok()?;
    Some(Cleanup::new(move || {
        let _ = tcsetattr(&terminal, OptionalActions::Now, &modes);
    }))
}

/// The width to wrap text to.
pub fn width() -> usize {
    terminal_size::terminal_size_of(std::io::stdout())
        .map_or(100, |(width, _)| usize::from(width.0).clamp(40, 100))
}

/// As in `1 test` and `2 tests`.
pub fn count(number: usize, noun: &str) -> String {
    format!("{number} {noun}{}", if number == 1 { "" } else { "s" })
}

/// `text`, cut to `count` characters and an ellipsis if it has more.
pub fn first_chars(text: &str, count: usize) -> String {
    match text.char_indices().nth(count) {
        Some((end, _)) => format!("{}…", &text[..end]),
        None => text.to_owned(),
    }
}
