//! Runs a command under limits. It knows nothing of problems or verdicts.
//!
//! A [`Sandbox`] makes an [`Instance`] for a [`View`] of the files, and that runs each [`Command`] to
//! an [`Outcome`]. The instance is the judge's end of a socket. At the other end a `supervisor`
//! process confines itself once, then starts, watches and ends each command. `docs/sandbox.md` has
//! the promises.

mod cgroup;
mod cores;
mod files;
mod instance;
mod named_pipe;
mod signals;
mod stall;
mod supervisor;
mod ulimits;
mod view;
mod wire;

use std::ffi::OsString;
use std::io;
use std::os::fd::OwnedFd;
use std::path::PathBuf;
use std::time::Duration;

use serde::{Deserialize, Serialize};
use sprague_base::units::Size;

pub use self::cores::pin;
pub use self::files::{dates_next_write, has_room, sealed_file, widen};
pub use self::instance::Instance;
pub use self::named_pipe::NamedPipe;
pub use self::signals::{is_ignored, signal_cause, signal_name};
pub use self::ulimits::{hard_stack_limit, low_ulimits, ulimit_behind};

/// What confines a program.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Mode {
    Namespaces,
    Landlock,
    None,
}

impl Mode {
    pub fn name(self) -> &'static str {
        match self {
            Self::Namespaces => "namespaces",
            Self::Landlock => "landlock",
            Self::None => "none",
        }
    }
}

/// Never returns in a process that the sandbox started as its helper. Call it before any thread.
pub fn enter_helper_mode() {
    if std::env::args_os().next().is_some_and(|name| name == supervisor::NAME) {
        supervisor::main();
    }
}

/// A mode that is known to work on this machine.
#[derive(Clone, Debug)]
pub struct Sandbox {
    mode: Mode,
    traced: bool,
}

impl Sandbox {
    /// `None` takes the strongest mode that works here, which may be `Mode::None`.
    pub async fn choose(wanted: Option<Mode>) -> io::Result<Self> {
        ulimits::lift_soft_limits();
        // It holds unpacked archives, and the answers that checkers are given.
        sprague_base::private::hide(std::env::temp_dir());
        if let Some(mode) = wanted {
            return Self::attempt(mode).await;
        }
        for mode in [Mode::Namespaces, Mode::Landlock] {
            match Self::attempt(mode).await {
                Ok(sandbox) => return Ok(sandbox),
                Err(error) => tracing::debug!("{error}"),
            }
        }
        Self::attempt(Mode::None).await
    }

    /// Only building a whole instance tells: some hosts grant namespaces, then refuse to mount in them.
    async fn attempt(mode: Mode) -> io::Result<Self> {
        match Instance::new(mode, &View::default()).await {
            Ok(instance) => {
                let traced = instance.is_traced();
                tokio::task::spawn_blocking(|| drop(instance));
                Ok(Self { mode, traced })
            }
            Err(error) => {
                let name = mode.name();
                Err(io::Error::other(format!("the `{name}` sandbox does not work here: {error}")))
            }
        }
    }

    pub fn mode(&self) -> Mode {
        self.mode
    }

    /// Part of the key of whatever a program makes: unconfined, it may have read the answers.
    pub fn confines(&self) -> bool {
        self.mode != Mode::None
    }

    /// Whether a program that is otherwise confined can signal the user's other processes.
    pub fn lets_signals_out(&self) -> bool {
        self.mode == Mode::Landlock && !self.traced && !supervisor::landlock_confines_signals()
    }

    /// The promises that this mode cannot keep on this machine, a sentence each.
    pub fn gaps(&self) -> Vec<String> {
        let gaps = [
            (self.mode == Mode::None, "Programs can do whatever you can, to any of your files."),
            (
                self.mode == Mode::Landlock,
                "Programs can learn the size and dates of a file whose path they guess.",
            ),
            (
                !self.traced,
                "ptrace is not allowed here, so short-lived children and brief peaks of memory \
                 may go uncounted, and shared memory does.",
            ),
            (
                !self.traced && self.mode == Mode::Landlock,
                "Without ptrace, programs can leave children if their supervisor is killed.",
            ),
            (self.lets_signals_out(), "Without ptrace, programs can signal your processes."),
        ];
        gaps.into_iter().filter(|(open, _)| *open).map(|(_, gap)| gap.to_owned()).collect()
    }

    pub async fn instance(&self, view: &View) -> io::Result<Instance> {
        Instance::new(self.mode, view).await
    }
}

/// Says which step failed, since the kernel's error alone does not.
fn failed_to<E: Into<io::Error>>(step: impl std::fmt::Display) -> impl FnOnce(E) -> io::Error {
    move |error| {
        let error = error.into();
        io::Error::new(error.kind(), format!("cannot {step}: {error}"))
    }
}

/// What a program sees beyond the system's own programs and libraries, at the host's paths.
#[derive(Clone, Debug, Default)]
pub struct View {
    /// Files and folders to read and execute, less what is private. Missing ones are passed over.
    pub read: Vec<PathBuf>,
    /// The same, for those that are meant for this program, private or not.
    pub given: Vec<PathBuf>,
    /// A folder to write in, which outlasts the run and counts against `ResourceLimits::disk`.
    pub write: Option<PathBuf>,
    /// Folders of named pipes, which it may read and write. It can change nothing else in them, and
    /// takes no file locks, through which programs that run side by side could talk.
    pub pipes: Vec<PathBuf>,
    /// It may make symbolic links, so nothing that it leaves may be followed outside the sandbox.
    pub symlinks: bool,
}

/// What to run, and under which limits.
#[derive(Clone, Debug)]
pub struct Command {
    /// The first is an absolute path.
    pub argv: Vec<OsString>,
    /// The whole environment, but for `HOME` and `TMPDIR`, which name the scratch folder.
    pub env: Vec<(OsString, OsString)>,
    /// The working directory, within the view. `None` is the scratch folder, and a plain name is a
    /// new folder in that, which gets the `links`.
    pub dir: Option<PathBuf>,
    /// Files and folders of the view that are linked into the scratch folder, under their names.
    pub links: Vec<PathBuf>,
    pub limits: ResourceLimits,
    /// Writing to a closed pipe fails with `EPIPE` and does not kill.
    pub ignore_sigpipe: bool,
}

/// A run is ended when it passes one of these.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct ResourceLimits {
    pub cpu: Duration,
    /// Time spent waiting for a free core does not count, up to a generous cap.
    pub wall: Duration,
    /// Memory in use, not address space. The stack may take all of it.
    pub memory: Size,
    pub disk: Size,
}

/// Pipes, or a `sealed_file`: a program could open any other file again, for writing.
pub struct Stdio {
    pub input: OwnedFd,
    pub output: OwnedFd,
    pub error: OwnedFd,
}

/// How a run ended, and what it used.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Outcome {
    pub ending: Ending,
    /// Of all threads and children. It may be over the limit whatever the ending, as may `memory`.
    pub cpu: Duration,
    pub wall: Duration,
    /// How long the program was ready to run and had no core.
    pub starved: Duration,
    /// How long the supervisor or the judge stood still, as after Ctrl-Z.
    pub stalled: Duration,
    /// A signal that ended one of its processes, and that none of them was seen to send.
    pub killed_by: Option<i32>,
    pub memory: Size,
    /// It is known to have started no thread and no process.
    pub was_alone: bool,
}

/// Why a run is over.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Ending {
    Exited(i32),
    Signalled(i32),
    /// The sandbox ended it.
    Exceeded(Resource),
    /// The caller's `stop` ended it.
    Stopped,
}

/// What a run can use too much of.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Resource {
    Cpu,
    Wall,
    Memory,
    Disk,
    Processes,
}
