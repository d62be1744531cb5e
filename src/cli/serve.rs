//! `sprague serve`.

use std::net::SocketAddr;
use std::path::PathBuf;

use anstream::println;
use anyhow::{Context, Result};
use serde::Serialize;
use sprague_base::printable::printable_line;
use sprague_base::terminal;
use sprague_base::terminal::count;
use sprague_base::terminal::progress::spinner;
use sprague_base::terminal::style::{BOLD, DIM, paint, warn};
use sprague_contest::Contest;
use sprague_contest::store::{Location, Store};
use sprague_server::queue::Queue;
use sprague_server::worker::Worker;
use sprague_server::{Roster, Server, listen};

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

#[derive(Serialize)]
struct Announcement {
    contest: String,
    name: String,
    url: String,
    join_code: Option<String>,
    organiser_url: String,
    database: String,
    resumed: bool,
    /// Of the built-in worker.
    languages: Vec<String>,
}

pub async fn run(args: Args) -> Result<Status> {
    let contest = Contest::read(&args.contest)?;
    contest.warnings.iter().for_each(warn);
    let roster = args.accounts.as_deref().map(Roster::read).transpose()?;
    let context = args.run_flags.sandboxed_context().await?;
    let listener = listen::bind(args.listen).with_context(|| {
        format!("cannot listen on {}: choose another address with --listen", args.listen)
    })?;
    let location =
        args.database.map_or_else(|| Location::of_contest(&args.contest, &contest.id), Ok)?;

    let preparing = spinner(format!("preparing {}", count(contest.problems.len(), "problem")));
    let mut store = Store::open(&location).await?;
    // A spec that lies beside the contest's file must not change whenever that does.
    store.secrets.extend(args.accounts.into_iter().chain([contest.path.clone()]));
    let hold = Server::hold(&contest, &store).await?;
    let queue = Queue::open(&store).await?;
    let mut worker = None;
    if !args.no_worker {
        // The same name at each start, so that it replaces what it last offered.
        let name = "built-in".to_owned();
        worker = Some(Worker::new(name, store, context.clone(), &args.languages).await?);
    }
    let (id, name) = (contest.id.clone(), contest.name.clone());
    let server = Server::open(contest, roster, hold, queue.clone(), context).await?;
    drop(preparing);

    let bound = listener.local_addr()?;
    let url = format!("http://{}", listen::reachable(bound)[0]);
    let announcement = Announcement {
        contest: id,
        name,
        organiser_url: format!("{url}{}", server.link),
        url,
        join_code: server.join_code.clone(),
        database: location.to_string(),
        resumed: server.resumed,
        languages: worker.as_ref().map(|worker| worker.languages.clone()).unwrap_or_default(),
    };
    match args.output.json() {
        true => terminal::json(&announcement)?,
        false => announcement.print(bound),
    }
    if let Some(mut worker) = worker {
        worker.news = server.news();
        tokio::spawn(worker.run(queue));
    }
    match server.run(listener).await? {}
}

impl Announcement {
    fn print(&self, bound: SocketAddr) {
        let line = |label: &str, value: &str, note: &str| {
            println!("  {label:<11}{}  {}", printable_line(value), paint(DIM, note));
        };
        println!("{}\n", paint(BOLD, printable_line(&self.name)));
        let local = "this machine only; --listen 0.0.0.0:8080 lets others in";
        line("Address", &self.url, if bound.ip().is_loopback() { local } else { "" });
        for other in &listen::reachable(bound)[1..] {
            line("or", &format!("http://{other}"), "");
        }
        match &self.join_code {
            Some(code) => line("Join code", code, ""),
            None => line("Join code", "none", "teams sign in with their passwords"),
        }
        line("Organiser", &self.organiser_url, "works once");
        match self.languages.is_empty() {
            true => line("Languages", "those of the workers", ""),
            false => line("Languages", &self.languages.join(", "), ""),
        }
        line("Database", &self.database, if self.resumed { "resumed" } else { "new contest" });
        println!("\nCtrl-C stops the server. The same command carries on where it stopped.");
    }
}
