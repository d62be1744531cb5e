//! `sprague practice`.

use std::path::PathBuf;
use std::time::Duration;

use anstream::println;
use anyhow::{Result, bail};

use super::flags::RunFlags;
use super::{Output, Status};
use crate::base::terminal;
use crate::contest::practice::view::overview;
use crate::contest::practice::{History, Plan, Practice};
use crate::contest::{Style, clics};

#[derive(clap::Args)]
pub struct Args {
    /// Problems, or one contest file or folder. With none, shows the practice under way
    #[arg(value_name = "PROBLEM")]
    problems: Vec<PathBuf>,
    /// How long it lasts, as in 90m or 1:30:00
    #[arg(long = "for", value_name = "TIME", value_parser = clics::parse_length)]
    duration: Option<Duration>,
    /// How it is scored [default: icpc]
    #[arg(long, value_name = "RULES", value_parser = ["icpc", "ioi"])]
    scoring: Option<String>,
    /// Replay the teams of a CLICS event feed against the clock
    #[arg(long, value_name = "FEED")]
    ghosts: Option<PathBuf>,
    #[command(flatten)]
    run_flags: RunFlags,
    #[command(flatten)]
    output: Output,
}

pub async fn run(args: Args) -> Result<Status> {
    let history = History::open().await?;
    if !args.problems.is_empty() || args.ghosts.is_some() {
        let scoring =
            args.scoring.map(|rules| if rules == "ioi" { Style::Ioi } else { Style::Icpc });
        let plan =
            Plan { problems: args.problems, duration: args.duration, scoring, ghosts: args.ghosts };
        plan.start(&history, args.run_flags.context()).await?;
    } else if args.duration.is_some() || args.scoring.is_some() {
        bail!("name the problems, as in `sprague practice nim sprouts --for 30m`");
    }
    let practice = Practice::load(&history.store, None).await?;
    history.store.close().await;
    match args.output.json() {
        true => terminal::json(&overview::document(&practice))?,
        false => println!("{}", overview::render(&practice)),
    }
    Ok(Status::Success)
}
