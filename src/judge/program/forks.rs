//! Runs a program on many small inputs from one start of its runtime, where its language can.
//!
//! The language's `forks` command stays in one sandbox, under the memory limit. A request is the
//! lengths of the arguments and of the input, then both, with a NUL after each argument. It forks, and
//! replies with the wait status, microseconds of CPU time, peak KiB and the length of the output, then
//! that. Numbers are 64 bits, little-endian. It exits if a fork leaves a file or a process behind.
//!
//! Forks share what a runtime draws as it starts, such as a seed for hashes. The argument `0` says that
//! the program is the solution, for which the command starts itself again often.
//!
//! A fork alone never fails a program: see `TestRunner::failure`.

use std::collections::HashMap;
use std::os::unix::process::ExitStatusExt;
use std::path::PathBuf;
use std::process::ExitStatus;
use std::sync::Arc;
use std::time::Duration;

use anyhow::{Result, ensure};
use sprague_base::units::Size;
use sprague_problem::Data;
use sprague_sandbox::Sandbox;
use tokio::io::{AsyncReadExt, AsyncWriteExt};
use tokio::net::unix::pipe::{Receiver, Sender};
use tokio::task::JoinHandle;

use super::{Program, RunOptions, Runner, pipe_from, pipe_to};

/// With more input or output than this, starting the runtime is not what takes the time.
const SMALL: Size = Size::mib(1);
const LIFETIME: Duration = Duration::from_secs(3600);
/// A program whose server is lost this much more often than it serves is no longer forked.
const MOST_LOSSES: i64 = 4;

/// One job's fork servers, by the folder of their program.
#[derive(Default)]
pub struct Forks(HashMap<PathBuf, Slot>);

/// How a fork ended.
pub enum Forked {
    /// Well, and far within the limits.
    Printed(Data),
    Crashed(ExitStatus),
    /// Not in time, which a busy machine may be to blame for.
    Stalled,
    /// It was not run, or came near a limit.
    Unknown,
}

#[derive(Default)]
struct Slot {
    server: Option<Server>,
    losses: i64,
    varies: bool,
}

struct Server {
    requests: Sender,
    replies: Receiver,
    running: JoinHandle<()>,
}

impl Forks {
    /// For a search in which `solution` should differ from run to run, as fresh processes do.
    pub fn varying(solution: &Program) -> Self {
        Self([(solution.dir.clone(), Slot { varies: true, ..Slot::default() })].into())
    }

    pub fn suit(program: &Program) -> bool {
        !program.toolchain.language.forks.0.is_empty()
            && program.run.0 == program.toolchain.language.run.0
    }

    /// The next fork of `program` comes from a new start of its runtime.
    pub fn restart(&mut self, program: &Program) {
        self.0.entry(program.dir.clone()).or_default().server = None;
    }

    /// For a program that behaves otherwise in a fork.
    pub fn give_up(&mut self, program: &Program) {
        self.0.insert(program.dir.clone(), Slot { losses: MOST_LOSSES, ..Slot::default() });
    }

    pub async fn run(
        &mut self,
        sandbox: &Sandbox,
        program: &Arc<Program>,
        options: &RunOptions,
        input: &Data,
    ) -> Forked {
        if !Self::suit(program) || input.size() > SMALL {
            return Forked::Unknown;
        }
        let slot = self.0.entry(program.dir.clone()).or_default();
        if slot.losses >= MOST_LOSSES {
            return Forked::Unknown;
        }
        // If this is cancelled or fails, the server goes with it.
        slot.losses += 1;
        let served = async {
            let mut server = match slot.server.take() {
                Some(server) => server,
                None => Server::start(sandbox, program, options, slot.varies).await?,
            };
            let Ok(output) = tokio::time::timeout(options.cpu, server.ask(options, input)).await
            else {
                return Ok(Forked::Stalled);
            };
            let output = output?;
            (slot.server, slot.losses) = (Some(server), slot.losses - 2);
            anyhow::Ok(output)
        };
        served
            .await
            .inspect_err(|error| tracing::debug!("no fork of {}: {error:#}", program.name))
            .unwrap_or(Forked::Unknown)
    }
}

impl Server {
    async fn start(
        sandbox: &Sandbox,
        program: &Program,
        options: &RunOptions,
        varies: bool,
    ) -> Result<Self> {
        let program = Program { run: program.toolchain.language.forks.clone(), ..program.clone() };
        let mut runner = Runner::new(sandbox, program.into()).await?;
        let args = varies.then(|| "0".into()).into_iter().collect();
        let options = RunOptions { args, cpu: LIFETIME, wall: LIFETIME, ..options.clone() };
        let ((input, requests), (output, replies)) = (pipe_to()?, pipe_from()?);
        let running = tokio::spawn(async move {
            let ended = runner.run_between(&options, input, output, std::future::pending()).await;
            tracing::debug!(
                "the fork server of {} ended: {:?}",
                runner.program.name,
                ended.map(|run| run.ending(&runner.program))
            );
        });
        Ok(Self { requests, replies, running })
    }

    async fn ask(&mut self, options: &RunOptions, input: &Data) -> Result<Forked> {
        let arguments: Vec<u8> = options
            .args
            .iter()
            .flat_map(|one| one.as_encoded_bytes().iter().copied().chain([0]))
            .collect();
        let input = input.read()?;
        let lengths = [&arguments, &input].map(|part| (part.len() as u64).to_le_bytes());
        self.requests.write_all(&[lengths.as_flattened(), &arguments, &input].concat()).await?;
        let mut head = [[0; 8]; 4];
        self.replies.read_exact(head.as_flattened_mut()).await?;
        let [status, microseconds, kib, length] = head.map(u64::from_le_bytes);
        ensure!(length <= (8 * SMALL.0).min(options.output.0), "its output is too long");
        let mut output = vec![0; length as usize];
        self.replies.read_exact(&mut output).await?;
        let is_within = Duration::from_micros(microseconds) <= options.cpu / 2
            && kib <= options.memory.in_kib() / 2;
        Ok(match status {
            _ if !is_within => Forked::Unknown,
            0 => Forked::Printed(Data::inline(output)),
            _ => Forked::Crashed(ExitStatus::from_raw(status as i32)),
        })
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        self.running.abort();
    }
}
