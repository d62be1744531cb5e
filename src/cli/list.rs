//! `sprague list`.

use std::path::{Path, PathBuf};

use anyhow::Result;
use serde::Serialize;

use super::{Output, Status};
use crate::base::printable::printable_line;
use crate::base::terminal;
use crate::base::terminal::style;
use crate::base::terminal::table::Table;
use crate::problem::format::{self, bundled};
use crate::problem::statement::page::Summary;

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    output: Output,
}

#[derive(Serialize)]
struct Listed {
    #[serde(flatten)]
    summary: Summary,
    /// `None` for a bundled problem.
    path: Option<String>,
}

pub fn run(args: Args) -> Result<Status> {
    let mut problems = Vec::new();
    for path in format::local(Path::new("")) {
        // One broken problem should not hide the rest.
        match format::load(&path) {
            Ok(problem) => problems.push(listed(&problem, Some(path))),
            Err(error) => style::warn(format!("{} is left out: {error:#}", path.display())),
        }
    }
    for name in bundled::names() {
        if !problems.iter().any(|own: &Listed| own.summary.name == name) {
            problems.extend(bundled::load(name)?.map(|problem| listed(&problem, None)));
        }
    }
    if args.output.json() {
        terminal::json(&serde_json::json!({"problems": problems}))?;
        return Ok(Status::Success);
    }
    let mut table = Table::default().align_right(3..6);
    let (own, bundled): (Vec<_>, Vec<_>) = problems.into_iter().partition(|it| it.path.is_some());
    if !own.is_empty() {
        add_section(&mut table, "problems/", own);
        table.row([]);
    }
    if !bundled.is_empty() {
        add_section(&mut table, "bundled", bundled);
    }
    anstream::print!("{table}");
    Ok(Status::Success)
}

fn add_section(table: &mut Table, place: &str, problems: Vec<Listed>) {
    table.header([place, "title", "kind", "time", "memory", "tests"]);
    for Listed { summary, .. } in problems {
        let Summary { name, title, kind, tests, limits: [time, memory], .. } = summary;
        let time = if time.contains("inferred") { "inferred".to_owned() } else { time };
        let cells = [name, title, kind.to_owned(), time, memory, tests.to_string()];
        table.row(cells.map(|cell| printable_line(&cell)));
    }
}

fn listed(problem: &crate::problem::Problem, path: Option<PathBuf>) -> Listed {
    Listed {
        summary: Summary::of(problem),
        path: path.map(|path| path.to_string_lossy().into_owned()),
    }
}
