//! `sprague grammar`.

use std::path::PathBuf;

use anyhow::{Result, ensure};
use serde_json::json;
use sprague_base::printable::printable;
use sprague_base::terminal;
use sprague_base::terminal::progress::spinner;
use sprague_base::terminal::style::warn;
use sprague_judge::Judge;
use sprague_probe::learn;

use super::flags::{EvidenceFlags, ProblemFlags, RunFlags};
use super::{Output, Status};

#[derive(clap::Args)]
pub struct Args {
    /// A path, a name under problems/, or a bundled name
    problem: PathBuf,
    /// Write the learned grammar into the problem's spec
    #[arg(long)]
    save: bool,
    #[command(flatten)]
    evidence: EvidenceFlags,
    #[command(flatten)]
    run_flags: RunFlags,
    #[command(flatten)]
    output: Output,
}

pub async fn run(args: Args) -> Result<Status> {
    let problem = ProblemFlags::default().load(&args.problem).await?;
    ensure!(
        !args.save || problem.grammar.is_none(),
        "{} has a grammar: remove its `input` to learn another",
        problem.name
    );
    let spec = args.save.then(|| learn::spec_of(&problem)).transpose()?;
    let (text, is_guess) = match &problem.grammar {
        Some(grammar) => (grammar.text().to_owned(), false),
        None => {
            let bar = spinner("learning from the tests");
            let judge = Judge::new(args.run_flags.context().await?, problem.clone());
            let learned = learn::input_range(&judge, &args.evidence.hints()?, &[]).await?;
            drop(bar);
            learned.warnings.iter().for_each(warn);
            if let Some(spec) = spec {
                learn::save(spec, &learned.likeliest)?;
                anstream::eprintln!("saved in {}", printable(&spec.to_string_lossy()));
            }
            (learned.likeliest.text().to_owned(), !learned.size.is_known())
        }
    };
    if args.output.json() {
        terminal::json(
            &json!({"problem": problem.name, "grammar": text, "learned": problem.grammar.is_none(), "guess": is_guess}),
        )?;
    } else {
        anstream::println!("{}", printable(text.trim_end()));
    }
    Ok(Status::Success)
}
