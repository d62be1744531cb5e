//! `sprague new --kind function`, with a problem on standard input.

use anstream::println;
use anyhow::Result;
use serde_json::json;
use sprague_author::pasted::{self, Written};
use sprague_base::terminal::{self, Block, style};
use sprague_base::text;
use sprague_judge::language::Languages;

use super::{Output, command_line, input};

/// False if nothing is pasted.
pub async fn start(name: &str, language: Option<&str>, output: Output) -> Result<bool> {
    let languages = Languages::load()?;
    let language = language.map(|id| languages.named(id)).transpose()?;
    let prompt = "paste the problem's text and its stub, then Ctrl-D; for a template, only Ctrl-D";
    let paste = input::read(prompt).await?;
    if paste.trim_ascii().is_empty() {
        return Ok(false);
    }
    let written = pasted::write(name, &text::decode(&paste).text, language)?;
    if output.json() {
        let mut document = json!(written);
        document["problem"] = name.into();
        return terminal::json(&document).map(|()| true);
    }
    let Written { files, solution, function, samples, notes } = written;
    files.iter().for_each(|file| println!("  {} {}", style::mark(true), file.display()));
    let mut block = Block::default();
    block.text("function", &function, 70);
    block.lines("samples", [samples.to_string()]);
    block.lines("note", notes.into_iter().map(Into::into));
    let next = command_line(["judge", &solution.to_string_lossy()]);
    println!("\n{}\nWrite your solution, then: {next}", block.finish());
    Ok(true)
}
