//! `sprague archive`.

use std::path::PathBuf;

use anyhow::Result;
use sprague_base::printable::printable;
use sprague_base::terminal;
use sprague_base::terminal::count;
use sprague_base::terminal::progress::spinner;
use sprague_base::terminal::style::warn;
use sprague_contest::Contest;
use sprague_contest::store::Location;
use sprague_server::Archive;

use super::flags::RunFlags;
use super::{Output, Status};

#[derive(clap::Args)]
pub struct Args {
    /// The contest.yaml that was served, or its folder
    contest: PathBuf,
    /// A new or empty folder to write to
    folder: PathBuf,
    /// The server's postgres:// URL or SQLite file [default: the one that `serve` uses]
    #[arg(long, value_name = "URL", env = "SPRAGUE_DATABASE", hide_env_values = true)]
    database: Option<Location>,
    #[command(flatten)]
    run_flags: RunFlags,
    #[command(flatten)]
    output: Output,
}

pub async fn run(args: Args) -> Result<Status> {
    let contest = Contest::read(&args.contest)?;
    let location =
        args.database.map_or_else(|| Location::of_contest(&args.contest, &contest.id), Ok)?;
    let context = args.run_flags.context().await?;
    let writing = spinner("writing the archive");
    let archive = Archive::of_database(contest, &location, context, &args.folder).await?;
    drop(writing);
    archive.warnings.iter().for_each(warn);
    if args.output.json() {
        terminal::json(&archive)?;
    } else {
        let text = format!(
            "Wrote {}, {}, the standings of {} and the event feed to {}",
            count(archive.submissions, "submission"),
            count(archive.trials, "trial"),
            count(archive.teams, "team"),
            args.folder.display()
        );
        anstream::println!("{}", printable(&text));
    }
    Ok(Status::Success)
}
