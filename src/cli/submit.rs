//! `sprague submit`.

use std::io::IsTerminal;
use std::path::PathBuf;

use anstream::{eprint, eprintln, println};
use anyhow::{Context, Result, bail, ensure};
use serde_json::json;
use sprague_author::bundle::Bundle;
use sprague_base::printable::printable_line;
use sprague_base::terminal;
use sprague_base::terminal::progress::{count_to, spinner};
use sprague_base::terminal::style::{DIM, paint, warn};
use sprague_contest::lookup;
use sprague_contest::practice::{MakeContext, PracticeHistory, SubmissionSummary, view};
use sprague_judge::language::Languages;
use sprague_judge::view::judgement;
use sprague_problem::Source;
use sprague_server::client::{self, Connection, SignIn, Submit};

use super::flags::RunFlags;
use super::{Output, Status};

#[derive(clap::Args)]
pub struct Args {
    /// The problem's name or label. In a practice, the solution's name may tell it
    problem: String,
    /// A source file, or for an output-only problem a folder or an archive of outputs
    solution: Option<PathBuf>,
    /// The solution's language, in place of the one that the extension tells
    #[arg(long, value_name = "ID")]
    lang: Option<String>,
    /// Submit to this contest server
    #[arg(long, value_name = "URL")]
    server: Option<String>,
    /// Sign in under this name, with a password that is asked for or in $SPRAGUE_PASSWORD
    #[arg(long, requires = "server")]
    name: Option<String>,
    /// Join the server's contest with this code, as a new team
    #[arg(long, requires = "server")]
    code: Option<String>,
    /// Try only the samples on the server, at no penalty
    #[arg(long, requires = "server")]
    samples: bool,
    #[command(flatten)]
    run_flags: RunFlags,
    #[command(flatten)]
    output: Output,
}

pub async fn run(args: Args) -> Result<Status> {
    let path = args.solution.clone().unwrap_or(args.problem.clone().into());
    let source = Source { language: args.lang.clone(), ..Source::solution(&path) };
    if Languages::load().is_ok_and(|languages| Bundle::is_needed(&source, &languages)) {
        let bundle = super::command_line(["bundle", &path.to_string_lossy()]);
        warn(format!(
            "only this file is handed in, without your library: to put that inside it, use `{bundle}`"
        ));
    }
    if let Some(url) = args.server.clone() {
        return tokio::task::spawn_blocking(move || args.submit_to(&url)).await?;
    }
    let (problem, solution) = match args.solution.clone() {
        Some(solution) => (args.problem.clone(), solution),
        None => {
            let solution = PathBuf::from(&args.problem);
            ensure!(solution.exists(), "name a solution after the problem");
            let found = lookup::problem_for(&solution).await?;
            let unknown =
                || format!("the name {} tells no problem: give its label first", args.problem);
            (found.with_context(unknown)?.problem.name, solution)
        }
    };
    let history = PracticeHistory::open().await?;
    let practice = history.practice(None).await?;
    let (lock, submission) =
        history.submit(&practice, &problem, &solution, args.lang.as_deref()).await?;
    let (id, entry) = (submission.row.id, SubmissionSummary::of(&submission));
    if !args.output.json() {
        let names = printable_line(&format!("{} · {}", entry.problem, entry.solution));
        match &entry.contest_time {
            Some(time) => println!("Saved #{id} at {time}: {names}"),
            None => println!("Saved #{id} after the end, so it does not count: {names}"),
        }
    }
    let context: MakeContext = &|| Box::pin(args.run_flags.context());
    let judged = history.judge(&practice, &submission.row, context).await;
    let judged = judged.with_context(|| format!("submission {id} is saved, and stays pending"))?;
    drop(lock);

    if args.output.json() {
        let SubmissionSummary { problem, contest_time, .. } = entry;
        let results = [&judged];
        terminal::json(
            &json!({"problem": problem, "submission": id, "contest_time": contest_time, "results": results}),
        )?;
    } else {
        println!("{}", judgement::for_owner(&judged, "`sprague finish` judges it again."));
    }
    history.catch_up(&practice, context).await?;
    if !args.output.json() && submission.contest_time.is_some() {
        let replay = practice.replay(&history.submissions_of(&practice).await?);
        let position = view::position(&practice.board(&replay, None));
        println!("{}", paint(DIM, format!("{position} · {}", view::clock(&practice))));
    }
    history.close().await;
    Ok(Status::of(judged.verdict))
}

impl Args {
    fn submit_to(&self, url: &str) -> Result<Status> {
        let solution = self.solution.as_ref().context("name the problem, then the solution")?;
        let asked = Submit::read(self.problem.clone(), solution, self.lang.clone(), self.samples)?;
        let mut server = Connection::new(url);
        if self.name.is_some() || self.code.is_none() {
            server.resume(self.name.as_deref());
        }
        let status = server.submit(&asked, |url| self.credentials(url))?;
        let (id, problem) = (status.id, status.problem.clone());
        let bar = spinner(format!("submission {id} is saved; waiting for its verdict"));
        let result =
            server.wait_for(status, |&client::SubmissionStatus { tested, total, .. }| {
                if total > 0 {
                    count_to(&bar, total);
                    bar.set_position(tested as u64);
                }
            })?;
        drop(bar);
        if self.output.json() {
            terminal::json(&json!({"problem": problem, "submission": id, "results": [result]}))?;
        } else {
            println!(
                "{}",
                printable_line(&format!("{problem} · {} · submission {id}", result.solution))
            );
            println!("{}", judgement::for_owner(&result, "The organiser can rejudge it."));
        }
        Ok(Status::of(result.verdict))
    }

    /// Asks for what the flags and the environment leave open.
    fn credentials(&self, url: &str) -> Result<SignIn> {
        let mut password = std::env::var("SPRAGUE_PASSWORD").ok();
        let is_told = self.name.is_some() && (self.code.is_some() || password.is_some());
        if !is_told && !std::io::stdin().is_terminal() {
            bail!(
                "not signed in to {url}: give --name and --code to join, or --name with the \
                 password in $SPRAGUE_PASSWORD"
            );
        }
        let name = match &self.name {
            Some(name) => name.clone(),
            None => {
                eprint!("Name: ");
                std::io::stdin().lines().next().transpose()?.unwrap_or_default()
            }
        };
        if self.code.is_none() && password.is_none() {
            eprintln!("Set a password on your account's page, or join as a new team with --code.");
            let _echo = terminal::restore_on_interrupt();
            password = Some(rpassword::prompt_password("Password: ")?);
        }
        Ok(SignIn { name, code: self.code.clone(), password })
    }
}
