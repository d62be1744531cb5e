//! `sprague solve`.

use std::path::PathBuf;

use anyhow::{Result, anyhow, ensure};
use sprague_base::output::{self, Inputs};
use sprague_base::terminal;
use sprague_game::search_bar;
use sprague_game::survey::{Survey, plot};
use sprague_judge::Judge;
use sprague_judge::game::Detail;
use sprague_problem::game::Grid;

use super::flags::{ProblemFlags, RunFlags};
use super::game::{self, SearchFlags};
use super::{Output, Status};

#[derive(clap::Args)]
pub struct Args {
    /// A problem that has a game, or a rules program
    problem: PathBuf,
    /// Each as the rules read it [default: where the problem starts]
    #[arg(value_name = "POSITION", value_parser = game::position, allow_negative_numbers = true)]
    positions: Vec<String>,
    /// A position with ranges in place of numbers, as in 0..200, "0..30 0..30" or "1..7 signed"
    #[arg(long, value_name = "RANGES", conflicts_with = "positions", allow_hyphen_values = true)]
    range: Vec<String>,
    /// Also draw the range or the grid in this SVG file
    #[arg(long, value_name = "FILE", requires = "range")]
    plot: Option<PathBuf>,
    /// Find only who wins, which stops at the first winning move
    #[arg(long)]
    outcome: bool,
    #[command(flatten)]
    search_flags: SearchFlags,
    #[command(flatten)]
    run_flags: RunFlags,
    #[command(flatten)]
    output: Output,
}

pub async fn run(args: Args) -> Result<Status> {
    let problem = game::load(&args.problem, &ProblemFlags::default()).await?;
    if let Some(path) = &args.plot {
        let mut inputs = Inputs::with_settings();
        problem.protect(&mut inputs);
        inputs.admit(path, plot::is_plot)?;
    }
    let judge = Judge::new(args.run_flags.context().await?, problem);
    let mut referee = args.search_flags.referee(&judge);
    let grid = args.grid(referee.limit.positions)?;
    let positions = match &grid {
        Some(grid) => grid.positions(),
        None if args.positions.is_empty() => {
            ensure!(!judge.problem.tests.is_empty(), "name a position, or give --range");
            vec![referee.start().await?]
        }
        None => args.positions,
    };
    let bar = search_bar(&mut referee, "solving");
    let detail = if args.outcome { Detail::Outcome } else { Detail::All };
    let survey = Survey::new(&judge.problem.name, referee.analyse(positions, detail).await?, grid);
    bar.finish_and_clear();
    if let Some(path) = &args.plot {
        output::write(path, survey.svg().as_bytes())?;
    }
    match args.output.json() {
        true => terminal::json(&survey)?,
        false => anstream::print!("{survey}"),
    }
    Ok(if survey.has_every_outcome() { Status::Success } else { Status::Failure })
}

impl Args {
    /// Several `--range` are one position, with spaces between them.
    fn grid(&self, limit: usize) -> Result<Option<Grid>> {
        if self.range.is_empty() {
            return Ok(None);
        }
        let grid = Grid::parse(&self.range.join(" "), limit)
            .map_err(|fault| anyhow!("--range: {fault}"))?;
        ensure!(!grid.ranges.is_empty(), "--range has no range: write one as in 0..200");
        ensure!(self.plot.is_none() || grid.ranges.len() <= 2, "--plot draws one range or two");
        Ok(Some(grid))
    }
}
