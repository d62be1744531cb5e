//! `sprague import`.

use std::path::PathBuf;

use anstream::{eprintln, println};
use anyhow::Result;
use serde_json::json;
use sprague_author::import::{self, Imported, Starter};
use sprague_base::terminal;
use sprague_base::terminal::count;
use sprague_base::terminal::style::{DIM, paint, warn};
use tokio::sync::mpsc;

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
    let (json, into) = (args.output.json(), args.into.clone());
    let collect = async move {
        let mut all: Vec<Imported> = Vec::new();
        while let Some(arrival) = arrivals.recv().await {
            let mut imported: Imported = arrival?;
            imported.solution = starter.as_ref().map(|it| it.start(&imported.name)).transpose()?;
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
    let (served, all) = tokio::join!(import::serve(listener, into, sender), collect);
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
        false => "already here, and left as it is".into(),
    };
    let folder = into.join(name);
    let reference = if into == "problems" { name.into() } else { folder.to_string_lossy() };
    let solution =
        imported.solution.as_ref().map_or("SOLUTION".into(), |path| path.to_string_lossy());
    let next = command_line(["judge", &reference, &solution]);
    println!("{title} · {} · {state}\n  {}", spec.display(), paint(DIM, next));
    imported.warnings.iter().for_each(|warning| warn(format!("{name}: {warning}")));
}
