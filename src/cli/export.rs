//! `sprague export`.

use std::path::PathBuf;

use anyhow::Result;
use sprague_author::export;
use sprague_base::terminal;
use sprague_base::terminal::count;
use sprague_base::terminal::progress::spinner;
use sprague_base::terminal::style::warn;
use sprague_judge::Judge;
use sprague_problem::statement;

use super::flags::{ProblemFlags, RunFlags};
use super::{Output, Status};

#[derive(clap::Args)]
pub struct Args {
    /// A native spec: a path, a name under problems/, or a bundled name
    problem: PathBuf,
    /// The package's folder, which must be new or empty
    dir: PathBuf,
    /// The version of the package format
    #[arg(long, value_enum, default_value = "legacy")]
    form: export::Form,
    #[command(flatten)]
    run_flags: RunFlags,
    #[command(flatten)]
    output: Output,
}

pub async fn run(args: Args) -> Result<Status> {
    let problem = ProblemFlags::default().load(&args.problem).await?;
    export::check(&problem, &args.dir, args.form)?;
    let writing = spinner("making the tests");
    let mut judge = Judge::prepare(args.run_flags.context().await?, problem).await?;
    export::name_checker(&mut judge);
    let statement = statement::with_derived_sections(&judge.problem);
    let exported = export::write(&judge, &statement, &args.dir, args.form).await?;
    drop(writing);
    if args.output.json() {
        terminal::json(&exported)?;
    } else {
        exported.warnings.iter().for_each(warn);
        anstream::println!(
            "wrote {} · {} · {}",
            args.dir.display(),
            count(exported.tests, "test"),
            count(exported.solutions, "solution")
        );
    }
    Ok(Status::Success)
}
