//! `sprague history`.

use std::io::{IsTerminal, Write};

use anstream::{print, println};
use anyhow::Result;
use serde_json::json;
use sprague_base::printable::printable_bytes;
use sprague_base::terminal;
use sprague_contest::practice::{PracticeHistory, SubmissionSummary, view};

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
    if output.json() {
        let summaries: Vec<_> =
            submissions.iter().map(|(_, it)| SubmissionSummary::of(it)).collect();
        return terminal::json(&json!({"submissions": summaries}));
    }
    println!("{}", view::history::render(&submissions));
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
