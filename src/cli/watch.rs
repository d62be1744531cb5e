//! `sprague judge --watch`.

use std::io::{IsTerminal, Write};
use std::sync::Arc;

use anyhow::Result;
use sprague_base::terminal::style::{DIM, paint};
use sprague_contest::lookup::Address;
use sprague_judge::JudgeContext;
use sprague_judge::watch::FileWatch;
use sprague_problem::Problem;

use super::Status;
use super::errors::complain;
use super::judge::{Args, Failures};

pub async fn run(
    args: &Args,
    context: &Arc<JudgeContext>,
    problem: Problem,
    address: &Address,
) -> Result<Status> {
    let mut files =
        FileWatch::new(context.clone(), problem.path(), &problem.root, args.sources().collect())?;

    let mut failures = Failures::new();
    let mut problem = Ok(problem);
    loop {
        let judged = files.state().await;
        if std::io::stdout().is_terminal() && !args.output.json() {
            print!("\x1b[H\x1b[2J");
            std::io::stdout().flush()?;
        }
        let round = async {
            if let Err(error) = async { args.judge(context, problem?, &mut failures).await }.await {
                complain(&error);
            }
            anstream::eprintln!("\n{}", paint(DIM, "watching for changes; Ctrl-C stops"));
            std::future::pending::<()>().await;
        };
        // A save abandons the round in hand: its verdict would be of code that is gone.

        tokio::select! {
            () = round => {}
            () = files.changed_from(judged) => {}
        }
        problem = address.load().and_then(|problem| args.problem_flags.adjust(problem));
    }
}
