//! `sprague finish`.

use anyhow::Result;
use sprague_base::terminal;
use sprague_contest::practice::{PracticeHistory, Review, view};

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
    let history = PracticeHistory::open().await?;
    let practice = history.finish(args.practice).await?;
    history.complete(&practice, &|| Box::pin(args.run_flags.context())).await?;
    let submissions = history.submissions_of(&practice).await?;
    let mut explained = Vec::new();
    for listed in practice.settings.problems.iter().filter(|_| !args.output.json()) {
        let problem = history.problem(&practice, listed).await;
        explained.extend(problem.is_ok_and(|it| it.editorial.is_some()).then_some(listed));
    }
    history.close().await;

    let replay = practice.replay(&submissions);
    let board = practice.board(&replay, None);
    let review = Review::of(&practice, &submissions, &board);
    match args.output.json() {
        true => terminal::json(&review)?,
        false => {
            anstream::print!("{}", view::review::render(&practice, &review, &board, &explained))
        }
    }
    Ok(Status::Success)
}
