//! `sprague list`.

use anyhow::Result;
use serde::Serialize;
use sprague_base::printable::printable_line;
use sprague_base::terminal::style::{self, DIM, paint};
use sprague_base::terminal::table::Table;
use sprague_base::terminal::{self, first_chars};
use sprague_contest::practice::Solved;
use sprague_problem::CatalogEntry;
use sprague_problem::statement::page::Summary;

use super::flags::CatalogFlags;
use super::{Output, Status};

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    catalog: CatalogFlags,
    /// Only problems that you have not solved
    #[arg(long)]
    unsolved: bool,
    #[command(flatten)]
    output: Output,
}

#[derive(Serialize)]
struct Row {
    #[serde(flatten)]
    summary: Summary,
    /// `None` for a bundled problem.
    path: Option<String>,
    solved: bool,
}

pub async fn run(args: Args) -> Result<Status> {
    let solved = Solved::load().await.unwrap_or_else(|error| {
        style::warn(format!("what you have solved is not marked: {error:#}"));
        Solved::default()
    });
    let row = |CatalogEntry { problem, path }| Row {
        summary: Summary::of(&problem),
        path: path.map(|path| path.to_string_lossy().into_owned()),
        solved: solved.has(&problem),
    };
    let mut rows: Vec<Row> = args.catalog.load()?.entries.into_iter().map(row).collect();
    rows.retain(|row| !(args.unsolved && row.solved));
    if args.output.json() {
        terminal::json(&serde_json::json!({"problems": rows}))?;
    } else if rows.is_empty() {
        anstream::println!("no problem fits");
    } else {
        anstream::print!("{}", table(&rows));
    }
    Ok(Status::Success)
}

fn table(rows: &[Row]) -> Table {
    let widest = |text: fn(&Summary) -> &str| {
        rows.iter().map(|row| text(&row.summary).chars().count()).max()
    };
    let used = widest(|it| &it.name).unwrap_or(0) + widest(|it| &it.title).unwrap_or(0);
    let room = terminal::width().saturating_sub(used + 17).max(16);
    let mut table = Table::default().align_right([3]);
    for (at, section) in rows.chunk_by(|a, b| a.path.is_some() == b.path.is_some()).enumerate() {
        if at > 0 {
            table.row([]);
        }
        let place = if section[0].path.is_some() { "problems/" } else { "bundled" };
        table.header(["", place, "title", "level", "tags"]);
        for Row { summary, solved, .. } in section {
            let mut tags = summary.tags.clone();
            if summary.kind != "standard" && !tags.iter().any(|tag| tag == summary.kind) {
                tags.push(summary.kind.into());
            }
            table.row([
                if *solved { style::mark(true) } else { " ".into() },
                printable_line(&summary.name),
                printable_line(&summary.title),
                summary.difficulty.map(|level| level.to_string()).unwrap_or_default(),
                paint(DIM, first_chars(&printable_line(&tags.join(" ")), room)),
            ]);
        }
    }
    table
}
