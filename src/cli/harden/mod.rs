//! `sprague harden`.

mod class;

use std::path::PathBuf;
use std::time::Duration;

use anyhow::Result;
use sprague_base::terminal;
use sprague_base::terminal::progress::{count_to, spinner};
use sprague_base::terminal::style::warn;
use sprague_base::units::parse_duration;
use sprague_judge::Judge;
use sprague_probe::harden::{Hardening, Progress};
use sprague_probe::save::Place;
use sprague_problem::{Limits, Problem};

use super::flags::{EvidenceFlags, ProblemFlags, RunFlags, new_seed};
use super::{Output, Status};

#[derive(clap::Args)]
pub struct Args {
    /// A path, a name under problems/, or a bundled name
    problem: PathBuf,
    /// How long to search
    #[arg(long = "for", value_name = "TIME", value_parser = parse_duration, default_value = "1m")]
    time: Duration,
    /// The same seed tries the same mutants and inputs [default: a new one, or 1 with --class]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// Add tests that reject every exposed mutant, and the edge cases that the tests lack
    #[arg(long)]
    save: bool,
    /// In place of mutants, use the programs in a class's download, as `grade --stress` does
    #[arg(long, value_name = "PATH", conflicts_with = "time")]
    class: Option<PathBuf>,
    #[command(flatten)]
    evidence: EvidenceFlags,
    #[command(flatten)]
    problem_flags: ProblemFlags,
    #[command(flatten)]
    run_flags: RunFlags,
    #[command(flatten)]
    output: Output,
}

pub async fn run(args: Args) -> Result<Status> {
    let problem = args.problem_flags.load(&args.problem).await?;
    let place = args.save.then(|| Place::of(&problem)).transpose()?;
    if let Some(path) = &args.class {
        return Box::pin(class::run(&args, problem, path, place)).await;
    }
    let hints = args.evidence.hints()?;
    let bar = spinner("building");
    // Mutants are in the languages of the authors' own solutions, and call what those do.
    let limits = Limits { code: None, ..problem.limits };
    let problem = Problem { languages: Vec::new(), forbidden: Vec::new(), limits, ..problem };
    let judge = Judge::prepare(args.run_flags.context().await?, problem).await?;
    let on_progress = |progress| match progress {
        Progress::Drawing { inputs } => bar.set_message(format!("drawing inputs: {inputs}")),
        Progress::Trying { done, total, exposed } => {
            if bar.length() != Some(total as u64) {
                count_to(&bar, total);
            }
            bar.set_position(done as u64);
            bar.set_message(format!("mutants · {exposed} exposed"));
        }
        Progress::Selecting => bar.set_message("choosing tests"),
    };
    let hardening = Hardening {
        judge: &judge,
        hints: &hints,
        seed: args.seed.map_or_else(new_seed, Ok)?,
        time: args.time,
        on_progress: &on_progress,
    };
    let mut report = hardening.run().await?;
    let saved = match &place {
        Some(place) => hardening.save(place, &mut report).await,
        None => Ok(()),
    };
    bar.finish_and_clear();
    if args.output.json() {
        terminal::json(&report)?;
    } else {
        report.warnings.iter().for_each(warn);
        anstream::print!("{report}");
    }
    saved.map(|()| if report.exposed > 0 { Status::Failure } else { Status::Success })
}
