//! `sprague stress`.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use anstream::print;
use anyhow::{Context, Result, anyhow, bail, ensure};

use super::flags::{LimitFlags, RunFlags};
use super::{Output, Status};
use crate::author::stress::save::Place;
use crate::author::stress::view::Summary;
use crate::author::stress::{Inputs, OnProgress, Progress, Stress};
use crate::base::diagnostic::Document;
use crate::base::terminal;
use crate::base::terminal::progress::spinner;
use crate::base::terminal::style::warn;
use crate::base::units::{Size, parse_duration};
use crate::grammar::{Fault, Grammar};
use crate::judge::Judge;
use crate::judge::build::CompileError;
use crate::problem::{Problem, Protocol, Source};

#[derive(clap::Args)]
pub struct Args {
    /// A path, a name under problems/, or a bundled name
    problem: PathBuf,
    /// The source file to break
    solution: PathBuf,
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
    /// The solution's language, in place of the one that the extension tells
    #[arg(long, value_name = "ID")]
    lang: Option<String>,
    #[command(flatten)]
    limits: LimitFlags,
    #[command(flatten)]
    run_flags: RunFlags,
    #[command(flatten)]
    output: Output,
}

pub async fn run(args: Args) -> Result<Status> {
    let original = args.limits.load_for(&args.problem, &args.solution)?;
    let place = args.save.then(|| Place::of(&original)).transpose()?;
    let seed = match args.seed {
        Some(seed) => seed,
        None => u64::from(getrandom::u32().map_err(|error| anyhow!("{error}"))? % 1_000_000),
    };
    let inputs = args.inputs(&original, seed)?;
    let problem = args.problem(&original, &inputs)?;

    let bar = spinner("building");
    let judge = Judge::prepare(args.run_flags.context().await?, problem).await?;
    let source = Source { language: args.lang.clone(), ..Source::solution(&args.solution) };
    let solution = judge.build(&judge.sources(&source)?).await?;
    let mut summary = Summary::new(&original.name, &args.solution, seed);
    let solution = match solution {
        Ok(solution) => solution,
        Err(CompileError(said)) => {
            drop(bar);
            summary.does_not_compile(said);
            return args.print(&summary).map(|()| Status::Failure);
        }
    };
    // Built now, so that the search's time goes on searching.
    if let Some(reference) = &judge.problem.reference {
        judge.problem_program(reference, "reference").await?;
    }
    for (generator, _) in &inputs.generators {
        judge.problem_program(generator, "generator").await?;
    }

    let (brute, iterations) = (args.against.is_some(), args.iterations.unwrap_or(u64::MAX));
    let stress = Stress { judge, solution, inputs, brute, time: args.time, iterations };
    let shown = bar.downgrade();
    let on_progress: OnProgress = Arc::new(move |progress| {
        let Some(bar) = shown.upgrade().filter(|bar| !bar.is_hidden()) else { return };
        bar.set_message(match progress {
            Progress::Searching { tried } => format!("{tried} inputs passed · seed {seed}"),
            Progress::Shrinking { bytes } => format!("shrinking a failure: {}", Size(bytes as u64)),
        });
    });
    let outcome = Arc::new(stress).run(on_progress).await;
    drop(bar);
    let found = outcome?;
    found.warnings.iter().for_each(warn);
    let saved = place.zip(found.counterexample.as_ref());
    let saved = saved.map(|(place, found)| place.save(&original, &found.failure)).transpose();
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

    /// The problem with the reference and the grammar that the flags give it.
    fn problem(&self, original: &Problem, inputs: &Inputs) -> Result<Problem> {
        let mut problem = original.clone();
        let name = &problem.name;
        ensure!(!problem.submit_answer, "{name} takes answers, not programs: use `sprague judge`");
        if let Some(against) = &self.against {
            problem.reference = Some(Source::solution(against));
            // A sample may be too large for a brute force.
            problem.check_samples = false;
        }
        let self_checking =
            problem.interactor.as_ref().is_some_and(|one| one.protocol == Protocol::Kattis);
        ensure!(
            problem.reference.is_some() || self_checking,
            "{name} has no reference: name a solution that you trust, as in --against brute.py"
        );
        // With two grammars, inputs are drawn from the flag's and must also fit the problem's.
        if self.input.is_none() || problem.grammar.is_none() {
            problem.grammar.clone_from(&inputs.grammar);
        }
        Ok(problem)
    }

    fn inputs(&self, problem: &Problem, seed: u64) -> Result<Inputs> {
        let mut inputs = Inputs::of(problem, seed);
        if self.input.is_some() || self.generator.is_some() || self.condition.is_some() {
            inputs = Inputs { seed, grammar: inputs.grammar, ..Inputs::default() };
        }
        if self.against.is_some() {
            inputs.tests.clear();
            inputs.gentle = true;
        }
        if let Some(given) = &self.input {
            inputs.grammar = Some(Arc::new(read_grammar(given, problem)?));
        }
        if let Some(condition) = &self.condition {
            let grammar =
                inputs.grammar.as_ref().context("--where needs a grammar: add --input")?;
            let at = |fault| locate(&Document::new("--where", condition), fault);
            inputs.grammar = Some(Arc::new(grammar.narrow(condition).map_err(at)?));
        }
        inputs.generators.extend(
            self.generator.iter().map(|path| (Arc::new(Source::problem_program(path)), Vec::new())),
        );
        inputs.drawn = inputs.grammar.is_some() && self.generator.is_none();
        if !inputs.drawn && inputs.generators.is_empty() {
            bail!(
                "{} has no grammar: describe its input, as in --input 'n: int(1, 100)', or name a \
                 program that prints one, as in --generator gen.py",
                problem.name
            );
        }
        Ok(inputs)
    }
}

fn read_grammar(given: &str, problem: &Problem) -> Result<Grammar> {
    // Every grammar has a colon.
    let document = match Path::new(given) {
        path if path.is_file() || !given.contains(':') => Document::read(path)?,
        _ => Document::new("--input", given),
    };
    let grammar = Grammar::parse(&document.text).and_then(|grammar| match &problem.function {
        Some(signature) => grammar.for_function(&signature.parameter_names()),
        None => Ok(grammar),
    });
    grammar.map_err(|fault| locate(&document, fault))
}

fn locate(document: &Document, fault: Fault) -> anyhow::Error {
    document.error_at(fault.line, fault.column, fault.message).into()
}
