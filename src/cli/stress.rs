//! `sprague stress`.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use anstream::print;
use anyhow::{Context, Result};
use sprague_base::printable::printable;
use sprague_base::terminal;
use sprague_base::terminal::progress::spinner;
use sprague_base::terminal::style::{DIM, paint, warn};
use sprague_base::units::{Size, parse_duration};
use sprague_judge::build::CompileError;
use sprague_judge::{Judge, ProblemPrograms};
use sprague_probe::save::{NewTest, Place};
use sprague_probe::stress::view::Summary;
use sprague_probe::stress::{OnProgress, Overrides, Progress, Stress};

use super::flags::{EvidenceFlags, ProblemFlags, RunFlags, new_seed};
use super::target::TargetArgs;
use super::{Output, Status};

const USAGE: &str = "sprague stress [OPTIONS] [PROBLEM] [SOLUTION]
       sprague stress [OPTIONS] <SOLUTION> --against <FILE> --input <GRAMMAR>";

#[derive(clap::Args)]
#[command(override_usage = USAGE)]
pub struct Args {
    #[command(flatten)]
    target: TargetArgs,
    /// The same seed finds the same input [default: a new one]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// How long to search
    #[arg(long = "for", value_name = "TIME", value_parser = parse_duration, default_value = "10s")]
    time: Duration,
    /// Stop after this many inputs, if that comes sooner
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..))]
    iterations: Option<u64>,
    /// Take answers from this solution, which may be slow, and not from the reference
    #[arg(long, value_name = "FILE")]
    against: Option<PathBuf>,
    /// Take inputs from this program, as in "gen.py 10 5". A seed is its last argument, or replaces {seed}
    #[arg(long, value_name = "FILE [ARGS]", value_parser = generator)]
    generator: Option<(PathBuf, Vec<String>)>,
    /// What a legal input is: a grammar, or a file that holds one
    #[arg(long, value_name = "GRAMMAR")]
    input: Option<String>,
    /// Try only inputs that meet this condition, as in "n <= 10"
    #[arg(long = "where", value_name = "CONDITION")]
    condition: Option<String>,
    /// Add the input that is found to the problem's tests
    #[arg(long)]
    save: bool,
    #[command(flatten)]
    evidence: EvidenceFlags,
    #[command(flatten)]
    problem_flags: ProblemFlags,
    #[command(flatten)]
    run_flags: RunFlags,
    #[command(flatten)]
    output: Output,
}

/// A file's own name may have spaces.
fn generator(given: &str) -> Result<(PathBuf, Vec<String>)> {
    if Path::new(given).exists() {
        return Ok((given.into(), Vec::new()));
    }
    let mut words = shlex::split(given).context("a quotation mark is not closed")?.into_iter();
    Ok((words.next().context("name a program")?.into(), words.collect()))
}

pub async fn run(args: Args) -> Result<Status> {
    let seed = args.seed.map_or_else(new_seed, Ok)?;
    let overrides = Overrides {
        against: args.against.clone(),
        generator: args.generator.clone(),
        input: args.input.clone(),
        condition: args.condition.clone(),
        hints: args.evidence.hints()?,
        names_checker: args.problem_flags.names_checker(),
    };
    let is_complete = args.against.is_some() && (args.input.is_some() || args.generator.is_some());
    let stand_in = |path: &Path| overrides.no_problem(path);
    let (original, source) =
        args.target.find_or(&args.problem_flags, is_complete, stand_in).await?;
    let place = args.save.then(|| Place::of(&original)).transpose()?;
    let (problem, context) = (overrides.problem(&original)?, args.run_flags.context().await?);
    let mut summary = Summary::new(&original.name, &source.path, seed);
    let bar = spinner("building");
    let judge = Arc::new(Judge::prepare(context, problem).await?);
    let solution = judge.build(&judge.sources(&source)?).await?;
    let solution = match solution {
        Ok(solution) => solution,
        Err(CompileError(said)) => {
            drop(bar);
            summary.does_not_compile(said);
            return args.print(&summary).map(|()| Status::Failure);
        }
    };
    bar.set_message("learning the input's grammar");
    let inputs = overrides.inputs(&judge, std::slice::from_ref(&solution), seed).await?;
    bar.suspend(|| {
        if let Some(range) = &inputs.range {
            if range.is_learned {
                anstream::eprintln!("{}", paint(DIM, printable(range.narrowest.text())));
            }
            range.warnings.iter().for_each(warn);
        }
    });
    bar.set_message("building");
    let stress = Stress {
        brute: args.against.is_some() || judge.problem.needs_solver(),
        time: args.time,
        iterations: args.iterations.unwrap_or(u64::MAX),
        ..Stress::new(judge, solution, inputs)
    };
    let shown = bar.downgrade();
    let on_progress: OnProgress = Arc::new(move |progress| {
        let Some(bar) = shown.upgrade().filter(|bar| !bar.is_hidden()) else { return };
        bar.set_message(match progress {
            Progress::Searching { tried } => format!("{tried} inputs passed · seed {seed}"),
            Progress::Widening { tried } => {
                format!("{tried} inputs passed · trying wider ones · seed {seed}")
            }
            Progress::Shrinking { bytes } => format!("shrinking a failure: {}", Size(bytes as u64)),
        });
    });
    let stress = Arc::new(stress);
    let outcome = stress.clone().run(on_progress).await;
    drop(bar);
    let found = outcome?;
    found.warnings.iter().for_each(warn);
    if args.save && (found.lead.is_some() || found.undecided.is_some()) {
        warn("nothing is saved: --save keeps only a counterexample");
    }
    let saved = async {
        let Some((place, found)) = place.zip(found.counterexample.as_ref()) else {
            return Ok(None);
        };
        let (input, answer) = (&found.failure.input, &found.failure.answer);
        let group = place.group_for(&mut ProblemPrograms::new(&stress.judge), input).await?;
        // A spec's test needs no group.
        let group = group.or(matches!(place, Place::Spec(_)).then(Default::default));
        let group = group.context("the input is not saved, as it fits no group of tests")?;
        anyhow::Ok(place.save(&original, "stress", &[NewTest { input, answer, group }])?.pop())
    }
    .await;
    summary.searched(&stress.inputs, &found, saved.as_ref().ok().and_then(Option::as_ref));
    args.print(&summary)?;
    saved?;
    Ok(if found.counterexample.is_some() { Status::Failure } else { Status::Success })
}

impl Args {
    fn print(&self, summary: &Summary) -> Result<()> {
        if self.output.json() {
            return terminal::json(summary);
        }
        print!("{summary}");
        Ok(())
    }
}
