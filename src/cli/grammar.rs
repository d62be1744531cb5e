//! `sprague grammar`.

use std::path::PathBuf;

use anyhow::{Result, ensure};
use serde_json::json;
use sprague_base::printable::printable;
use sprague_base::terminal;
use sprague_base::terminal::progress::spinner;
use sprague_base::terminal::style::{DIM, paint, warn};
use sprague_judge::Judge;
use sprague_probe::learn::{self, InputRange, Widened};

use super::flags::{EvidenceFlags, ProblemFlags, RunFlags};
use super::{Output, Status};

#[derive(clap::Args)]
pub struct Args {
    /// A path, a name under problems/, or a bundled name
    problem: PathBuf,
    /// Write the learned grammar into the problem's spec
    #[arg(long)]
    save: bool,
    /// Keep every pattern and range that the tests share, as `stress` does at first
    #[arg(long)]
    narrowest: bool,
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
    let (hints, bar) = (args.evidence.hints()?, spinner("learning from the tests"));
    let range = match &problem.grammar {
        Some(grammar) if hints.is_empty() => InputRange::stated(grammar.clone()),
        _ => {
            let judge = Judge::new(args.run_flags.context().await?, problem.clone());
            learn::input_range(&judge, &hints, &[]).await?
        }
    };
    drop(bar);
    range.warnings.iter().for_each(warn);
    let grammar = if args.narrowest { &range.narrowest } else { &range.likeliest };
    if let Some(spec) = spec {
        learn::save(spec, grammar)?;
        anstream::eprintln!("saved in {}", printable(&spec.to_string_lossy()));
    }
    if args.output.json() {
        let widened = |it: &Widened| json!({"id": it.id, "assumes": it.assumes});
        terminal::json(&json!({
            "problem": problem.name,
            "grammar": grammar.text(),
            "learned": range.is_learned,
            "guess": !range.size.is_known(),
            "narrowest": range.narrowest.text(),
            "assumptions": range.widenings.iter().map(widened).collect::<Vec<_>>(),
            "unmet": range.unmet,
            "grounds": {"layout": range.layout, "size": range.size, "rules": range.rules},
        }))?;
    } else {
        anstream::println!("{}", printable(grammar.text().trim_end()));
        if spec.is_none() {
            print_open_questions(&range);
        }
    }
    Ok(Status::Success)
}

/// On standard error, so that the output is a grammar.
fn print_open_questions(range: &InputRange) {
    for promise in &range.unmet {
        warn(format!("the grammar does not keep this: {promise}"));
    }
    let single: Vec<_> = range.widenings.iter().filter(|it| !it.id.contains(',')).collect();
    if let Some(width) = single.iter().map(|it| it.id.len()).max() {
        anstream::eprintln!(
            "\nA failure that needs one of these is only a lead, until you --confirm or --deny it:"
        );
        for Widened { id, assumes, .. } in single {
            anstream::eprintln!("  {id:width$}  {}", printable(assumes));
        }
    }
    if let Some(advice) = range.advice().filter(|_| !range.size.is_known()) {
        anstream::eprintln!("{}", paint(DIM, advice));
    }
}
