//! Decides the system calls that the filter cannot decide alone.
//!
//! A program can change its memory after we read it. So a call is only let through on the strength
//! of its registers, or because Landlock will check it; otherwise the supervisor makes it itself.

use std::ffi::OsStr;
use std::fs::{self, File};
use std::io;
use std::os::fd::{AsRawFd, OwnedFd};
use std::os::unix::ffi::OsStrExt;
use std::os::unix::fs::FileExt;
use std::path::PathBuf;

use rustix::fs::{Mode, OFlags};
use rustix::io::Errno;

use super::trace::{Syscall, Task};
use crate::sandbox::supervisor::scratch::c_path;
use crate::sandbox::supervisor::seccomp::{ADJUSTING, SIGNALLING, pass};

/// Their buffers are memory that no process is charged for.
const MAX_SOCKET_PAIRS: usize = 128;

pub enum Decision {
    Allow,
    /// Skip the call, and return this from it.
    Answer(io::Result<()>),
    /// It gives memory back.
    Shrinks,
    /// It asks for memory, and the result matters.
    Grows,
}

#[derive(Default)]
pub struct SyscallPolicy {
    socket_pairs: usize,
}

impl SyscallPolicy {
    pub fn decide(&mut self, task: Task, call: &Syscall, writable: &[PathBuf]) -> Decision {
        let [first, second, third, fourth, ..] = call.args;
        let chmod = |file: io::Result<OwnedFd>, mode| {
            Decision::Answer(file.and_then(|file| chmod_within(&file, mode, writable)))
        };
        match call.number {
            libc::SYS_munmap | libc::SYS_madvise => Decision::Shrinks,
            libc::SYS_mmap | libc::SYS_mremap => Decision::Grows,
            libc::SYS_socketpair => {
                self.socket_pairs += 1;
                allow_if(self.socket_pairs <= MAX_SOCKET_PAIRS, Errno::NFILE)
            }
            // 0 is its own group, and a group is named after the process that started it.
            libc::SYS_kill => {
                let id = (first as i32).saturating_abs();
                allow_if(id == 0 || Task(id).is_ours(), Errno::SRCH)
            }
            number if SIGNALLING.contains(&number) || ADJUSTING.contains(&number) => {
                allow_if(Task(first as i32).is_ours(), Errno::SRCH)
            }
            libc::SYS_fchmod => chmod(open_descriptor(task, first as i32), second),
            libc::SYS_fchmodat => chmod(open_path(task, first as i32, second), third),
            #[cfg(target_arch = "x86_64")]
            libc::SYS_chmod => chmod(open_path(task, libc::AT_FDCWD, first), second),
            libc::SYS_openat | libc::SYS_unlinkat => keep_semaphores_local(task, &[second]),
            libc::SYS_linkat => keep_semaphores_local(task, &[second, fourth]),
            #[cfg(target_arch = "x86_64")]
            libc::SYS_unlink => keep_semaphores_local(task, &[first]),
            #[cfg(target_arch = "x86_64")]
            libc::SYS_link => keep_semaphores_local(task, &[first, second]),
            _ => Decision::Answer(Err(Errno::NOSYS.into())),
        }
    }
}

fn allow_if(allowed: bool, otherwise: Errno) -> Decision {
    if allowed { Decision::Allow } else { Decision::Answer(Err(otherwise.into())) }
}

/// Linkers mark their output executable, so `chmod` cannot simply be refused.
fn chmod_within(file: &OwnedFd, mode: u64, writable: &[PathBuf]) -> io::Result<()> {
    let handle = format!("/proc/self/fd/{}", file.as_raw_fd());
    let path = fs::read_link(&handle)?;
    if !writable.iter().any(|folder| path.starts_with(folder) && path != *folder) {
        return Err(Errno::PERM.into());
    }
    pass::chmod(&c_path(handle)?, Mode::from_raw_mode(mode as u32 & 0o777))
}

fn open_descriptor(task: Task, descriptor: i32) -> io::Result<OwnedFd> {
    let link = match descriptor {
        libc::AT_FDCWD => format!("/proc/{}/cwd", task.0),
        _ => format!("/proc/{}/fd/{descriptor}", task.0),
    };
    Ok(rustix::fs::open(link, OFlags::PATH | OFlags::CLOEXEC, Mode::empty())?)
}

fn open_path(task: Task, folder: i32, address: u64) -> io::Result<OwnedFd> {
    let mut bytes = [0; libc::PATH_MAX as usize];
    let length = memory(task)?.read_at(&mut bytes, address)?;
    let end = memchr::memchr(0, &bytes[..length]).ok_or(Errno::NAMETOOLONG)?;
    let (folder, path) = (open_descriptor(task, folder)?, OsStr::from_bytes(&bytes[..end]));
    Ok(rustix::fs::openat(folder, path, OFlags::PATH | OFlags::CLOEXEC, Mode::empty())?)
}

/// Python's `multiprocessing` needs POSIX semaphores, which glibc keeps in the host's `/dev/shm`.
/// The path is rewritten, in place, to one in the working directory.
fn keep_semaphores_local(task: Task, paths: &[u64]) -> Decision {
    const SHARED: &[u8; 13] = b"/dev/shm/sem.";
    const LOCAL: &[u8; 13] = b".////////sem.";
    if let Ok(memory) = memory(task) {
        for &address in paths {
            let mut start = [0; SHARED.len()];
            if memory.read_exact_at(&mut start, address).is_ok() && start == *SHARED {
                let _ = memory.write_all_at(LOCAL, address);
            }
        }
    }
    Decision::Allow
}

fn memory(task: Task) -> io::Result<File> {
    File::options().read(true).write(true).open(format!("/proc/{}/mem", task.0))
}
