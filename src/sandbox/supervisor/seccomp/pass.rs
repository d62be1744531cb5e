//! The calls that the supervisor may make and its programs may not.
//!
//! Installing a filter costs a quarter of a small run, so the supervisor installs it once, on
//! itself, and programs inherit it. The filter lets through any call whose sixth argument is a
//! random number that only the supervisor knows. No program can learn it: `execve` clears the
//! registers and the memory, and reading a filter back takes root's powers.

use std::ffi::{CStr, c_long};
use std::io;
use std::os::fd::{AsRawFd, BorrowedFd, FromRawFd, OwnedFd};
use std::sync::atomic::{AtomicU64, Ordering};

use rustix::fs::{AtFlags, Mode};

static PASS: AtomicU64 = AtomicU64::new(0);

pub(super) fn issue() -> io::Result<u64> {
    let pass = getrandom::u64().map_err(|error| io::Error::other(error.to_string()))?;
    PASS.store(pass, Ordering::Relaxed);
    Ok(pass)
}

/// # Safety
///
/// `args` must be valid for the system call.
pub unsafe fn call(number: c_long, args: [usize; 5]) -> io::Result<c_long> {
    let [a, b, c, d, e] = args;
    // SAFETY: the caller vouches for five arguments, and none of these calls reads a sixth.
    match unsafe { libc::syscall(number, a, b, c, d, e, PASS.load(Ordering::Relaxed)) } {
        -1 => Err(io::Error::last_os_error()),
        result => Ok(result),
    }
}

const CWD: usize = libc::AT_FDCWD as usize;

fn address(string: &CStr) -> usize {
    string.as_ptr().expose_provenance()
}

/// Kills a process, or with a negative id a group. It must be ours and not yet reaped, for only
/// then can its id not have passed to another.
pub fn kill(id: i32) -> io::Result<()> {
    assert!(id.abs() > 1, "{id} is not one process or group");
    // SAFETY: no argument is a pointer.
    unsafe { call(libc::SYS_kill, [id as usize, libc::SIGKILL as usize, 0, 0, 0]) }.map(drop)
}

pub fn chmod(path: &CStr, mode: Mode) -> io::Result<()> {
    // SAFETY: the path is a C string.
    unsafe { call(libc::SYS_fchmodat, [CWD, address(path), mode.bits() as usize, 0, 0]) }.map(drop)
}

/// `times` is two `timespec`s, or `None` for the present.
pub fn set_times(path: &CStr, times: Option<&[u8; 32]>) -> io::Result<()> {
    let times = times.map_or(0, |times| times.as_ptr().expose_provenance());
    // SAFETY: the path is a C string, and the kernel reads 32 bytes of times if there are any.
    unsafe { call(libc::SYS_utimensat, [CWD, address(path), times, 0, 0]) }.map(drop)
}

/// A copy of another process's descriptor.
pub fn copy_descriptor(process: i32, descriptor: i32) -> io::Result<OwnedFd> {
    // SAFETY: no argument is a pointer, and each call returns a new descriptor.
    unsafe {
        let process = OwnedFd::from_raw_fd(call(
            libc::SYS_pidfd_open,
            [process as usize, 0, 0, 0, 0],
        )? as i32);
        let args = [process.as_raw_fd() as usize, descriptor as usize, 0, 0, 0];
        Ok(OwnedFd::from_raw_fd(call(libc::SYS_pidfd_getfd, args)? as i32))
    }
}

pub fn listen(socket: BorrowedFd, backlog: i32) -> io::Result<()> {
    // SAFETY: no argument is a pointer.
    unsafe { call(libc::SYS_listen, [socket.as_raw_fd() as usize, backlog as usize, 0, 0, 0]) }
        .map(drop)
}

/// Connects a Unix socket, and gives up soon if the listener's queue is full.
pub fn connect(socket: BorrowedFd, path: &CStr) -> io::Result<()> {
    let socket = socket.as_raw_fd() as usize;
    let wait_at_most = |tv_usec| {
        let time = libc::timeval { tv_sec: 0, tv_usec };
        let (level, name) = (libc::SOL_SOCKET as usize, libc::SO_SNDTIMEO as usize);
        let args = [socket, level, name, (&raw const time).expose_provenance(), size_of_val(&time)];
        // SAFETY: the kernel reads `time`, whose size is given.
        unsafe { call(libc::SYS_setsockopt, args) }
    };
    let name = [&(libc::AF_UNIX as u16).to_ne_bytes(), path.to_bytes_with_nul()].concat();
    wait_at_most(20_000)?;
    // SAFETY: the kernel reads `name`, whose length is given.
    let connected = unsafe {
        call(libc::SYS_connect, [socket, name.as_ptr().expose_provenance(), name.len(), 0, 0])
    };
    wait_at_most(0).and(connected).map(drop)
}

pub fn symlink(target: &CStr, path: &CStr) -> io::Result<()> {
    // SAFETY: both paths are C strings.
    unsafe { call(libc::SYS_symlinkat, [address(target), CWD, address(path), 0, 0]) }.map(drop)
}

pub fn unlink(folder: BorrowedFd, name: &CStr, flags: AtFlags) -> io::Result<()> {
    let args = [folder.as_raw_fd() as usize, address(name), flags.bits() as usize, 0, 0];
    // SAFETY: the name is a C string.
    unsafe { call(libc::SYS_unlinkat, args) }.map(drop)
}

pub fn remount(path: &CStr, options: &CStr) -> io::Result<()> {
    let flags = (libc::MS_REMOUNT | libc::MS_NOSUID | libc::MS_NODEV) as usize;
    // SAFETY: the path and the options are C strings, and a remount takes no source or type.
    unsafe { call(libc::SYS_mount, [0, address(path), 0, flags, address(options)]) }.map(drop)
}
