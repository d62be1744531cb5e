//! `sprague play`.

use std::path::PathBuf;

use anyhow::{Result, anyhow, ensure};
use sprague_base::terminal::progress::spinner;
use sprague_game::play::Session;
use sprague_judge::Judge;
use sprague_problem::Source;

use super::Status;
use super::flags::{ProblemFlags, RunFlags};
use super::game::{self, SearchFlags};

/// Against a bot, only hints and the review search, and nobody wants to wait for those.
const LIMIT_BESIDE_A_BOT: usize = 200_000;

#[derive(clap::Args)]
pub struct Args {
    /// A problem that has a game, or a rules program
    problem: PathBuf,
    /// As the rules read it [default: where the problem starts]
    #[arg(value_parser = game::position, allow_negative_numbers = true)]
    position: Option<String>,
    /// A bot's source, one of the game's opponents, or `solver` [default: its last opponent, or the solver]
    #[arg(long, value_name = "BOT")]
    against: Option<PathBuf>,
    /// Let the other side move first
    #[arg(long)]
    second: bool,
    #[command(flatten)]
    search_flags: SearchFlags,
    #[command(flatten)]
    run_flags: RunFlags,
}

pub async fn run(args: Args) -> Result<Status> {
    let problem = game::load(&args.problem, &ProblemFlags::default()).await?;
    ensure!(args.position.is_some() || !problem.tests.is_empty(), "name a position to start from");
    let building = spinner("building");
    let judge = Judge::new(args.run_flags.context().await?, game::for_bots(problem));
    let mut referee = args.search_flags.referee(&judge);
    let bot = match (&args.against, referee.game()?.opponents.last()) {
        (None, None) => None,
        (None, Some(own)) => Some(judge.problem_program(own, "opponent").await?),
        (Some(name), _) if name == "solver" && !name.exists() => None,
        (Some(name), _) => Some(match game::own_opponent(&judge, name).await? {
            Some(own) => own,
            None => (game::build(&judge, &Source::solution(name)).await?)
                .map_err(|error| anyhow!("{} does not compile:\n{}", name.display(), error.0))?,
        }),
    };
    if bot.is_some() && args.search_flags.limit.is_none() {
        referee.limit.positions = referee.limit.positions.min(LIMIT_BESIDE_A_BOT);
    }
    let start = match args.position {
        Some(position) => position.into(),
        None => referee.start().await?.into(),
    };
    referee.turn(&start).await?;
    drop(building);
    Session::new(referee, bot, args.second).run(start).await?;
    Ok(Status::Success)
}
