//! `sprague practice`.

use std::path::PathBuf;
use std::time::Duration;

use anstream::println;
use anyhow::{Result, ensure};
use sprague_base::terminal;
use sprague_contest::practice::view::overview;
use sprague_contest::practice::{PracticeHistory, PracticePlan, Solved, pick};
use sprague_contest::{Style, clics, lookup};

use super::flags::{CatalogFlags, RunFlags, new_seed};
use super::{Output, Status};

const USUAL_LENGTH: Duration = Duration::from_secs(90 * 60);

#[derive(clap::Args)]
pub struct Args {
    /// Problems, or one contest file or folder. With none, picks some that you have not solved; with no flags either, shows your latest practice if there is one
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
    catalog: CatalogFlags,
    #[command(flatten)]
    run_flags: RunFlags,
    #[command(flatten)]
    output: Output,
}

pub async fn run(mut args: Args) -> Result<Status> {
    let history = PracticeHistory::open().await?;
    let is_named = !args.problems.is_empty() || args.ghosts.is_some();
    ensure!(
        !is_named || args.catalog.is_empty(),
        "--tag and --difficulty pick the problems: name none"
    );
    let wants_new = args.duration.is_some() || args.scoring.is_some() || !args.catalog.is_empty();
    if is_named || wants_new || history.is_empty().await? {
        for name in &mut args.problems {
            *name = lookup::expand(name).await?;
        }
        if !is_named {
            let duration = *args.duration.get_or_insert(USUAL_LENGTH);
            args.problems =
                pick(args.catalog.load()?, &Solved::load().await?, duration, new_seed()?)?;
        }
        let scoring =
            args.scoring.map(|rules| if rules == "ioi" { Style::Ioi } else { Style::Icpc });
        let plan = PracticePlan {
            problems: args.problems,
            duration: args.duration,
            scoring,
            ghosts: args.ghosts,
        };
        plan.start(&history, &|| Box::pin(args.run_flags.context())).await?;
    }
    let practice = history.practice(None).await?;
    history.close().await;
    match args.output.json() {
        true => terminal::json(&overview::document(&practice))?,
        false => println!("{}", overview::render(&practice)),
    }
    Ok(Status::Success)
}
