//! `sprague standings`.

use std::path::{Path, PathBuf};
use std::time::Duration;

use anstream::print;
use anyhow::Result;
use sprague_base::printable::printable_line;
use sprague_base::terminal;
use sprague_base::terminal::style::{BOLD, paint, warn};
use sprague_contest::practice::{Practice, PracticeHistory, view};
use sprague_contest::{Board, Feed, clics};

use super::flags::RunFlags;
use super::{Output, Status};

#[derive(clap::Args)]
pub struct Args {
    /// Rank a CLICS event feed, in place of the practice
    #[arg(long, value_name = "FILE")]
    feed: Option<PathBuf>,
    /// Show the feed as the public saw it, with the verdicts behind the freeze hidden
    #[arg(long, requires = "feed")]
    frozen: bool,
    /// Show an earlier moment, as in 90m or 1:30:00
    #[arg(long, value_name = "TIME", value_parser = clics::parse_length)]
    at: Option<Duration>,
    /// Show every ghost, and not only the top ten and those around you
    #[arg(long, conflicts_with = "feed")]
    all: bool,
    /// An earlier practice, by its number in `sprague history`
    #[arg(long, value_name = "N", conflicts_with = "feed")]
    practice: Option<i64>,
    #[command(flatten)]
    output: Output,
}

pub async fn run(args: Args) -> Result<Status> {
    match &args.feed {
        Some(path) => args.of_feed(path)?,
        None => args.of_practice().await?,
    }
    Ok(Status::Success)
}

impl Args {
    fn of_feed(&self, path: &Path) -> Result<()> {
        let feed = Feed::read(path)?;
        feed.warning.iter().for_each(warn);
        let hides = |time| self.frozen && feed.rules.is_frozen(time);
        let board = feed.board(self.at.unwrap_or_else(|| feed.progress()), |it| hides(it.time));
        let heading = paint(BOLD, printable_line(&feed.name));
        self.show(&board, &heading, hides(board.time), None)
    }

    async fn of_practice(&self) -> Result<()> {
        let history = PracticeHistory::open().await?;
        let practice = history.practice(self.practice).await?;
        history.catch_up(&practice, &|| Box::pin(RunFlags::default().context())).await?;
        let replay = practice.replay(&history.submissions_of(&practice).await?);
        history.close().await;
        let board = practice.board(&replay, self.at);
        self.show(
            &board,
            &view::heading(&practice),
            practice.hides(board.time),
            Some(Practice::YOU),
        )
    }

    fn show(&self, board: &Board, heading: &str, frozen: bool, you: Option<usize>) -> Result<()> {
        if self.output.json() {
            return terminal::json(&board.to_clics());
        }
        let frozen = if frozen { ", frozen" } else { "" };
        let table = view::standings::render(board, you, self.all);
        print!("{heading} · standings at {}{frozen}\n{table}", clics::clock(board.time));
        Ok(())
    }
}
