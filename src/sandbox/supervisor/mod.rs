//! The process at the far end of an instance: this same binary, on one thread.
//!
//! Whatever can be inherited (namespaces, mounts, the seccomp filter) is set up here once, so that
//! a run costs little more than a spawn. It lives until the judge's end of the socket closes,
//! however the judge went, and then takes its programs and its scratch folder with it.

mod inheritance;
mod landlock;
mod namespaces;
mod scratch;
mod seccomp;
mod spawn;
mod watch;

use std::io;
use std::os::fd::{AsFd, BorrowedFd, OwnedFd};
use std::path::Path;

use rustix::net::RecvFlags;

use self::landlock::Landlock;
pub use self::landlock::confines_signals as landlock_confines_signals;
use self::scratch::Scratch;
use self::spawn::{Child, Host};
pub use self::watch::MAX_TASKS;
use self::watch::Watch;
use super::view::Shown;
use super::wire::{self, Job, Ready, Reply, Request, Setup};
use super::{Ending, Mode, Outcome, failed_to};

/// The `argv[0]` that makes this binary a supervisor.
pub const NAME: &str = "sprague-supervisor";

pub fn main() -> ! {
    let ended = serve(io::stdin().as_fd());
    let dismissed = ended.is_err_and(|error| error.kind() == io::ErrorKind::UnexpectedEof);
    std::process::exit(i32::from(!dismissed))
}

fn serve(judge: BorrowedFd) -> io::Result<()> {
    let (setup, attached) = wire::receive::<Setup>(judge, RecvFlags::empty())?;
    let mut supervisor = match Supervisor::new(&setup, wire::read_attachment(attached)?) {
        Ok(supervisor) => supervisor,
        Err(error) => return wire::send(judge, &Reply::<Ready>::Err(error.into()), &[]),
    };
    let scratch = supervisor.scratch.on_host().map(Into::into);
    wire::send(judge, &Reply::Ok(Ready { traced: supervisor.traced, scratch }), &[])?;
    loop {
        if let (Request::Run(job), streams) = wire::receive(judge, RecvFlags::empty())? {
            let reply: Reply<Outcome> = supervisor.run(&job, streams, judge).map_err(Into::into);
            wire::send(judge, &reply, &[])?;
        }
    }
}

struct Supervisor {
    host: Host,
    scratch: Scratch,
    landlock: Option<Landlock>,
    /// Whether this host lets us trace our children.
    traced: bool,
    /// Readable when a child has news.
    children: OwnedFd,
}

impl Supervisor {
    fn new(setup: &Setup, shown: Vec<Shown>) -> io::Result<Self> {
        let children = inheritance::reset()?;
        let write = setup.write.as_deref().map(Path::new);
        let temporary = Path::new(&setup.temporary);
        let (scratch, landlock) = match setup.mode {
            Mode::Namespaces => (Scratch::mounted(namespaces::enter(&shown, write)?, write)?, None),
            Mode::Landlock => {
                let scratch = Scratch::create(temporary, write)?;
                let landlock = Landlock::new(shown, scratch.writable(), &setup.pipes)?;
                inheritance::drop_capabilities()?;
                (scratch, Some(landlock))
            }
            Mode::None => (Scratch::create(temporary, write)?, None),
        };
        inheritance::cap_open_files()?;
        // Orphans come to us, to be counted and ended.
        rustix::process::set_child_subreaper(Some(rustix::process::getpid()))?;
        let traced = watch::can_trace()?;
        match seccomp::install(setup, traced) {
            // Unconfined, the filter only sharpens the measurements.
            Err(_) if setup.mode == Mode::None => {}
            installed => installed.map_err(failed_to("install a seccomp filter"))?,
        }
        Ok(Self { host: Host::new(&setup.cores), scratch, landlock, traced, children })
    }

    fn run(&mut self, job: &Job, streams: Vec<OwnedFd>, judge: BorrowedFd) -> io::Result<Outcome> {
        self.scratch.prepare(job).map_err(failed_to("prepare the scratch folder"))?;
        let ruleset = self.landlock.as_mut().map(Landlock::ruleset).transpose()?;
        let child = Child::hold(&self.host, job, self.scratch.path(), streams, ruleset)?;
        if let Some(landlock) = &mut self.landlock {
            landlock.show_own_proc(child.id())?;
        }
        let watch = Watch::new(&child, job, &mut self.scratch, self.traced)?;
        let outcome = watch.run(self.children.as_fd(), judge);
        child.started(job)?;
        if self.landlock.is_some() && !self.traced {
            self.scratch.make_output_executable()?;
        }
        if outcome.ending != Ending::Exited(0) || !self.scratch.is_empty() {
            self.scratch.check_room()?;
        }
        Ok(outcome)
    }
}
