//! `sprague worker`.

use anyhow::{Result, ensure};
use serde_json::json;
use sprague_base::printable::printable;
use sprague_base::terminal;
use sprague_contest::store::Location;
use sprague_server::Worker;

use super::flags::RunFlags;
use super::{Output, Status};

#[derive(clap::Args)]
pub struct Args {
    /// The server's postgres:// URL, or on the server's own machine its SQLite file
    #[arg(long, value_name = "URL", env = "SPRAGUE_DATABASE", hide_env_values = true)]
    database: Location,
    /// The only languages to take [default: all that are installed]
    #[arg(long, value_name = "IDS", value_delimiter = ',')]
    languages: Vec<String>,
    #[command(flatten)]
    run_flags: RunFlags,
    #[command(flatten)]
    output: Output,
}

pub async fn run(args: Args) -> Result<Status> {
    let database = args.database;
    ensure!(
        database.may_exist(),
        "there is no {database}: give the database that `sprague serve` printed"
    );
    let context = args.run_flags.sandboxed_context().await?;
    let worker = Worker::connect(&database, context, &args.languages).await?;
    let Worker { name, languages, .. } = &worker;
    if args.output.json() {
        terminal::json(
            &json!({"worker": name, "database": database.to_string(), "languages": languages}),
        )?;
    } else {
        let text = format!("{name} is judging {} for {database}", languages.join(", "));
        anstream::println!("{}", printable(&text));
    }
    match worker.run().await {}
}
