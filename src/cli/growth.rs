//! `sprague growth`.

use std::path::PathBuf;

use anyhow::{Result, anyhow};
use sprague_base::output::{self, Inputs};
use sprague_base::terminal;
use sprague_base::terminal::progress::spinner;
use sprague_base::terminal::style::warn;
use sprague_judge::Judge;
use sprague_probe::stress::read_grammar;
use sprague_probe::{growth, learn};

use super::flags::{ProblemFlags, RunFlags};
use super::target::{Target, TargetArgs};
use super::{Output, Status, protect_solution};

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    target: TargetArgs,
    /// What a legal input is: a grammar, or a file that holds one
    #[arg(long, value_name = "GRAMMAR")]
    input: Option<String>,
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
    if let Some(path) = &args.plot {
        let mut inputs = Inputs::with_settings();
        problem.protect(&mut inputs);
        protect_solution(&source, &mut inputs)?;
        inputs.extend(&args.input);
        inputs.admit(path, growth::plot::is_plot)?;
    }
    let bar = spinner("building");
    let judge = Judge::new(args.run_flags.context().await?, problem).settled().await?;
    let (grammar, is_guess) = match (&args.input, &judge.problem.grammar) {
        (Some(given), _) => (read_grammar(given, &judge.problem)?, false),
        (None, Some(own)) => ((**own).clone(), false),
        (None, None) => {
            learn::learn(&judge).await.map(|learned| (learned.grammar, learned.is_guess))?
        }
    };
    let built = judge.build(&judge.sources(&source)?).await?;
    let solution =
        built.map_err(|error| anyhow!("{} does not compile:\n{}", source.file_name(), error.0))?;
    let mut growth =
        growth::measure(&judge, &grammar, solution, &|step| bar.set_message(step)).await?;
    bar.finish_and_clear();
    if is_guess {
        growth.warnings.push(
            "the largest size is a guess from few tests: state the input with --input".into(),
        );
    }
    if let Some(path) = &args.plot {
        output::write(path, growth.svg().as_bytes())?;
    }
    if args.output.json() {
        terminal::json(&growth)?;
    } else {
        growth.warnings.iter().for_each(warn);
        anstream::print!("{growth}");
    }
    Ok(if growth.fits == Some(true) { Status::Success } else { Status::Failure })
}
