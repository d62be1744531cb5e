//! What a person pipes in, or types.

use std::io::{IsTerminal, Read};

use anyhow::{Context, Result, ensure};
use sprague_base::terminal::style::{DIM, paint};
use sprague_base::units::Size;

const MAX_INPUT: Size = Size::mib(512);

/// All of standard input, as the lines of a test. A terminal shows `prompt` first.
pub async fn read(prompt: &str) -> Result<Vec<u8>> {
    if std::io::stdin().is_terminal() {
        anstream::eprintln!("{}", paint(DIM, prompt));
    }
    // Read whole before it is decoded: a terminal reports the end of its input only once.
    let read = || {
        let mut raw = Vec::new();
        std::io::stdin().take(MAX_INPUT.0 + 1).read_to_end(&mut raw).map(|_| raw)
    };
    let raw = tokio::task::spawn_blocking(read).await?.context("cannot read standard input")?;
    ensure!(raw.len() as u64 <= MAX_INPUT.0, "the input is over the limit of {MAX_INPUT}");
    Ok(as_lines(&raw))
}

pub fn as_lines(text: &[u8]) -> Vec<u8> {
    let mut bytes = sprague_base::text::to_unix(text);
    if bytes.last().is_some_and(|&last| last != b'\n') {
        bytes.push(b'\n');
    }
    bytes
}

/// No answer is a no.
pub async fn agrees(question: &str) -> Result<bool> {
    anstream::eprint!("{question} [y/N] ");
    let line = tokio::task::spawn_blocking(|| std::io::stdin().lines().next()).await?;
    if line.is_none() || !std::io::stdin().is_terminal() {
        anstream::eprintln!();
    }
    let answer = line.transpose()?.unwrap_or_default().trim().to_lowercase();
    Ok(matches!(&*answer, "y" | "yes"))
}
