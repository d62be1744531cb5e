//! `sprague booklet`.

use std::path::{Path, PathBuf};

use anyhow::Result;
use sprague_author::booklet::Booklet;
use sprague_base::output::{self, Inputs};
use sprague_base::terminal;
use sprague_base::terminal::progress::spinner;
use sprague_base::terminal::style::warn;
use sprague_contest::{Contest, ContestProblem, ProblemSet, lookup};
use sprague_judge::Judge;

use super::flags::RunFlags;
use super::{Output, Status};

#[derive(clap::Args)]
pub struct Args {
    /// Problems, or contest files
    #[arg(required = true, value_name = "PROBLEM")]
    problems: Vec<PathBuf>,
    /// The HTML file to write
    #[arg(long, value_name = "FILE")]
    out: PathBuf,
    /// For the cover [default: the contest's name]
    #[arg(long, value_name = "TEXT")]
    title: Option<String>,
    #[command(flatten)]
    run_flags: RunFlags,
    #[command(flatten)]
    output: Output,
}

pub async fn run(args: Args) -> Result<Status> {
    let (mut title, mut listed, mut booklet) = (args.title, Vec::new(), Booklet::default());
    let mut inputs = Inputs::with_settings();
    for path in &args.problems {
        if Contest::is_at(path) {
            let set = ProblemSet::read(path)?;
            title.get_or_insert(set.name);
            booklet.warnings.extend(set.warnings);
            listed.extend(set.problems);
            inputs.extend(set.files);
        } else {
            listed.push(ContestProblem::new(
                listed.len(),
                Path::new(""),
                &lookup::expand(path).await?,
            ));
        }
    }
    let problems = listed.iter().map(ContestProblem::load).collect::<Result<Vec<_>>>()?;
    problems.iter().for_each(|problem| problem.protect(&mut inputs));
    inputs.admit(&args.out, Booklet::is_at)?;
    let (context, bar) = (args.run_flags.context().await?, spinner("setting the statements"));
    for (entry, problem) in listed.iter().zip(problems) {
        let judge = Judge::new(context.clone(), problem).settled().await?;
        booklet.add(entry.label.clone(), &judge).await?;
    }
    drop(bar);
    let out = args.out.display();
    output::write(&args.out, booklet.html(title.as_deref().unwrap_or("Problems")).as_bytes())?;
    if args.output.json() {
        terminal::json(
            &serde_json::json!({"booklet": args.out, "problems": listed.len(), "warnings": booklet.warnings}),
        )?;
    } else {
        booklet.warnings.iter().for_each(warn);
        anstream::println!("wrote {out} · {}", terminal::count(listed.len(), "problem"));
    }
    Ok(Status::Success)
}
