//! `sprague finish`.

use std::time::Duration;

use anyhow::Result;
use sprague_base::terminal;
use sprague_base::terminal::progress::spinner;
use sprague_base::verdict::Verdict;
use sprague_contest::practice::{History, Practice, Review, view};

use super::flags::RunFlags;
use super::{Output, Status};

#[derive(clap::Args)]
pub struct Args {
    /// Review an earlier practice, by its number in `sprague history`
    #[arg(long, value_name = "N")]
    practice: Option<i64>,
    #[command(flatten)]
    run_flags: RunFlags,
    #[command(flatten)]
    output: Output,
}

pub async fn run(args: Args) -> Result<Status> {
    let history = History::open().await?;
    let store = &history.store;
    let id = Practice::load(store, args.practice).await?.id;
    store.finish_practice(id).await?;
    let practice = Practice::load(store, Some(id)).await?;

    let due = |verdict| matches!(verdict, None | Some(Verdict::JudgeError));
    while !history.catch_up(&practice, || args.run_flags.context(), due).await? {
        let _waiting = spinner("waiting for a verdict in another terminal");
        tokio::time::sleep(Duration::from_millis(160)).await;
    }
    let submissions = practice.submissions(store).await?;
    store.close().await;

    let replay = practice.replay(&submissions);
    let board = practice.board(&replay, None);
    let review = Review::of(&practice, &submissions, &board);
    match args.output.json() {
        true => terminal::json(&review)?,
        false => anstream::print!("{}", view::review::render(&practice, &review, &board)),
    }
    Ok(Status::Success)
}
