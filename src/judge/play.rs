//! Lets a person take the solution's side of an interactive problem.

use std::io::{Read, Write};
use std::time::Duration;

use anyhow::{Context, Result};
use tokio::io::{AsyncBufReadExt, AsyncReadExt, BufReader};

use super::{Crew, Judge};
use crate::check::Ruling;
use crate::printable::printable_bytes;
use crate::problem::Test;
use crate::program::{Call, pipe_from};
use crate::sandbox::Stdio;

const PATIENCE: Duration = Duration::from_secs(24 * 3600);

/// `heard` gets each of the interactor's lines, its standard error included, safe to print.
pub async fn play(
    judge: &Judge,
    test: &Test,
    mut typed: impl Read + Send + 'static,
    heard: impl Fn(&str),
) -> Result<Ruling> {
    let interactor = judge.problem.interactor.as_ref().context("the problem is not interactive")?;
    let mut crew = Crew::new(judge);
    let input = crew.input(test).await?;
    let answer = crew.answer(test, &input).await?;
    let jury = crew.jury(interactor, "interactor").await?;
    let args = test.args_for(interactor);
    let limits = Call { wall: PATIENCE, ..Call::jury(&judge.problem.limits) };
    let call = jury.call(limits, &input, &answer, true, args)?;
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
    let run = jury.runner.run_on(&call, stdio, std::future::pending());
    let (ran, ()) = tokio::join!(run, listen);
    jury.ruling(&ran?, "interactor")
}
