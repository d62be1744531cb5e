//! Lets a person take either side of an interactive problem.

use std::io::{Read, Write};
use std::os::fd::OwnedFd;
use std::sync::Arc;
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use sprague_base::printable::printable_bytes;
use sprague_base::verdict::Verdict;
use sprague_problem::{Data, Test};
use sprague_sandbox::Stdio;
use tokio::io::{AsyncBufReadExt, AsyncReadExt, BufReader};
use tokio::net::unix::pipe::Receiver;

use super::assess;
use crate::check::CheckResult;
use crate::program::{Program, RunOptions, Runner, pipe_from};
use crate::{Judge, ProblemPrograms};

const WALL_LIMIT: Duration = Duration::from_secs(24 * 3600);

/// `heard` gets each of the interactor's lines, its standard error included, safe to print.
pub async fn play(
    judge: &Judge,
    test: &Test,
    typed: impl Read + Send + 'static,
    heard: impl Fn(&str),
) -> Result<CheckResult> {
    ensure!(!judge.problem.mode.is_bot(), "name a bot, or play yourself with `sprague play`");
    let interactor = judge.problem.mode.interactor().context("the problem is not interactive")?;
    ensure!(
        judge.problem.mode.communication().is_none(),
        "a manager talks only with programs: name a solution"
    );
    let mut programs = ProblemPrograms::new(judge);
    let input = programs.input(test).await?;
    let answer = programs.answer(test, &input).await?;
    let checker_runner = programs.checker_runner(interactor, "interactor").await?;
    let args = test.args_for(interactor);
    let limits =
        RunOptions { wall: WALL_LIMIT, ..RunOptions::problem_program(&judge.problem.limits) };
    let options = checker_runner.hand_over(limits, &input, &answer, true, args)?;
    let (their_input, (their_output, said)) = (keyboard(typed)?, pipe_from()?);
    // One pipe for both streams keeps a commentary in step with the moves.
    let stdio =
        Stdio { input: their_input, error: their_output.try_clone()?, output: their_output };
    let run = checker_runner.runner.run_on(&options, stdio, std::future::pending());
    let (run, ()) = tokio::join!(run, listen(said, heard));
    Ok(super::awards::settle(&judge.problem, test, checker_runner.result_of(&run?, "interactor")?)?)
}

/// Runs a solution that reads what a person types. `heard` gets the lines of its output, and `logged`
/// those of its standard error. Gives its failure, if it crashed or went over a limit.
pub async fn play_judge(
    judge: &Judge,
    program: Arc<Program>,
    typed: impl Read + Send + 'static,
    heard: impl Fn(&str),
    logged: impl Fn(&str),
) -> Result<Option<(Verdict, String)>> {
    let (limits, test) =
        (&judge.problem.limits, judge.problem.like_last_test(Data::inline(""), None));
    let options = RunOptions { wall: WALL_LIMIT, ..assess::run_options(limits, &program, &test)? };
    let mut runner = Runner::new(judge.context.sandbox(), program.clone()).await?;
    let ((output, said), (error, complaints)) = (pipe_from()?, pipe_from()?);
    let stdio = Stdio { input: keyboard(typed)?, output, error };
    let (run, (), ()) = tokio::join!(
        runner.run_on(&options, stdio, std::future::pending()),
        listen(said, heard),
        listen(complaints, |line| logged(&program.restore(line.as_bytes()))),
    );
    Ok(assess::failure(&run?, &program, limits))
}

/// A pipe for a program to read `typed` from.
fn keyboard(mut typed: impl Read + Send + 'static) -> Result<OwnedFd> {
    let (input, mut keys) = std::io::pipe()?;
    // A read from a terminal cannot be cancelled, so this thread is left to end with the process.
    std::thread::spawn(move || std::io::copy(&mut typed, &mut keys).and_then(|_| keys.flush()));
    Ok(input.into())
}

async fn listen(said: Receiver, heard: impl Fn(&str)) {
    let (mut said, mut line) = (BufReader::new(said), Vec::new());
    while let Ok(1..) = (&mut said).take(1 << 20).read_until(b'\n', &mut line).await {
        heard(&printable_bytes(line.trim_ascii_end()));
        line.clear();
    }
}
