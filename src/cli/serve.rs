//! `sprague serve`.

use std::net::SocketAddr;
use std::path::PathBuf;

use anstream::println;
use anyhow::Result;
use sprague_base::printable::printable_line;
use sprague_base::terminal;
use sprague_base::terminal::style::{BOLD, DIM, paint, warn};
use sprague_contest::Contest;
use sprague_contest::store::Location;
use sprague_server::{Announcement, Server, ServerOptions, listen};

use super::flags::RunFlags;
use super::{Output, Status};

#[derive(clap::Args)]
pub struct Args {
    /// A contest.yaml, or a folder that has one
    contest: PathBuf,
    /// Where to listen; 0.0.0.0:8080 lets other machines in
    #[arg(long, value_name = "ADDR", default_value = "127.0.0.1:8080", value_parser = listen::parse_address)]
    listen: SocketAddr,
    /// A postgres:// URL, or an SQLite file [default: a file under $XDG_DATA_HOME/sprague]
    #[arg(long, value_name = "URL", env = "SPRAGUE_DATABASE", hide_env_values = true)]
    database: Option<Location>,
    /// A CSV file of teams, with the columns username, password and name
    #[arg(long, value_name = "FILE")]
    accounts: Option<PathBuf>,
    /// Judge nothing on this machine: leave it all to `sprague worker`
    #[arg(long)]
    no_worker: bool,
    /// The only languages to judge on this machine [default: all that are installed]
    #[arg(long, value_name = "IDS", value_delimiter = ',', conflicts_with = "no_worker")]
    languages: Vec<String>,
    #[command(flatten)]
    run_flags: RunFlags,
    #[command(flatten)]
    output: Output,
}

pub async fn run(args: Args) -> Result<Status> {
    let contest = Contest::read(&args.contest)?;
    contest.warnings.iter().for_each(warn);
    let context = args.run_flags.sandboxed_context().await?;
    let database =
        args.database.map_or_else(|| Location::of_contest(&args.contest, &contest.id), Ok)?;
    let options = ServerOptions {
        contest,
        address: args.listen,
        database,
        accounts: args.accounts,
        worker_languages: (!args.no_worker).then_some(args.languages),
    };
    let server = Server::open(options, context).await?;
    match args.output.json() {
        true => terminal::json(&server.announcement)?,
        false => print(&server.announcement, server.bound),
    }
    match server.run().await? {}
}

fn print(told: &Announcement, bound: SocketAddr) {
    let line = |label: &str, value: &str, note: &str| {
        println!("  {label:<11}{}  {}", printable_line(value), paint(DIM, note));
    };
    println!("{}\n", paint(BOLD, printable_line(&told.name)));
    let local = "this machine only; --listen 0.0.0.0:8080 lets others in";
    line("Address", &told.url, if bound.ip().is_loopback() { local } else { "" });
    for other in &listen::reachable(bound)[1..] {
        line("or", &format!("http://{other}"), "");
    }
    match &told.join_code {
        Some(code) => line("Join code", code, ""),
        None => line("Join code", "none", "teams sign in with their passwords"),
    }
    line("Organiser", &told.organiser_url, "works once");
    match told.languages.is_empty() {
        true => line("Languages", "those of the workers", ""),
        false => line("Languages", &told.languages.join(", "), ""),
    }
    line("Database", &told.database, if told.resumed { "resumed" } else { "new contest" });
    println!("\nCtrl-C stops the server. The same command carries on where it stopped.");
}
