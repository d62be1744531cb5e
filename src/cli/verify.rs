//! `sprague verify`.

use std::path::PathBuf;

use anyhow::Result;
use sprague_author::verify::{Settings, verify, view};
use sprague_base::printable::printable_line;
use sprague_base::terminal;
use sprague_base::terminal::progress::spinner;

use super::flags::{ProblemFlags, RunFlags};
use super::{Output, Status};

#[derive(clap::Args)]
pub struct Args {
    /// Paths, names under problems/, or bundled names
    #[arg(required = true, value_name = "PROBLEM")]
    problems: Vec<PathBuf>,
    /// Run every solution on every test, even after it has timed out
    #[arg(long)]
    all_tests: bool,
    /// Judge only the solutions whose names hold this; may be repeated
    #[arg(long, value_name = "TEXT")]
    solution: Vec<String>,
    /// Check a package again in full, even what passed before and has not changed
    #[arg(long)]
    fresh: bool,
    #[command(flatten)]
    problem_flags: ProblemFlags,
    #[command(flatten)]
    run_flags: RunFlags,
    #[command(flatten)]
    output: Output,
}

pub async fn run(args: Args) -> Result<Status> {
    // `verify problems/*` also names the schema that `new` leaves there.
    let named = args.problems.iter().filter(|path| !path.ends_with("spec.schema.json"));
    let mut problems = Vec::new();
    for name in named {
        problems.push(args.problem_flags.load(name).await?);
    }
    let context = args.run_flags.context().await?;
    let settings =
        Settings { all_tests: args.all_tests, solutions: args.solution, fresh: args.fresh };
    let mut all = Vec::new();
    for problem in problems {
        let bar = spinner("");
        let name = problem.name.clone();
        let progress = |step| bar.set_message(printable_line(&format!("{name}: {step}")));
        let found = verify(context.clone(), problem, &settings, &progress).await?;
        drop(bar);
        if !args.output.json() {
            anstream::print!("{}{}", if all.is_empty() { "" } else { "\n" }, view::render(&found));
        }
        all.push(found);
    }
    let sound = all.iter().all(|found| found.sound);
    if args.output.json() {
        terminal::json(&serde_json::json!({"sound": sound, "problems": all}))?;
    }
    Ok(if sound { Status::Success } else { Status::Failure })
}
