//! `sprague add-test`.

use std::io::IsTerminal;
use std::path::PathBuf;

use anyhow::{Result, bail, ensure};
use serde_json::json;
use sprague_base::printable::printable_line;
use sprague_base::terminal;
use sprague_base::terminal::style::warn;
use sprague_contest::lookup::own_tests::{self, SavedTest};
use sprague_judge::{Judge, ProblemPrograms};
use sprague_problem::{Data, Problem};

use super::flags::{ProblemFlags, RunFlags};
use super::target::TargetArgs;
use super::{Output, Status, input};

#[derive(clap::Args)]
pub struct Args {
    /// A problem, or a solution whose name tells one [default: that of the newest such file here]
    problem: Option<PathBuf>,
    /// What a solution must print. With none, `judge` shows the output and gives no verdict on it
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
    answer: Option<String>,
    #[command(flatten)]
    run_flags: RunFlags,
    #[command(flatten)]
    output: Output,
}

pub async fn run(args: Args) -> Result<Status> {
    let named = TargetArgs { problem: args.problem.clone(), solution: None, lang: None };
    let problem = match &args.problem {
        Some(name) if named.lone_solution()?.is_none() => {
            ProblemFlags::default().load(name).await?
        }
        _ => named.find(&ProblemFlags::default()).await?.problem,
    };
    ensure!(
        !problem.mode.is_submit_answer(),
        "{} takes answers, not programs, so its tests are fixed",
        problem.name
    );
    let given = input::read("type or paste the input, then Ctrl-D").await?;
    ensure!(!given.trim_ascii().is_empty(), "the input is empty, so no test is added");
    let answer = match &args.answer {
        Some(text) => Some(input::as_lines(text.as_bytes())),
        // Its interactor decides.
        None if problem.mode.is_interactive() => Some(Vec::new()),
        None if std::io::stdin().is_terminal() => {
            let typed = input::read("now the answer, then Ctrl-D; for none, only Ctrl-D").await?;
            Some(typed).filter(|it| !it.trim_ascii().is_empty())
        }
        None => None,
    };
    args.check(&problem, &given, answer.as_deref()).await?;
    let SavedTest { name, input, answer, existed } =
        own_tests::save(&problem, &given, answer.as_deref())?;
    if args.output.json() {
        let added = !existed;
        terminal::json(
            &json!({"problem": problem.name, "test": name, "input": input, "answer": answer, "added": added}),
        )?;
    } else {
        let done = match existed {
            true => format!("{} has this input already, as {name}", problem.name),
            false => format!("added {name} to {}", problem.name),
        };
        let files = match answer {
            Some(_) => format!("{} and .ans", input.display()),
            None => format!("{}, with no answer", input.display()),
        };
        anstream::println!("{}", printable_line(&format!("{done} · {files}")));
    }
    Ok(Status::Success)
}

impl Args {
    /// An illegal test would fail right solutions.
    async fn check(&self, problem: &Problem, input: &[u8], answer: Option<&[u8]>) -> Result<()> {
        let judge = Judge::new(self.run_flags.context().await?, problem.clone());
        let mut programs = ProblemPrograms::new(&judge);
        let test = problem.like_last_test(Data::inline(input), answer.map(Data::inline));
        let input = programs.input(&test).await?;
        match programs.rejection_reason(&test, &input).await {
            Ok(Some(reason)) => bail!("the input is not legal, so no test is added: {reason}"),
            Ok(None) => {}
            Err(error) => warn(format!("the input is not checked: {}", error.cause())),
        }
        if let (Some(answer), Some(_)) = (&test.answer, problem.mode.signature()) {
            programs.check(&test, &input, answer, answer).await?;
        }
        Ok(())
    }
}
