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
    /// What to start from. `function` takes LeetCode's examples and stub on standard input
    #[arg(long, default_value = "standard", value_parser = ["standard", "checker", "interactive", "function", "game", "grader", "partial", "communication", "output-only", "optimisation"])]
    kind: String,
    /// The language of the reference [default: rust, or python for a game or an olympiad's kinds], or of your solution to a pasted problem
    #[arg(long, value_name = "ID")]
    lang: Option<String>,
    #[command(flatten)]
    output: Output,
}

pub async fn run(args: &Args) -> Result<Status> {
    if args.kind == "function"
        && super::paste::start(&args.name, args.lang.as_deref(), args.output).await?
    {
        return Ok(Status::Success);
    }
    let language = args.lang.as_deref().unwrap_or(scaffold::usual_language(&args.kind));
    let files = scaffold::write(&args.name, &args.kind, Languages::load()?.named(language)?)?;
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
