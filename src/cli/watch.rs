//! `sprague judge --watch`.

use std::io::{IsTerminal, Write};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use anyhow::{Context, Result};
use notify::{RecursiveMode, Watcher};
use tokio::sync::mpsc::{UnboundedReceiver, unbounded_channel};

use super::judge::{Args, Failures};
use super::{Status, complain};
use crate::base::terminal::style::{DIM, paint};
use crate::judge::{Judge, JudgeContext};
use crate::problem::Problem;

/// One save is often several events.
const SETTLE: Duration = Duration::from_millis(30);

pub async fn run(args: &Args, context: &Arc<JudgeContext>, problem: Problem) -> Result<Status> {
    let (sender, mut changes) = unbounded_channel();
    let mut watcher = notify::recommended_watcher(move |event: notify::Result<notify::Event>| {
        for path in
            event.into_iter().filter(|event| !event.kind.is_access()).flat_map(|event| event.paths)
        {
            let _ = sender.send(path);
        }
    })?;
    let mut solutions = Vec::new();
    for path in &args.solutions {
        let real =
            path.canonicalize().with_context(|| format!("cannot read {}", path.display()))?;
        // Editors save by renaming a new file over the old, which only its folder sees.
        match real.parent().filter(|_| real.is_file()) {
            Some(folder) => watcher.watch(folder, RecursiveMode::NonRecursive)?,
            None => watcher.watch(&real, RecursiveMode::Recursive)?,
        }
        solutions.push(real);
    }
    watcher.watch(&problem.root.canonicalize()?, RecursiveMode::Recursive)?;

    let mut failures = Failures::new();
    let mut problem = Ok(problem);
    loop {
        let judged = state(args, context).await;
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
        let changed = async {
            while !saved(&mut changes, &solutions).await && state(args, context).await == judged {}
        };
        tokio::select! {
            () = round => {}
            () = changed => {}
        }
        problem = args.limits.load(&args.problem);
    }
}

/// Waits for changes to settle, and says whether a solution itself was among them.
async fn saved(changes: &mut UnboundedReceiver<PathBuf>, solutions: &[PathBuf]) -> bool {
    let is_solution = |path: &Path| solutions.iter().any(|solution| solution == path);
    let mut saved = changes.recv().await.is_some_and(|path| is_solution(&path));
    let deadline = tokio::time::Instant::now() + SETTLE * 10;
    while let Ok(Some(path)) = tokio::time::timeout(SETTLE, changes.recv()).await {
        saved |= is_solution(&path);
        if tokio::time::Instant::now() > deadline {
            break;
        }
    }
    saved
}

/// Changes with all that a verdict depends on, and not with other files in the same folders.
async fn state(args: &Args, context: &Arc<JudgeContext>) -> String {
    let keys = async {
        let judge = Judge::new(context.clone(), crate::problem::format::load(&args.problem)?);
        let sources =
            args.sources().map(|source| judge.sources(&source).ok().map(|sources| sources.key()));
        anyhow::Ok((sources.collect::<Vec<_>>(), judge.problem_key().await?))
    };
    format!("{:?}", keys.await.map_err(|error| error.to_string()))
}
