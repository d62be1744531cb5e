//! `sprague import`.

use std::path::PathBuf;

use anstream::{eprintln, println};
use anyhow::Result;
use serde_json::json;
use sprague_author::import::{self, Imported, Starter};
use sprague_base::terminal;
use sprague_base::terminal::count;
use sprague_base::terminal::style::{DIM, paint, warn};
use sprague_contest::lookup::started;
use tokio::sync::mpsc;

use super::flags::CheckerFlags;
use super::{Output, Status, command_line};

#[derive(clap::Args)]
pub struct Args {
    /// The folder that gets a folder for each problem
    #[arg(long, value_name = "DIR", default_value = "problems")]
    into: PathBuf,
    /// Start a solution file for each problem, from your template in this language
    #[arg(long, value_name = "ID", visible_alias = "template")]
    lang: Option<String>,
    /// The port to listen on [default: the first free one of the extension's, from 10043]
    #[arg(long, value_name = "N")]
    port: Option<u16>,
    /// Stop after one problem, or one contest's problems; --format json always does
    #[arg(long)]
    once: bool,
    #[command(flatten)]
    checker: CheckerFlags,
    #[command(flatten)]
    output: Output,
}

pub async fn run(args: Args) -> Result<Status> {
    let starter = args.lang.as_deref().map(Starter::new).transpose()?;
    let listener = import::listen(args.port).await?;
    eprintln!(
        "listening on {}: click Competitive Companion's button on a problem or a contest",
        listener.local_addr()?
    );
    let (sender, mut arrivals) = mpsc::unbounded_channel();
    let checker = args.checker.choice().cloned();
    let (json, into) = (args.output.json(), args.into.clone());
    let collect = async move {
        let mut all: Vec<Imported> = Vec::new();
        while let Some(arrival) = arrivals.recv().await {
            let mut imported: Imported = arrival?;
            imported.solution = starter.as_ref().map(|it| it.start(&imported.name)).transpose()?;
            if let Some(solution) = &imported.solution
                && let Err(error) = started::record(solution, &args.into.join(&imported.name))
            {
                warn(format!("{} is not noted as this problem's: {error:#}", solution.display()));
            }
            if !json {
                announce(&imported, &args.into);
            }
            let batch = imported.batch.clone();
            all.push(imported);
            let arrived = all.iter().filter(|other| other.batch == batch).count();
            if (args.once || json) && arrived >= batch.size {
                break;
            }
        }
        anyhow::Ok(all)
    };
    let (served, all) = tokio::join!(import::serve(listener, into, checker, sender), collect);
    let all = served.and(all)?;
    if json {
        terminal::json(&json!({"problems": all}))?;
    }
    Ok(Status::Success)
}

fn announce(imported: &Imported, into: &std::path::Path) {
    let Imported { name, title, spec, .. } = imported;
    let state = match imported.created {
        true => count(imported.samples, "sample"),
        false if imported.updated => "already here, and now has this checker".into(),
        false => "already here, and left as it is".into(),
    };
    let folder = into.join(name);
    let reference = if into == "problems" { name.into() } else { folder.to_string_lossy() };
    let next = match &imported.solution {
        Some(path) => command_line(["judge", &path.to_string_lossy()]),
        None => command_line(["judge", &reference, "SOLUTION"]),
    };
    println!("{title} · {} · {state}\n  {}", spec.display(), paint(DIM, &next));
    if let Some(tolerance) = imported.tolerance {
        println!(
            "  its answers have decimals, so it gets a tolerance of {tolerance:e}: if the statement \
             has another, use --tolerance"
        );
    }
    if imported.created {
        let stress = format!(
            "{} --against BRUTE --constraints 'THE INPUT SECTION' --remember",
            next.replacen("judge", "stress", 1)
        );
        println!("  {}", paint(DIM, stress));
    }
    imported.warnings.iter().for_each(|warning| warn(format!("{name}: {warning}")));
}
