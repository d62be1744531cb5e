//! `sprague history`.

use std::io::{IsTerminal, Write};

use anstream::{print, println};
use anyhow::{Context, Result};
use jiff::tz::TimeZone;
use serde_json::json;

use super::{Output, Status};
use crate::base::printable::{printable_bytes, printable_line};
use crate::base::terminal;
use crate::base::terminal::style::{DIM, paint};
use crate::base::terminal::table::Table;
use crate::contest::practice::{History, SubmissionSummary, view};
use crate::contest::store::Store;

#[derive(clap::Args)]
pub struct Args {
    /// Print the source of the submission with this number
    #[arg(value_name = "NUMBER")]
    submission: Option<i64>,
    #[command(flatten)]
    output: Output,
}

pub async fn run(args: Args) -> Result<Status> {
    let History { store, .. } = History::open().await?;
    match args.submission {
        Some(id) => source(&store, id, args.output).await?,
        None => list(&store, args.output).await?,
    }
    store.close().await;
    Ok(Status::Success)
}

async fn list(store: &Store, output: Output) -> Result<()> {
    let rows = store.practice_submissions(None).await?;
    if output.json() {
        return terminal::json(
            &json!({"submissions": rows.iter().map(SubmissionSummary::of).collect::<Vec<_>>()}),
        );
    }
    if rows.is_empty() {
        println!("Nothing has been submitted. `sprague practice nim --for 30m` starts a practice.");
        return Ok(());
    }
    let header = ["#", "when", "practice", "at", "problem", "solution", "verdict", "score"];
    let mut table = Table::with_header(header).align_right([0, 7]);
    for row in &rows {
        let entry = SubmissionSummary::of(row);
        table.row([
            row.id.to_string(),
            row.time.to_zoned_datetime(TimeZone::system()).strftime("%Y-%m-%d %H:%M").to_string(),
            printable_line(&format!("{} {}", row.practice, row.practice_name)),
            entry.contest_time.clone().unwrap_or("after".into()),
            printable_line(&row.problem),
            printable_line(&row.file_name),
            view::review::verdict(&entry),
            entry.score.map(|score| score.to_string()).unwrap_or_default(),
        ]);
    }
    println!("{table}\n{}", paint(DIM, "`sprague history <number>` prints a submission's source"));
    Ok(())
}

async fn source(store: &Store, id: i64, output: Output) -> Result<()> {
    let row = (store.practice_submission(id).await?)
        .with_context(|| format!("there is no submission {id}: `sprague history` lists them"))?;
    let source = store.practice_source(id).await?;
    if output.json() {
        let source = Some(String::from_utf8_lossy(&source).into_owned());
        terminal::json(&SubmissionSummary { source, ..SubmissionSummary::of(&row) })?;
    } else if std::io::stdout().is_terminal() {
        print!("{}", printable_bytes(&source).replace("\\r\n", "\n"));
    } else {
        let mut out = std::io::stdout();
        out.write_all(&source).and_then(|()| out.flush())?;
    }
    Ok(())
}
