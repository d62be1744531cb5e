//! The command line: one file for each command, with its `Args` and a `run` that wires other
//! folders together and prints. `flags` has the flags that commands share, and a [`Status`] is
//! the exit code.

mod add_test;
mod advice;
mod archive;
mod arena;
mod booklet;
mod bundle;
mod cache;
mod doctor;
mod errors;
mod export;
mod finish;
mod flags;
mod game;
mod grade;
mod grammar;
mod growth;
mod harden;
mod help;
mod history;
mod import;
mod input;
mod judge;
mod list;
mod lsp;
mod manual;
mod new;
mod paste;
mod play;
mod practice;
mod run;
mod serve;
mod show;
mod signals;
mod solve;
mod standings;
mod stress;
mod submit;
mod target;
mod verify;
mod watch;
mod worker;

use std::io::Write;
use std::process::ExitCode;
use std::time::Duration;

use anyhow::{Result, bail};
use clap::{CommandFactory, FromArgMatches, Parser, Subcommand, ValueEnum};
use sprague_base::output::Inputs;
use sprague_base::{interrupt, log, terminal};
use sprague_judge::build::Sources;
use sprague_judge::language::Languages;
use sprague_problem::Source;
use tokio::runtime::Builder;
use tracing::level_filters::LevelFilter;

/// A competitive-programming judge: sandboxed, with no root and no set-up
#[derive(Parser)]
#[command(name = "sprague", version, max_term_width = 100, after_help = AFTER_HELP)]
struct Cli {
    #[command(subcommand)]
    command: Command,
    /// Log each step on standard error; twice, each test too. See also $SPRAGUE_LOG
    #[arg(long, short, global = true, action = clap::ArgAction::Count, display_order = 100)]
    verbose: u8,
}

const AFTER_HELP: &str = "\
A PROBLEM is a path (a spec, another judge's package or task, a folder of tests, or a zip of one), \
else a name under problems/, else a bundled name, else a practice's label. Try `sprague list`. \
The name of a solution may tell it: `sprague judge b.cpp` finds problems/b-books.

Exit status: 0 if all is accepted, sound or unbroken; 1 if not; \
2 for wrong usage, an unreadable problem, a missing toolchain or a judge error.";

#[derive(Subcommand)]
enum Command {
    /// Grade solutions on a problem's tests
    Judge(judge::Args),
    /// Run a solution on standard input, beside the reference
    Run(run::Args),
    /// Add standard input to a problem's tests
    AddTest(add_test::Args),
    /// Print a solution as one file, with its own headers or modules inside it
    Bundle(bundle::Args),
    /// Find the smallest input that breaks a solution
    Stress(stress::Args),
    /// Print a problem's input grammar, or learn one from its tests
    Grammar(grammar::Args),
    /// Measure how a solution's time and memory grow, and say whether it will fit
    Growth(growth::Args),
    /// Find who wins a game and how, or a table of that with its period
    Solve(solve::Args),
    /// Play a game against the solver or a bot
    Play(play::Args),
    /// Let bots play one another, and rate them
    Arena(arena::Args),
    /// List the local and the bundled problems
    List(list::Args),
    /// Show a problem's statement and samples
    Show(show::Args),
    /// Start a problem from a small working one
    New(new::Args),
    /// Prove problems sound
    Verify(verify::Args),
    /// Find wrong programs that a problem's tests accept, and tests that reject them
    Harden(harden::Args),
    /// Write statements as one HTML file, ready to print
    Booklet(booklet::Args),
    /// Receive problems from the Competitive Companion browser extension
    Import(import::Args),
    /// Write a problem as a Kattis package
    Export(export::Args),
    /// Grade a class's files
    Grade(grade::Args),
    /// Start a timed practice contest
    Practice(practice::Args),
    /// Submit a solution to the practice contest, or to a server
    Submit(submit::Args),
    /// Show the practice contest's standings, or rank an event feed
    Standings(standings::Args),
    /// End the practice contest, and review it
    Finish(finish::Args),
    /// Show your progress and what to try next, or print a past submission
    History(history::Args),
    /// Run a contest for a room of browsers
    Serve(serve::Args),
    /// Judge for a contest server on another machine
    Worker(worker::Args),
    /// Write a served contest's sources, standings and event feed to a folder
    Archive(archive::Args),
    /// Test every language and the sandbox, and say how to get what is missing
    Doctor(doctor::Args),
    /// Judge on each save, as a language server for your editor
    Lsp(lsp::Args),
    /// Show or clear the cache
    Cache(cache::Args),
    /// Print the JSON Schema of spec.yaml, for editors
    Schema,
    /// Print a completion script for a shell
    Completions(manual::Completions),
    /// Print the manual page, or write one for each command
    Man(manual::Man),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Status {
    /// All accepted, or sound, or nothing found.
    Success = 0,
    /// Something was not accepted, or unsound, or a counterexample was found.
    Failure = 1,
    /// Not the solution's fault.
    Trouble = 2,
}

impl Status {
    fn of(verdict: sprague_base::verdict::Verdict) -> Self {
        match verdict {
            sprague_base::verdict::Verdict::Accepted | sprague_base::verdict::Verdict::Skipped => {
                Self::Success
            }
            sprague_base::verdict::Verdict::JudgeError => Self::Trouble,
            _ => Self::Failure,
        }
    }
}

#[derive(Clone, Copy, clap::Args)]
struct Output {
    /// With json, standard output is one JSON document and nothing else
    #[arg(long, value_enum, default_value_t = Format::Text)]
    format: Format,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Format {
    Text,
    Json,
}

impl Output {
    fn json(self) -> bool {
        self.format == Format::Json
    }
}

pub fn main() -> ExitCode {
    report_failed_writes();
    let matches = help::with_groups(Cli::command()).try_get_matches();
    let parsed = matches.and_then(|mut matches| Cli::from_arg_matches_mut(&mut matches));
    let Cli { command, verbose } = parsed.unwrap_or_else(|error| errors::exit_on_usage(&error));
    let (mut runtime, level) = match command {
        Command::Serve(_) | Command::Worker(_) => (Builder::new_multi_thread(), LevelFilter::INFO),
        // On one thread, a test's events reach its task with no second wake-up.
        _ => (Builder::new_current_thread(), LevelFilter::WARN),
    };
    let outcome = log::start(level, verbose).and_then(|()| {
        signals::watch()?;
        let runtime = runtime.enable_all().build()?;
        let status = runtime.block_on(until_interrupted(command));
        // This drops every task, which ends its programs and removes its scratch folders.
        runtime.shutdown_timeout(Duration::from_millis(500));
        status
    });
    // Threads that are still at work have dropped nothing.
    interrupt::clean_up();
    let code = signals::exit_code().unwrap_or(*outcome.as_ref().unwrap_or(&Status::Trouble) as u8);
    if let Err(error) = &outcome {
        if signals::exit_code().is_none() {
            errors::complain(error);
        }
        errors::as_json(&format!("{error:#}"), code);
    }
    ExitCode::from(code)
}

async fn until_interrupted(command: Command) -> Result<Status> {
    tokio::select! {
        biased;
        () = signals::received() => bail!("interrupted"),
        status = Box::pin(dispatch(command)) => status.and_then(|it| terminal::write(&[]).map(|()| it)),
    }
}

async fn dispatch(command: Command) -> Result<Status> {
    match command {
        Command::Judge(args) => judge::run(args).await,
        Command::Run(args) => run::run(args).await,
        Command::AddTest(args) => add_test::run(args).await,
        Command::Bundle(args) => bundle::run(args).await,
        Command::Stress(args) => stress::run(args).await,
        Command::Grammar(args) => grammar::run(args).await,
        Command::Growth(args) => growth::run(args).await,
        Command::Solve(args) => solve::run(args).await,
        Command::Play(args) => play::run(args).await,
        Command::Arena(args) => arena::run(args).await,
        Command::Harden(args) => harden::run(args).await,
        Command::Booklet(args) => booklet::run(args).await,
        Command::List(args) => list::run(args).await,
        Command::Show(args) => show::run(args).await,
        Command::New(args) => new::run(&args).await,
        Command::Verify(args) => verify::run(args).await,
        Command::Import(args) => import::run(args).await,
        Command::Export(args) => export::run(args).await,
        Command::Grade(args) => grade::run(args).await,
        Command::Practice(args) => practice::run(args).await,
        Command::Submit(args) => submit::run(args).await,
        Command::Standings(args) => standings::run(args).await,
        Command::Finish(args) => finish::run(args).await,
        Command::History(args) => history::run(args).await,
        Command::Serve(args) => serve::run(args).await,
        Command::Worker(args) => worker::run(args).await,
        Command::Archive(args) => archive::run(args).await,
        Command::Doctor(args) => doctor::run(args).await,
        Command::Lsp(args) => lsp::run(args).await,
        Command::Cache(args) => cache::run(args),
        Command::Schema => manual::schema(),
        Command::Completions(args) => manual::completions(&args),
        Command::Man(args) => manual::man(&args),
    }
}

/// The printing macros panic when they cannot write, as to a full disk.
fn report_failed_writes() {
    let usual = std::panic::take_hook();
    std::panic::set_hook(Box::new(move |panic| {
        match panic.payload_as_str().filter(|message| message.starts_with("failed printing to")) {
            Some(message) => {
                let _ = writeln!(std::io::stderr(), "error: {message}");
                interrupt::clean_up();
                std::process::exit(Status::Trouble as i32)
            }
            None => usual(panic),
        }
    }));
}

/// A command line that a shell reads back as `words`.
fn command_line<'a>(words: impl IntoIterator<Item = &'a str>) -> String {
    let quoted = words.into_iter().map(|word| shlex::try_quote(word).unwrap_or_default());
    std::iter::once("sprague".into()).chain(quoted).collect::<Vec<_>>().join(" ")
}

/// Counts a solution among the `inputs`, with the files that it brings in.
fn protect_solution(source: &Source, inputs: &mut Inputs) -> Result<()> {
    inputs.add(&source.path);
    // A solution that cannot be read is reported when it is built.
    if let Ok(sources) = Sources::load(source, &Languages::load()?, |_| None) {
        let folder =
            sources.project.as_deref().or(source.path.parent().filter(|_| source.path.is_file()));
        inputs.extend(
            folder.into_iter().flat_map(|it| sources.files.keys().map(|name| it.join(name))),
        );
        inputs.extend(sources.origins.values());
    }
    Ok(())
}
