//! `sprague stress`.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use anstream::print;
use anyhow::{Context, Result};
use sprague_base::terminal;
use sprague_base::terminal::progress::spinner;
use sprague_base::terminal::style::{DIM, paint, warn};
use sprague_base::units::{Size, parse_duration};
use sprague_judge::build::CompileError;
use sprague_judge::{Judge, ProblemPrograms};
use sprague_probe::save::{NewTest, Place};
use sprague_probe::stress::view::Summary;
use sprague_probe::stress::{OnProgress, Overrides, Progress, Stress};

use super::flags::{ProblemFlags, RunFlags, new_seed};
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
    /// Take inputs from this program, which gets a seed as its argument
    #[arg(long, value_name = "FILE")]
    generator: Option<PathBuf>,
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
    problem_flags: ProblemFlags,
    #[command(flatten)]
    run_flags: RunFlags,
    #[command(flatten)]
    output: Output,
}

pub async fn run(args: Args) -> Result<Status> {
    let seed = args.seed.map_or_else(new_seed, Ok)?;
    let overrides = Overrides {
        against: args.against.clone(),
        generator: args.generator.clone(),
        input: args.input.clone(),
        condition: args.condition.clone(),
    };
    let is_complete = args.against.is_some() && (args.input.is_some() || args.generator.is_some());
    let stand_in = |path: &Path| overrides.no_problem(path);
    let (original, source) =
        args.target.find_or(&args.problem_flags, is_complete, stand_in).await?;
    let place = args.save.then(|| Place::of(&original)).transpose()?;
    let (problem, context) = (overrides.problem(&original)?, args.run_flags.context().await?);
    let mut summary = Summary::new(&original.name, &source.path, seed);
    let bar = spinner("learning the input's grammar");
    let learned = overrides.learn(&context, &original).await?;
    if let Some(learned) = &learned {
        bar.suspend(|| {
            anstream::eprintln!("{}", paint(DIM, learned.grammar.text()));
            learned.warnings.iter().for_each(warn);
        });
        summary.learned_grammar = Some(learned.grammar.text().into());
    }
    let inputs = overrides.inputs(&original, learned.map(|learned| learned.grammar), seed)?;
    bar.set_message("building");
    let judge = Judge::prepare(context, problem).await?;
    let solution = judge.build(&judge.sources(&source)?).await?;

    let solution = match solution {
        Ok(solution) => solution,
        Err(CompileError(said)) => {
            drop(bar);
            summary.does_not_compile(said);
            return args.print(&summary).map(|()| Status::Failure);
        }
    };
    let (brute, iterations) = (args.against.is_some(), args.iterations.unwrap_or(u64::MAX));
    let stress = Stress { judge, solution, inputs, brute, time: args.time, iterations };
    stress.build_programs().await?;
    let shown = bar.downgrade();
    let on_progress: OnProgress = Arc::new(move |progress| {
        let Some(bar) = shown.upgrade().filter(|bar| !bar.is_hidden()) else { return };
        bar.set_message(match progress {
            Progress::Searching { tried } => format!("{tried} inputs passed · seed {seed}"),
            Progress::Shrinking { bytes } => format!("shrinking a failure: {}", Size(bytes as u64)),
        });
    });
    let stress = Arc::new(stress);
    let outcome = stress.clone().run(on_progress).await;
    drop(bar);
    let found = outcome?;
    found.warnings.iter().for_each(warn);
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
    summary.searched(&found, saved.as_ref().ok().and_then(Option::as_ref));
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
