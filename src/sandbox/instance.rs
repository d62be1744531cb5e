//! The judge's handle on one supervisor.

use std::io;
use std::os::fd::{AsFd, OwnedFd};
use std::os::unix::process::CommandExt;
use std::path::{self, Path};
use std::process::{self, Child};

use rustix::net::{AddressFamily, RecvFlags, Shutdown, SocketFlags, SocketType};
use serde::de::DeserializeOwned;
use sprague_base::units::show_duration;
use tokio::io::Interest;
use tokio::io::unix::AsyncFd;

use super::cgroup::Cgroup;
use super::wire::{self, Job, Ready, Reply, Request, Setup};
use super::{
    Command, Ending, Mode, Outcome, Resource, Stdio, View, cores, failed_to, stall, supervisor,
};

/// A place prepared once for a view, in which commands run one after another, each from clean.
/// Dropping it ends whatever is running.
pub struct Instance {
    socket: AsyncFd<OwnedFd>,
    supervisor: Child,
    ready: Ready,
    cgroup: Option<Cgroup>,
    /// A run was abandoned, and its reply is still to be read.
    reply_due: bool,
}

impl Instance {
    pub(super) async fn new(mode: Mode, view: &View) -> io::Result<Self> {
        let absolute = |path: &Path| path::absolute(path).map(Into::into);
        let setup = Setup {
            mode,
            write: view.write.as_deref().map(absolute).transpose()?,
            temporary: absolute(&std::env::temp_dir()).unwrap_or_else(|_| "/tmp".into()),
            pipes: view.pipes.iter().map(|folder| absolute(folder)).collect::<Result<_, _>>()?,
            symlinks: view.symlinks,
            cores: cores::all(),
        };
        let shown = wire::attachment(&crate::view::shown(view, mode)?)?;
        let (ours, theirs) = rustix::net::socketpair(
            AddressFamily::UNIX,
            SocketType::SEQPACKET,
            SocketFlags::CLOEXEC,
            None,
        )?;
        // SAFETY: an `OwnedFd` names one descriptor, which stays open for as long as it lives.
        let socket = unsafe { AsyncFd::register_with_interest(ours, Interest::READABLE) }?;
        let cgroup = Cgroup::create();
        // This path holds even if the binary has since been replaced.
        let supervisor = process::Command::new("/proc/self/exe")
            .arg0(supervisor::NAME)
            .env_clear()
            .stdin(theirs)
            .stdout(process::Stdio::null())
            .stderr(process::Stdio::null())
            .spawn()
            .map_err(failed_to("start a supervisor"))?;
        let cgroup = cgroup.filter(|cgroup| cgroup.admit(supervisor.id()).is_ok());
        let mut instance =
            Self { socket, supervisor, ready: Ready::default(), cgroup, reply_due: false };
        wire::send(&instance.socket, &setup, &[shown.as_fd()])?;
        instance.ready = reply(&instance.socket).await??;
        Ok(instance)
    }

    pub(super) fn is_traced(&self) -> bool {
        self.ready.traced
    }

    /// Runs until the first process exits, a limit is passed or `stop` is ready, and returns once
    /// every process is gone and `stdio` is closed. `Err` means that the command did not
    /// start, or that the machine was at fault for how it ended.
    pub async fn run(
        &mut self,
        command: &Command,
        stdio: Stdio,
        stop: impl Future<Output = ()> + Send,
    ) -> io::Result<Outcome> {
        self.hand_over(command, stdio, false).await?;
        self.outcome(stop).await
    }

    /// As [`Self::run`], but the program is only loaded until `permit` is ready. The wait counts
    /// in none of its times, and the permit is kept until it has ended.
    pub async fn run_with_permit(
        &mut self,
        command: &Command,
        stdio: Stdio,
        permit: impl Future<Output: Send> + Send,
        stop: impl Future<Output = ()> + Send,
    ) -> io::Result<Outcome> {
        self.hand_over(command, stdio, true).await?;
        let stopper = StopOnDrop(&self.socket);
        let _permit = permit.await;
        wire::send(&self.socket, &Request::Start, &[]).map_err(failed_to("start the command"))?;
        std::mem::forget(stopper);
        self.outcome(stop).await
    }

    async fn hand_over(
        &mut self,
        command: &Command,
        stdio: Stdio,
        is_held: bool,
    ) -> io::Result<()> {
        if self.reply_due {
            let _abandoned = reply::<Outcome>(&self.socket).await?;
            self.reply_due = false;
        }
        if let Some(cgroup) = &mut self.cgroup {
            cgroup.limit(&command.limits).map_err(failed_to("set the cgroup's limits"))?;
        }
        let streams = [stdio.input.as_fd(), stdio.output.as_fd(), stdio.error.as_fd()];
        wire::send(&self.socket, &Request::Run(Job::of(command, is_held)), &streams)
            .map_err(failed_to("hand the command to its supervisor"))?;
        self.reply_due = true;
        Ok(())
    }

    async fn outcome(&mut self, stop: impl Future<Output = ()> + Send) -> io::Result<Outcome> {
        let stopper = StopOnDrop(&self.socket);
        let (outcome, stalled) = stall::during(async {
            tokio::select! {
                biased;
                outcome = reply::<Outcome>(&self.socket) => {
                    std::mem::forget(stopper);
                    outcome
                }
                () = stop => {
                    drop(stopper);
                    reply(&self.socket).await
                }
            }
        })
        .await;
        self.reply_due = false;
        let mut outcome = outcome??;
        outcome.stalled = outcome.stalled.max(stalled);
        // A program can keep a core from the judge only for as long as it runs itself.
        if outcome.ending == Ending::Exceeded(Resource::Wall)
            && outcome.stalled > outcome.wall / 4 + outcome.cpu
        {
            return Err(io::Error::other(format!(
                "the machine held it up for {}",
                show_duration(outcome.stalled)
            )));
        }
        Ok(outcome)
    }
}

impl Drop for Instance {
    /// Waits, so that no process and no folder is left when the judge exits.
    fn drop(&mut self) {
        let _ = rustix::net::shutdown(&self.socket, Shutdown::Both);
        let tidied = self.supervisor.wait().is_ok_and(|status| status.success());
        if let (false, Some(scratch)) = (tidied, &self.ready.scratch) {
            let _ = std::fs::remove_dir_all(scratch);
        }
    }
}

/// Also stops the run if its future is dropped.
struct StopOnDrop<'a>(&'a AsyncFd<OwnedFd>);

impl Drop for StopOnDrop<'_> {
    fn drop(&mut self) {
        // A supervisor that has gone has nothing left to stop.
        let _ = wire::send(self.0, &Request::Stop, &[]);
    }
}

async fn reply<T: DeserializeOwned>(socket: &AsyncFd<OwnedFd>) -> io::Result<Reply<T>> {
    let receive = |socket: &OwnedFd| wire::receive(socket, RecvFlags::DONTWAIT);
    match socket.async_io(Interest::READABLE, receive).await {
        Ok((reply, _)) => Ok(reply),
        Err(error) => Err(io::Error::other(format!("the sandbox's supervisor died ({error})"))),
    }
}
