//! `sprague history`.

use std::io::{IsTerminal, Write};

use anstream::{print, println};
use anyhow::Result;
use serde_json::json;
use sprague_base::printable::printable_bytes;
use sprague_base::terminal;
use sprague_base::terminal::style::warn;
use sprague_contest::lookup;
use sprague_contest::practice::{PracticeHistory, Progress, Solved, SubmissionSummary, view};
use sprague_problem::Catalog;

use super::{Output, Status};

#[derive(clap::Args)]
pub struct Args {
    /// Print the source of the submission with this number
    #[arg(value_name = "NUMBER")]
    submission: Option<i64>,
    #[command(flatten)]
    output: Output,
}

pub async fn run(args: Args) -> Result<Status> {
    let history = PracticeHistory::open().await?;
    match args.submission {
        Some(id) => source(&history, id, args.output).await?,
        None => list(&history, args.output).await?,
    }
    history.close().await;
    Ok(Status::Success)
}

async fn list(history: &PracticeHistory, output: Output) -> Result<()> {
    let submissions = history.submissions().await?;
    let attempted: Vec<&str> = submissions.iter().map(|(_, it)| &*it.row.problem).collect();
    let (solved, running) = (Solved::load().await?, lookup::running_practice().await);
    let catalog = Catalog::load();
    catalog.warnings.iter().for_each(warn);
    let progress = Progress::of(&catalog, &solved, &attempted, running.as_ref());
    if output.json() {
        let summaries: Vec<_> =
            submissions.iter().map(|(_, it)| SubmissionSummary::of(it)).collect();
        return terminal::json(&json!({"submissions": summaries, "progress": progress}));
    }
    println!("{}\n", view::history::render(&submissions));
    print!("{}", view::progress::render(&progress));
    Ok(())
}

async fn source(history: &PracticeHistory, id: i64, output: Output) -> Result<()> {
    let (submission, source) = history.submission(id).await?;
    if output.json() {
        let source = Some(String::from_utf8_lossy(&source).into_owned());
        terminal::json(&SubmissionSummary { source, ..SubmissionSummary::of(&submission) })?;
    } else if std::io::stdout().is_terminal() {
        print!("{}", printable_bytes(&source).replace("\\r\n", "\n"));
    } else {
        let mut out = std::io::stdout();
        out.write_all(&source).and_then(|()| out.flush())?;
    }
    Ok(())
}
