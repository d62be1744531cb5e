//! Starts a program. The child borrows the supervisor's memory, as after `vfork`, because copying
//! it would cost as much as a small run. Unlike `vfork`, the supervisor goes on, to attach to it.

use std::ffi::{CString, OsStr, OsString, c_char, c_int, c_void};
use std::mem::{ManuallyDrop, MaybeUninit};
use std::os::fd::{AsRawFd, OwnedFd, RawFd};
use std::path::Path;
use std::rc::Rc;
use std::sync::atomic::{AtomicI32, AtomicU32, Ordering};
use std::{io, ptr};

use rustix::process::{Pid, Resource, Rlimit, Signal, getrlimit, setrlimit};
use rustix::thread::{CpuSet, futex};

use super::scratch::c_path;
use crate::wire::Job;
use crate::{cores, failed_to};

const STACK_BYTES: usize = 64 << 10;

/// What is the same for every child.
pub struct Host {
    supervisor: Pid,
    /// The cores to give back, if the supervisor has fewer.
    cores: Option<CpuSet>,
    half_of_memory: u64,
    hard_stack_limit: Option<u64>,
    hard_file_limit: u64,
}

impl Host {
    pub fn new(cores: &[usize]) -> Self {
        let machine = rustix::system::sysinfo();
        Self {
            supervisor: rustix::process::getpid(),
            cores: (cores.len() > cores::all().len()).then(|| cores::set_of(cores)),
            half_of_memory: machine.totalram / 2 * u64::from(machine.mem_unit),
            hard_stack_limit: getrlimit(Resource::Stack).maximum,
            hard_file_limit: getrlimit(Resource::Fsize).maximum.unwrap_or(u64::MAX),
        }
    }

    /// glibc gives every thread a stack of this size, which the kernel refuses if it is more than
    /// the machine has. The hard limit stays: solutions raise the soft one and expect no error.
    fn stack_limit(&self, memory: u64) -> Rlimit {
        let maximum = self.hard_stack_limit;
        let current = memory.min(self.half_of_memory).min(maximum.unwrap_or(u64::MAX));
        Rlimit { current: Some(current), maximum }
    }

    fn file_limit(&self, disk: u64) -> Rlimit {
        let limit = Some(disk.min(self.hard_file_limit));
        Rlimit { current: limit, maximum: limit }
    }
}

/// All that the child needs, made beforehand: it must not allocate.
struct Launch {
    supervisor: Pid,
    cores: Option<CpuSet>,
    argv: Strings,
    env: Strings,
    dir: CString,
    streams: [RawFd; 3],
    ruleset: Option<RawFd>,
    stack_limit: Rlimit,
    file_limit: Rlimit,
    ignore_sigpipe: bool,
    released: AtomicU32,
    /// The kernel zeroes it once the child no longer uses our memory.
    borrowing: AtomicU32,
    /// Why the child did not start, kept apart from any exit status that a program could forge.
    errno: AtomicI32,
}

/// A null-terminated array of C strings.
struct Strings {
    _owned: Vec<CString>,
    pointers: Vec<*const c_char>,
}

impl Strings {
    fn new(strings: impl Iterator<Item = impl AsRef<OsStr>>) -> io::Result<Self> {
        let owned = strings.map(c_path).collect::<io::Result<Vec<_>>>()?;
        let pointers = owned.iter().map(|string| string.as_ptr()).chain([ptr::null()]).collect();
        Ok(Self { _owned: owned, pointers })
    }
}

pub struct Child {
    id: i32,
    memory: ManuallyDrop<(Rc<Launch>, Vec<u8>)>,
}

impl Child {
    /// Creates the process, which waits for [`Child::release`].
    pub fn hold(
        host: &Host,
        job: &Job,
        scratch: &Path,
        streams: Vec<OwnedFd>,
        ruleset: Option<RawFd>,
    ) -> io::Result<Self> {
        let ([input, output, error], false) = (&streams[..], job.argv.is_empty()) else {
            return Err(io::Error::other("a command needs a program and three streams"));
        };
        let launch = Rc::new(Launch {
            supervisor: host.supervisor,
            cores: host.cores,
            argv: Strings::new(job.argv.iter())?,
            env: Strings::new(environment(job, scratch))?,
            dir: c_path(scratch.join(job.dir.as_deref().unwrap_or_default()))?,
            streams: [input, output, error].map(AsRawFd::as_raw_fd),
            ruleset,
            stack_limit: host.stack_limit(job.limits.memory.0),
            file_limit: host.file_limit(job.limits.disk.0),
            ignore_sigpipe: job.ignore_sigpipe,
            released: AtomicU32::new(0),
            borrowing: AtomicU32::new(1),
            errno: AtomicI32::new(0),
        });
        let mut stack = Vec::<u8>::with_capacity(STACK_BYTES);
        let top = stack.as_mut_ptr().wrapping_add(STACK_BYTES).map_addr(|top| top & !15);
        // SAFETY: the child runs on a stack of its own and only reads `launch`, apart from its
        // atomics. `drop` frees neither while the child uses them. Every signal is blocked and
        // has no handler. The child shares our `errno`, which we leave alone until it has let go.
        let id = unsafe {
            libc::clone(
                child_main,
                top.cast(),
                libc::CLONE_VM | libc::CLONE_CHILD_CLEARTID | libc::SIGCHLD,
                Rc::as_ptr(&launch).cast_mut().cast(),
                ptr::null_mut::<c_int>(),
                ptr::null_mut::<c_void>(),
                launch.borrowing.as_ptr(),
            )
        };
        if id < 0 {
            return Err(failed_to("create a process")(io::Error::last_os_error()));
        }
        Ok(Self { id, memory: ManuallyDrop::new((launch, stack)) })
    }

    fn launch(&self) -> &Launch {
        &self.memory.0
    }

    pub fn id(&self) -> i32 {
        self.id
    }

    pub fn release(&self) {
        self.launch().released.store(1, Ordering::Release);
        let _ = futex::wake(&self.launch().released, futex::Flags::PRIVATE, 1);
    }

    /// Until then, its memory is the supervisor's.
    pub fn is_on_its_own(&self) -> bool {
        self.launch().borrowing.load(Ordering::Acquire) == 0
    }

    /// Whether a child that has ended got as far as its program.
    pub fn started(&self, job: &Job) -> io::Result<()> {
        match self.launch().errno.load(Ordering::Acquire) {
            0 => Ok(()),
            errno => Err(io::Error::from_raw_os_error(errno))
                .map_err(failed_to(format_args!("run {}", job.argv[0].display()))),
        }
    }
}

impl Drop for Child {
    fn drop(&mut self) {
        if self.launch().released.load(Ordering::Relaxed) == 0 && !self.is_on_its_own() {
            let _ = super::seccomp::pass::kill(self.id);
            let _ = rustix::process::waitpid(
                Pid::from_raw(self.id),
                rustix::process::WaitOptions::empty(),
            );
        }
        if self.is_on_its_own() {
            // SAFETY: the child no longer uses the memory, and nor will we.
            unsafe { ManuallyDrop::drop(&mut self.memory) };
        }
    }
}

fn environment<'a>(job: &'a Job, scratch: &'a Path) -> impl Iterator<Item = OsString> + 'a {
    const OURS: [&str; 2] = ["HOME", "TMPDIR"];
    let given = job.env.iter().map(|(name, value)| (name.as_os_str(), value.as_os_str()));
    given
        .filter(|(name, _)| !OURS.iter().any(|ours| name == ours))
        .chain(OURS.map(|name| (OsStr::new(name), scratch.as_os_str())))
        .map(|(name, value)| [name, value].join(OsStr::new("=")))
}

extern "C" fn child_main(launch: *mut c_void) -> c_int {
    // SAFETY: `hold` passes a `Launch` that lives until this process executes a program or exits.
    let launch = unsafe { &*launch.cast::<Launch>() };
    let Err(error) = execute(launch);
    launch.errno.store(error.raw_os_error().unwrap_or(libc::EINVAL), Ordering::Release);
    127
}

fn execute(launch: &Launch) -> io::Result<std::convert::Infallible> {
    let check =
        |result: libc::c_long| if result < 0 { Err(io::Error::last_os_error()) } else { Ok(()) };
    rustix::process::set_parent_process_death_signal(Some(Signal::KILL))?;
    if rustix::process::getppid() != Some(launch.supervisor) {
        return Err(rustix::io::Errno::SRCH.into());
    }
    while launch.released.load(Ordering::Acquire) == 0 {
        let _ = futex::wait(&launch.released, futex::Flags::PRIVATE, 0, None);
    }
    // A group of its own, so that `kill(0)` reaches nothing else.
    rustix::process::setpgid(None, None)?;
    rustix::process::chdir(launch.dir.as_c_str())?;
    setrlimit(Resource::Stack, launch.stack_limit)?;
    setrlimit(Resource::Fsize, launch.file_limit)?;
    if let Some(cores) = &launch.cores {
        rustix::thread::sched_setaffinity(None, cores)?;
    }
    // SAFETY: these calls change only this process's own descriptors, signals and rights. The set
    // is initialised before it is read, and both arrays are of C strings and end in null.
    unsafe {
        for (target, stream) in (0..).zip(launch.streams) {
            check(libc::dup2(stream, target).into())?;
        }
        if let Some(ruleset) = launch.ruleset {
            check(libc::syscall(libc::SYS_landlock_restrict_self, ruleset, 0))?;
        }
        if launch.ignore_sigpipe {
            libc::signal(libc::SIGPIPE, libc::SIG_IGN);
        }
        let mut none = MaybeUninit::uninit();
        libc::sigemptyset(none.as_mut_ptr());
        libc::sigprocmask(libc::SIG_SETMASK, none.as_ptr(), ptr::null_mut());
        let (argv, env) = (&launch.argv.pointers, &launch.env.pointers);
        libc::execve(argv[0], argv.as_ptr(), env.as_ptr());
    }
    Err(io::Error::last_os_error())
}
