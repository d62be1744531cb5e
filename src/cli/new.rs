//! `sprague new`.

use anstream::println;
use anyhow::Result;
use sprague_author::scaffold;
use sprague_base::terminal;
use sprague_base::terminal::style;
use sprague_judge::language::Languages;
use sprague_problem::format::bundled;

use super::{Output, Status, command_line};

#[derive(clap::Args)]
pub struct Args {
    /// As in best-stretch
    name: String,
    /// What to start from
    #[arg(long, default_value = "standard", value_parser = ["standard", "checker", "interactive", "function"])]
    kind: String,
    /// The language of the reference
    #[arg(long, value_name = "ID", default_value = "rust")]
    lang: String,
    #[command(flatten)]
    output: Output,
}

pub fn run(args: &Args) -> Result<Status> {
    let files = scaffold::write(&args.name, &args.kind, Languages::load()?.named(&args.lang)?)?;
    if bundled::names().any(|name| name == args.name) {
        style::warn(format!("in this folder, `{}` no longer means the bundled problem", args.name));
    }
    if args.output.json() {
        terminal::json(&serde_json::json!({"problem": args.name, "files": files}))?;
    } else {
        files.iter().for_each(|file| println!("  {} {}", style::mark(true), file.display()));
        println!(
            "\nMake it your own, then prove it sound: {}",
            command_line(["verify", &args.name])
        );
    }
    Ok(Status::Success)
}
