//! `sprague bundle`.

use std::io::IsTerminal;
use std::path::PathBuf;

use anyhow::{Context, Result};
use serde_json::json;
use sprague_author::bundle::{Bundle, Proof};
use sprague_base::printable::{printable, printable_bytes};
use sprague_base::terminal::progress::spinner;
use sprague_base::terminal::style::{DIM, paint, warn};
use sprague_base::terminal::{self, count};
use sprague_base::units::Size;
use sprague_contest::lookup;
use sprague_problem::Source;

use super::flags::{ProblemFlags, RunFlags};
use super::{Output, Status};

#[derive(clap::Args)]
pub struct Args {
    /// A C, C++, Rust or Python file [default: the newest one here whose name tells a problem]
    solution: Option<PathBuf>,
    /// Judge the bundle on this problem's samples [default: the one that the solution's name tells]
    #[arg(long, value_name = "PROBLEM")]
    problem: Option<PathBuf>,
    /// The solution's language, in place of the one that the extension tells
    #[arg(long, value_name = "ID")]
    lang: Option<String>,
    #[command(flatten)]
    problem_flags: ProblemFlags,
    #[command(flatten)]
    run_flags: RunFlags,
    #[command(flatten)]
    output: Output,
}

pub async fn run(args: Args) -> Result<Status> {
    let named = match &args.problem {
        Some(name) => Some(args.problem_flags.load(name).await?),
        None => None,
    };
    let path = match &args.solution {
        Some(path) => path.clone(),
        None => {
            let newest = lookup::newest_solution(named.as_ref()).await?;
            newest.context("name a solution: no file here is named for a problem")?.0
        }
    };
    let problem = match named {
        Some(problem) => Some(problem),
        None => {
            let told = lookup::problem_for(&path).await;
            let told = told.inspect_err(|error| warn(format!("no samples are used, as {error:#}")));
            told.ok().flatten().map(|it| args.problem_flags.adjust(it.problem)).transpose()?
        }
    };
    let context = args.run_flags.context().await?;
    let source = Source { language: args.lang.clone(), ..Source::solution(&path) };
    let bundle = Bundle::of(&source, context.languages())?;
    let bar = spinner("judging the bundle");
    let proof = bundle.prove(context, problem).await?;
    drop(bar);
    let compiles = !matches!(proof, Proof::DoesNotCompile { .. });
    if args.output.json() {
        let mut document = json!(proof);
        document["solution"] = path.to_string_lossy().into();
        document["files"] = bundle.files.iter().map(|it| it.to_string_lossy()).collect();
        document["source"] = compiles.then(|| String::from_utf8_lossy(&bundle.text)).into();
        terminal::json(&document)?;
    } else if !compiles {
        anstream::eprintln!("{}", printable(&proof.to_string()));
    } else {
        match std::io::stdout().is_terminal() {
            true => anstream::print!("{}", printable_bytes(&bundle.text).replace("\\r\n", "\n")),
            false => terminal::write(&bundle.text)?,
        }
        let (files, size) = (count(bundle.files.len(), "file"), Size(bundle.text.len() as u64));
        let summary =
            printable(&format!("{} with {files} inside, {size}: {proof}", path.display()));
        match proof {
            Proof::Judged { failed: None, .. } | Proof::Built => {
                anstream::eprintln!("{}", paint(DIM, summary));
            }
            _ => warn(summary),
        }
    }
    Ok(if compiles { Status::Success } else { Status::Failure })
}
