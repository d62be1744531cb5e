//! `sprague arena`.

use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use futures_util::future::try_join_all;
use sprague_base::output::{self, Inputs};
use sprague_base::printable::printable_line;
use sprague_base::terminal::progress::{count_to, spinner};
use sprague_base::terminal::style::warn;
use sprague_base::{archive, terminal};
use sprague_game::arena::{self, Entrant, Plan};
use sprague_grade::StudentPrograms;
use sprague_judge::{Judge, JudgeError, ProblemPrograms};
use sprague_problem::{Game, Source};

use super::flags::{ProblemFlags, RunFlags, new_seed};
use super::{Output, Status, game, protect_solution};

const MOST_GAMES: usize = 2_000_000;

#[derive(clap::Args)]
pub struct Args {
    /// A problem that has a game, or a rules program
    problem: PathBuf,
    /// Bots' sources, or the game's own opponents by name. One folder or archive is a class
    #[arg(value_name = "BOT", required_unless_present = "class")]
    bots: Vec<PathBuf>,
    /// Add each student's bot from this folder or archive, which is read as `grade` reads it
    #[arg(long, value_name = "PATH")]
    class: Option<PathBuf>,
    /// Start from this position, in place of the tests; may be repeated
    #[arg(long, value_name = "POSITION", value_parser = game::position, allow_hyphen_values = true)]
    from: Vec<String>,
    /// How often each pair plays each start from each side
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = clap::value_parser!(u32).range(1..))]
    rounds: u32,
    /// Draw this many moves of each game by lot, the same for every pair
    #[arg(long, value_name = "N", default_value_t = 0)]
    opening: usize,
    /// Repeats the openings, and what bots find in $SPRAGUE_SEED [default: a new one]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// Write the standings, and games to step through, in this HTML file
    #[arg(long, value_name = "FILE")]
    replays: Option<PathBuf>,
    #[command(flatten)]
    problem_flags: ProblemFlags,
    #[command(flatten)]
    run_flags: RunFlags,
    #[command(flatten)]
    output: Output,
}

pub async fn run(mut args: Args) -> Result<Status> {
    if let ([only], None) = (&args.bots[..], &args.class)
        && (only.is_dir() || archive::stem(&only.to_string_lossy()).is_some())
    {
        args.class = args.bots.pop();
    }
    let problem = game::load(&args.problem, &args.problem_flags).await?;
    sprague_base::private::hide_all(args.bots.iter().chain(&args.replays));
    if let Some(path) = &args.replays {
        let mut inputs = Inputs::with_settings();
        problem.protect(&mut inputs);
        inputs.extend(&args.class);
        args.bots
            .iter()
            .try_for_each(|bot| protect_solution(&Source::solution(bot), &mut inputs))?;
        inputs.admit(path, arena::is_page)?;
    }
    let judge = Judge::new(args.run_flags.sandboxed_context().await?, game::for_bots(problem));
    let class =
        args.class.as_ref().map(|it| StudentPrograms::read(&judge.problem, it, &judge.context));
    let class = class.transpose()?;
    for skipped in class.iter().flat_map(|class| &class.skipped) {
        warn(format!("{} does not play: {}", skipped.file, skipped.reason));
    }
    let bar = spinner("building");
    let students = class.iter().flat_map(|class| &class.programs);
    let mut entrants = try_join_all(args.bots.iter().map(|path| named(&judge, path))).await?;
    entrants.extend(try_join_all(students.map(|(name, bot)| student(&judge, name, bot))).await?);
    ensure!(entrants.len() >= 2, "a tournament needs two bots or more");
    make_names_unique(&mut entrants);
    let plan = Plan {
        starts: if args.from.is_empty() { starts(&judge).await? } else { args.from },
        rounds: args.rounds as usize,
        opening: args.opening,
        seed: args.seed.map_or_else(new_seed, Ok)?,
        keeps_replays: args.replays.is_some(),
    };
    ensure!(!plan.starts.is_empty(), "there is no test to start from: name a position with --from");
    let games = plan.games(entrants.len());
    ensure!(games <= MOST_GAMES, "these are {games} games, and the limit is {MOST_GAMES}");
    count_to(&bar, games);
    let standings = arena::run(&judge, &entrants, &plan, &|| bar.inc(1)).await?;
    bar.finish_and_clear();
    let written = args.replays.as_ref().map(|it| output::write(it, standings.html().as_bytes()));
    match args.output.json() {
        true => terminal::json(&standings)?,
        false => anstream::print!("{standings}"),
    }
    written.transpose()?;
    Ok(Status::Success)
}

/// A bot that the user named must at least be readable.
async fn named(judge: &Judge, path: &Path) -> Result<Entrant> {
    let program = match game::own_opponent(judge, path).await? {
        Some(own) => Ok(own),
        None => game::build(judge, &Source::solution(path)).await?.map_err(|error| {
            warn(format!("{} does not compile:\n{}", path.display(), error.0));
            "it does not compile".to_owned()
        }),
    };
    Ok(Entrant { name: printable_line(&path.to_string_lossy()), program })
}

async fn student(judge: &Judge, name: &str, bot: &Source) -> Result<Entrant> {
    let program = match game::build(judge, bot).await {
        Ok(built) => built.map_err(|_| "it does not compile".to_owned()),
        Err(error @ JudgeError::UnreadableSolution(_)) => Err(printable_line(&error.cause())),
        Err(error) => return Err(error.into()),
    };
    Ok(Entrant { name: printable_line(name), program })
}

/// A bot may be entered twice, to see what chance alone does.
fn make_names_unique(entrants: &mut [Entrant]) {
    let mut taken = std::collections::HashSet::new();
    for entrant in entrants {
        let name = entrant.name.clone();
        for copy in 2.. {
            if taken.insert(entrant.name.clone()) {
                break;
            }
            entrant.name = format!("{name} ({copy})");
        }
    }
}

/// The tests, but where the game has `positions`: its tests are then for a formula, and too large.
async fn starts(judge: &Judge) -> Result<Vec<String>> {
    let mut programs = ProblemPrograms::new(judge);
    let mut starts = programs.referee.game()?.positions.clone();
    if starts.is_empty() {
        for test in &judge.problem.tests {
            starts.push(Game::position_of(&programs.input(test).await?.read()?));
        }
    }
    Ok(starts)
}
