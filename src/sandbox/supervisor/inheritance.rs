//! Sheds what the supervisor inherited from the judge, so that programs do not inherit it in turn.

use std::io;
use std::mem::MaybeUninit;
use std::os::fd::{FromRawFd, OwnedFd};

use rustix::fs::Mode;
use rustix::process::{Resource, Rlimit, getrlimit, setrlimit};
use rustix::thread::{CapabilitySet, CapabilitySets};

use crate::failed_to;

const MAX_OPEN_FILES: u64 = 1024;

/// Returns a descriptor that is readable while `SIGCHLD` is pending.
pub fn reset() -> io::Result<OwnedFd> {
    // Leaves the terminal, and the process group that Ctrl-C is sent to.
    rustix::process::setsid()?;
    let _ = rustix::thread::set_name(c"sprague-sandbox");
    close_stray_descriptors()?;
    rustix::process::chdir("/")?;
    rustix::process::umask(Mode::from_raw_mode(0o022));
    // Not 0: only a limit of exactly 1 also stops cores from being piped to a crash reporter.
    cap(Resource::Core, 1)?;
    // A huge page would charge 2 MiB for one byte, on some machines and not on others.
    let _ = rustix::thread::disable_transparent_huge_pages(true);
    // If the machine does run out of memory, the kernel should end our programs first.
    let _ = std::fs::write("/proc/self/oom_score_adj", "1000");
    take_over_signals()
}

/// After the mounts, each of which takes a descriptor.
pub fn cap_open_files() -> io::Result<()> {
    Ok(cap(Resource::Nofile, MAX_OPEN_FILES)?)
}

/// Sets a limit that cannot be raised again, as near to `value` as we are allowed.
fn cap(resource: Resource, value: u64) -> rustix::io::Result<()> {
    let value = Some(getrlimit(resource).maximum.map_or(value, |maximum| maximum.min(value)));
    setrlimit(resource, Rlimit { current: value, maximum: value })
}

fn close_stray_descriptors() -> io::Result<()> {
    let open: Vec<i32> = std::fs::read_dir("/proc/self/fd")?
        .filter_map(|entry| entry.ok()?.file_name().to_str()?.parse().ok())
        .collect();
    for descriptor in open.into_iter().filter(|&descriptor| descriptor > 2) {
        // SAFETY: the process has just started, and nothing in it owns a descriptor above 2.
        unsafe { libc::close(descriptor) };
    }
    Ok(())
}

/// Blocks every signal: a supervisor must stay to tidy up when the judge is told to go.
fn take_over_signals() -> io::Result<OwnedFd> {
    let mut set = MaybeUninit::uninit();
    // SAFETY: `sigfillset` initialises the set before it is read, no handler is installed, and a
    // descriptor that `signalfd` returns belongs to nobody else.
    unsafe {
        libc::sigfillset(set.as_mut_ptr());
        libc::sigprocmask(libc::SIG_SETMASK, set.as_ptr(), std::ptr::null_mut());
        // An ignored signal would stay ignored in programs.
        for signal in 1..=libc::SIGRTMAX() {
            libc::signal(signal, libc::SIG_DFL);
        }
        libc::sigemptyset(set.as_mut_ptr());
        libc::sigaddset(set.as_mut_ptr(), libc::SIGCHLD);
        match libc::signalfd(-1, set.as_ptr(), libc::SFD_CLOEXEC | libc::SFD_NONBLOCK) {
            -1 => Err(io::Error::last_os_error()),
            descriptor => Ok(OwnedFd::from_raw_fd(descriptor)),
        }
    }
}

/// Only root has groups to leave, and the right to.
pub fn leave_groups() {
    let _ = rustix::thread::set_thread_groups(&[]);
}

/// With `no_new_privs`, which comes with the filter, not even root regains them by `execve`.
pub fn drop_capabilities() -> io::Result<()> {
    leave_groups();
    empty_bounding_set();
    let none = CapabilitySet::empty();
    let sets = CapabilitySets { effective: none, permitted: none, inheritable: none };
    rustix::thread::set_capabilities(None, sets).map_err(failed_to("drop capabilities"))
}

/// Stops at the last capability that the kernel knows, or at once if we never had any.
pub fn empty_bounding_set() {
    for bit in 0..u64::BITS {
        let capability = CapabilitySet::from_bits_retain(1 << bit);
        if rustix::thread::remove_capability_from_bounding_set(capability).is_err() {
            break;
        }
    }
}
