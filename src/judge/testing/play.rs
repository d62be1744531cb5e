//! Lets a person take the solution's side of an interactive problem.

use std::io::{Read, Write};
use std::time::Duration;

use anyhow::{Context, Result};
use sprague_base::printable::printable_bytes;
use sprague_problem::Test;
use sprague_sandbox::Stdio;
use tokio::io::{AsyncBufReadExt, AsyncReadExt, BufReader};

use crate::check::CheckResult;
use crate::program::{RunOptions, pipe_from};
use crate::{Judge, ProblemPrograms};

const WALL_LIMIT: Duration = Duration::from_secs(24 * 3600);

/// `heard` gets each of the interactor's lines, its standard error included, safe to print.
pub async fn play(
    judge: &Judge,
    test: &Test,
    mut typed: impl Read + Send + 'static,
    heard: impl Fn(&str),
) -> Result<CheckResult> {
    let interactor = judge.problem.mode.interactor().context("the problem is not interactive")?;
    let mut programs = ProblemPrograms::new(judge);
    let input = programs.input(test).await?;
    let answer = programs.answer(test, &input).await?;
    let checker_runner = programs.checker_runner(interactor, "interactor").await?;
    let args = test.args_for(interactor);
    let limits =
        RunOptions { wall: WALL_LIMIT, ..RunOptions::problem_program(&judge.problem.limits) };
    let options = checker_runner.hand_over(limits, &input, &answer, true, args)?;
    let ((their_input, mut keyboard), (their_output, said)) = (std::io::pipe()?, pipe_from()?);
    // A read from a terminal cannot be cancelled, so this thread is left to end with the process.
    std::thread::spawn(move || {
        std::io::copy(&mut typed, &mut keyboard).and_then(|_| keyboard.flush())
    });
    let listen = async {
        let (mut said, mut line) = (BufReader::new(said), Vec::new());
        while let Ok(1..) = (&mut said).take(1 << 20).read_until(b'\n', &mut line).await {
            heard(&printable_bytes(line.trim_ascii_end()));
            line.clear();
        }
    };
    // One pipe for both streams keeps a commentary in step with the moves.
    let stdio =
        Stdio { input: their_input.into(), error: their_output.try_clone()?, output: their_output };
    let run = checker_runner.runner.run_on(&options, stdio, std::future::pending());
    let (run, ()) = tokio::join!(run, listen);
    Ok(super::awards::settle(&judge.problem, test, checker_runner.result_of(&run?, "interactor")?)?)
}
