//! Reports an error on standard error, and with `--format json` as a document too.

use serde_json::json;
use sprague_base::diagnostic::Diagnostic;
use sprague_base::printable::printable;
use sprague_base::terminal;
use sprague_base::terminal::style::{BAD, paint};

use super::Status;

pub fn complain(error: &anyhow::Error) {
    match Diagnostic::within(error).filter(|_| error.chain().count() == 1) {
        Some(diagnostic) => anstream::eprintln!("{}", diagnostic.styled()),
        None => anstream::eprintln!(
            "{}: {}",
            paint(BAD.bold(), "error"),
            printable(&format!("{error:#}"))
        ),
    }
}

/// Help and the version come this way too.
pub fn exit_on_usage(error: &clap::Error) -> ! {
    if error.use_stderr() {
        as_json(error.to_string().trim_start_matches("error: ").trim_end(), Status::Trouble as u8);
    }
    error.exit()
}

/// Unless the command has printed its one document.
pub fn as_json(message: &str, status: u8) {
    if asks_for_json() && !terminal::has_printed_json() {
        let summary = format!("exit {status}: {}", message.lines().next().unwrap_or_default());
        let _ = terminal::json(&json!({"error": summary, "message": message, "status": status}));
    }
}

/// From the words themselves, as they may be what could not be parsed.
fn asks_for_json() -> bool {
    let words: Vec<_> = std::env::args_os().take_while(|word| word != "--").collect();
    words.iter().any(|word| word == "--format=json")
        || words.windows(2).any(|pair| pair[0] == "--format" && pair[1] == "json")
}
