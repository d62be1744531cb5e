//! `sprague growth`.

use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Context, Result, anyhow, ensure};
use sprague_base::output::{self, Inputs};
use sprague_base::terminal;
use sprague_base::terminal::progress::spinner;
use sprague_base::terminal::style::warn;
use sprague_base::units::parse_duration;
use sprague_contest::lookup::own_tests;
use sprague_judge::{Judge, ProblemPrograms};
use sprague_probe::learn::InputRange;
use sprague_probe::save::{NewTest, Place};
use sprague_probe::stress::read_grammar;
use sprague_probe::{growth, learn};
use sprague_problem::Data;

use super::flags::{EvidenceFlags, ProblemFlags, RunFlags};
use super::target::{Target, TargetArgs};
use super::{Output, Status, protect_solution};

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    target: TargetArgs,
    /// What a legal input is: a grammar, or a file that holds one
    #[arg(long, value_name = "GRAMMAR")]
    input: Option<String>,
    #[command(flatten)]
    evidence: EvidenceFlags,
    /// How much CPU time to spend on searching for the slowest input
    #[arg(long = "for", value_name = "TIME", default_value = "3s", value_parser = parse_duration)]
    time: Duration,
    /// Add the slowest input to the problem's tests
    #[arg(long)]
    save: bool,
    /// Also draw the curve in this SVG file
    #[arg(long, value_name = "FILE")]
    plot: Option<PathBuf>,
    #[command(flatten)]
    problem_flags: ProblemFlags,
    #[command(flatten)]
    run_flags: RunFlags,
    #[command(flatten)]
    output: Output,
}

pub async fn run(args: Args) -> Result<Status> {
    let Target { problem, source, .. } = args.target.find(&args.problem_flags).await?;
    let hints = args.evidence.hints()?;
    ensure!(
        args.input.is_none() || hints.is_empty(),
        "--input states the whole grammar: leave out --constraints, --confirm and --deny"
    );
    if let Some(path) = &args.plot {
        let mut inputs = Inputs::with_settings();
        problem.protect(&mut inputs);
        protect_solution(&source, &mut inputs)?;
        inputs.extend(&args.input);
        inputs.admit(path, growth::plot::is_plot)?;
    }
    let bar = spinner("building");
    let judge = Judge::new(args.run_flags.context().await?, problem).settled().await?;
    let built = judge.build(&judge.sources(&source)?).await?;
    let solution =
        built.map_err(|error| anyhow!("{} does not compile:\n{}", source.file_name(), error.0))?;
    let range = match &args.input {
        Some(given) => InputRange::stated(read_grammar(given, &judge.problem)?.into()),
        None => learn::input_range(&judge, &hints, std::slice::from_ref(&solution)).await?,
    };
    let progress = |step| bar.set_message(step);
    let mut growth = growth::measure(&judge, &range, solution, args.time, &progress).await?;
    bar.finish_and_clear();
    let saved = match growth.slowest.as_ref().filter(|_| args.save) {
        Some(slowest) => Some(save(&judge, &slowest.input).await),
        None => None,
    };
    growth.saved = saved.as_ref().and_then(|saved| saved.as_ref().ok().cloned());
    if let Some(path) = &args.plot {
        output::write(path, growth.svg().as_bytes())?;
    }
    if args.output.json() {
        terminal::json(&growth)?;
    } else {
        growth.warnings.iter().for_each(warn);
        anstream::print!("{growth}");
    }
    saved.transpose()?;
    Ok(if growth.fits == Some(true) { Status::Success } else { Status::Failure })
}

/// Gives the new test's name. With no reference to answer it, it is one of the contestant's own.
async fn save(judge: &Judge, input: &[u8]) -> Result<String> {
    let (problem, mut programs) = (&judge.problem, ProblemPrograms::new(judge));
    if !problem.can_answer() && !problem.mode.is_interactive() {
        return Ok(own_tests::save(problem, input, None)?.name);
    }
    let data = Data::inline(input);
    let answer = programs.answer(&problem.like_last_test(data.clone(), None), &data).await;
    let answer = &answer.context("the input is not saved, as it has no answer")?.read()?;
    let Ok(place) = Place::of(problem) else {
        return Ok(own_tests::save(problem, input, Some(answer))?.name);
    };
    let group = place.group_for(&mut programs, input).await?;
    // A spec's test needs no group.
    let group = group.or(matches!(place, Place::Spec(_)).then(Default::default));
    let group = group.context("the input is not saved, as it fits no group of tests")?;
    Ok(place.save(problem, "growth", &[NewTest { input, answer, group }])?.remove(0).test)
}
