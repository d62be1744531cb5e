//! Runs one program again and again in one sandbox instance.

use std::ffi::OsString;
use std::io::Read;
use std::os::fd::OwnedFd;
use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use anyhow::{Context, Result};
use futures_util::future::OptionFuture;
use sprague_base::units::Size;
use sprague_problem::Data;
use sprague_sandbox::{Ending, Instance, Outcome, Sandbox, Stdio, View};
use tokio::sync::Notify;

use super::Program;
use super::streams::{HeadAndTail, consume, pipe_from, save_to};
use crate::context::Slots;

/// Copying this much takes no time worth a thread or a slot.
pub const SMALL_INPUT: Size = Size::kib(256);

/// The arguments and limits of one run.
#[derive(Clone, Debug)]
pub struct RunOptions {
    pub args: Vec<OsString>,
    /// Added to its language's environment.
    pub env: Vec<(OsString, OsString)>,
    /// Put in the working directory.
    pub links: Vec<PathBuf>,
    pub cpu: Duration,
    pub wall: Duration,
    pub memory: Size,
    pub output: Size,
    pub disk: Size,
    pub ignore_sigpipe: bool,
    /// Where the caller holds no slot: one is taken for just as long as the program runs.
    pub slots: Option<Slots>,
}

impl RunOptions {
    /// Generous limits for a problem's own programs, which must still end.
    pub fn problem_program(limits: &sprague_problem::Limits) -> Self {
        let cpu = (limits.time * 5).max(limits.program_time);
        Self {
            args: Vec::new(),
            env: Vec::new(),
            links: Vec::new(),
            cpu,
            wall: cpu.mul_f64(1.5),
            memory: limits.memory.max(Size::mib(2048)),
            output: limits.output.max(Size::mib(1024)),
            disk: Size::mib(2048),
            ignore_sigpipe: false,
            slots: None,
        }
    }

    pub fn with_args(self, args: impl IntoIterator<Item = impl Into<OsString>>) -> Self {
        Self { args: args.into_iter().map(Into::into).collect(), ..self }
    }
}

/// How one run ended, and what it wrote on standard error.
#[derive(Clone, Debug)]
pub struct FinishedRun {
    pub outcome: Outcome,
    pub stderr: HeadAndTail,
    /// It printed more than the output limit.
    pub overflowed: bool,
    /// It exited with 0, but its runtime said that an uncaught failure had ended one of its threads.
    pub lost_a_thread: bool,
}

/// One program, and the sandbox instance in which it runs.
pub struct Runner {
    pub program: Arc<Program>,
    instance: Instance,
}

impl Runner {
    pub async fn new(sandbox: &Sandbox, program: Arc<Program>) -> Result<Self> {
        Self::seeing(sandbox, program, View::default()).await
    }

    /// A runner whose program may also use `more`.
    pub async fn seeing(sandbox: &Sandbox, program: Arc<Program>, more: View) -> Result<Self> {
        let view = View { read: program.paths(), ..more };
        let instance = sandbox.instance(&view).await.context("cannot prepare the sandbox")?;
        Ok(Self { program, instance })
    }

    /// Runs on `input`. `sink` reads the output as it is printed.
    pub async fn run<T: Send + 'static>(
        &mut self,
        options: &RunOptions,
        input: &Data,
        sink: impl FnOnce(&mut dyn Read) -> T + Send + 'static,
    ) -> Result<(FinishedRun, T)> {
        self.run_until(options, input, sink, std::future::pending()).await
    }

    /// As [`Self::run`], until it ends or `stop` is ready.
    pub async fn run_until<T: Send + 'static>(
        &mut self,
        options: &RunOptions,
        input: &Data,
        sink: impl FnOnce(&mut dyn Read) -> T + Send + 'static,
        stop: impl Future<Output = ()> + Send,
    ) -> Result<(FinishedRun, T)> {
        let input = standard_input(input).await?;
        let (output, printed) = pipe_from()?;
        let overflow = Arc::new(Notify::new());
        let stop = async {
            tokio::select! {
                () = stop => {}
                () = overflow.notified() => {}
            }
        };
        let (run, consumed) = tokio::join!(
            self.run_between(options, input, output, stop),
            consume(printed, options.output, overflow.clone(), sink)
        );
        let (value, overflowed) = consumed?;
        Ok((FinishedRun { overflowed, ..run? }, value))
    }

    /// Runs on `input`, and keeps the whole output in memory.
    pub async fn capture(
        &mut self,
        options: &RunOptions,
        input: &Data,
    ) -> Result<(FinishedRun, Vec<u8>)> {
        let keep = |output: &mut dyn Read| {
            let mut bytes = Vec::new();
            output.read_to_end(&mut bytes).map(|_| bytes)
        };
        let (run, output) = self.run(options, input, keep).await?;
        Ok((run, output?))
    }

    /// Runs on `input`, and writes the output to a file.
    pub async fn spool(
        &mut self,
        options: &RunOptions,
        input: &Data,
        path: PathBuf,
    ) -> Result<FinishedRun> {
        let (run, saved) = self.run(options, input, save_to(path)).await?;
        saved?;
        Ok(run)
    }

    /// Runs between two open streams until it ends or `stop` is ready.
    pub async fn run_between(
        &mut self,
        options: &RunOptions,
        input: OwnedFd,
        output: OwnedFd,
        stop: impl Future<Output = ()> + Send,
    ) -> Result<FinishedRun> {
        let (error, complaints) = pipe_from()?;
        let program = self.program.clone();
        let (run, stderr) = tokio::join!(
            self.run_on(options, Stdio { input, output, error }, stop),
            HeadAndTail::read_and_find(complaints, &program.toolchain.language.thread_failure)
        );
        let (run, (stderr, is_said)) = (run?, stderr?);
        let lost_a_thread =
            is_said && run.outcome.ending == Ending::Exited(0) && !run.outcome.was_alone;
        Ok(FinishedRun { stderr, lost_a_thread, ..run })
    }

    /// As [`Self::run_between`], where the caller reads standard error too.
    pub async fn run_on(
        &mut self,
        options: &RunOptions,
        stdio: Stdio,
        stop: impl Future<Output = ()> + Send,
    ) -> Result<FinishedRun> {
        let command = self.program.command(options);
        let outcome = match &options.slots {
            Some(slots) if slots.leave_a_core && slots.free.available_permits() == 0 => {
                self.instance.run_with_permit(&command, stdio, slots.take(), stop).await
            }
            slots => {
                let _slot = OptionFuture::from(slots.as_ref().map(Slots::take)).await;
                self.instance.run(&command, stdio, stop).await
            }
        };
        if options.slots.is_some() {
            // The next program should start before this one's output is checked.
            tokio::task::yield_now().await;
        }
        let outcome = outcome.with_context(|| format!("cannot run {}", self.program.name))?;
        Ok(FinishedRun {
            outcome,
            stderr: HeadAndTail::default(),
            overflowed: false,
            lost_a_thread: false,
        })
    }
}

/// A sealed copy can be mapped and reopened like a file, and leads nowhere near the test's folder.
async fn standard_input(input: &Data) -> Result<OwnedFd> {
    let large = input.size() > SMALL_INPUT;
    let mut bytes = input.open()?;
    let mut seal = move || sprague_sandbox::sealed_file(&mut bytes);
    let file = if large { tokio::task::spawn_blocking(seal).await? } else { seal() };
    Ok(file.context("cannot hold the test's input in memory")?.into())
}
