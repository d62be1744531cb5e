//! Decides the system calls that the filter cannot decide alone.
//!
//! A program can change its memory after we read it. So a call is only let through on the strength
//! of its registers, or because Landlock will check it; otherwise the supervisor makes it itself.

use std::io;
use std::path::PathBuf;

use rustix::io::Errno;

use super::file_calls::FileCalls;
use super::process_tree::ProcessTree;
use super::trace::{Syscall, Task};
use crate::supervisor::seccomp::{ADJUSTING, SIGNALLING};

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
    /// Those that the run's processes have sent each other.
    pub signals_sent: Vec<i32>,
}

impl SyscallPolicy {
    pub fn decide(
        &mut self,
        task: Task,
        call: &Syscall,
        tree: &ProcessTree,
        writable: &[PathBuf],
    ) -> Decision {
        let [first, second, third, fourth, ..] = call.args;
        let files = FileCalls { task, process: tree.process_of(task), writable };
        let steer = |paths: &[u64]| {
            files.keep_temporary_files_local(paths);
            Decision::Allow
        };
        match call.number {
            libc::SYS_munmap | libc::SYS_madvise => Decision::Shrinks,
            libc::SYS_mmap | libc::SYS_mremap => Decision::Grows,
            // A socket that connects makes a pair too.
            libc::SYS_socket | libc::SYS_socketpair => {
                self.socket_pairs += 1;
                allow_if(self.socket_pairs <= MAX_SOCKET_PAIRS, Errno::NFILE)
            }
            libc::SYS_bind => allow_if(files.socket_path(second, third).is_ok(), Errno::PERM),
            libc::SYS_listen => Decision::Answer(files.listen(first as i32, second as i32)),
            libc::SYS_connect => Decision::Answer(files.connect(first as i32, second, third)),
            number if SIGNALLING.contains(&number) => self.signal(call, tree),
            number if ADJUSTING.contains(&number) => {
                allow_if(Task(first as i32).is_ours(), Errno::SRCH)
            }
            libc::SYS_fchmod => Decision::Answer(files.chmod(first as i32, None, second)),
            libc::SYS_fchmodat => Decision::Answer(files.chmod(first as i32, Some(second), third)),
            libc::SYS_utimensat => {
                Decision::Answer(files.set_times(first as i32, second, third, fourth as i32))
            }
            libc::SYS_openat | libc::SYS_unlinkat => steer(&[second]),
            libc::SYS_linkat => steer(&[second, fourth]),
            #[cfg(target_arch = "x86_64")]
            libc::SYS_chmod => Decision::Answer(files.chmod(libc::AT_FDCWD, Some(first), second)),
            #[cfg(target_arch = "x86_64")]
            libc::SYS_open | libc::SYS_unlink => steer(&[first]),
            #[cfg(target_arch = "x86_64")]
            libc::SYS_link => steer(&[first, second]),
            _ => Decision::Answer(Err(Errno::NOSYS.into())),
        }
    }

    fn signal(&mut self, call: &Syscall, tree: &ProcessTree) -> Decision {
        let to_thread = matches!(call.number, libc::SYS_tgkill | libc::SYS_rt_tgsigqueueinfo);
        let (id, signal) = (call.args[0] as i32, call.args[1 + usize::from(to_thread)] as i32);
        if (1..=libc::SIGRTMAX()).contains(&signal) && !self.signals_sent.contains(&signal) {
            self.signals_sent.push(signal);
        }
        match id {
            // 0 is its own group.
            ..=0 if call.number == libc::SYS_kill => {
                allow_if(id == 0 || tree.has_group(id.saturating_abs()), Errno::SRCH)
            }
            _ if Task(id).is_ours() => Decision::Allow,
            // Its parent has yet to wait for it, so the call would do nothing and succeed.
            _ if tree.is_zombie(Task(id)) => Decision::Answer(Ok(())),
            _ => Decision::Answer(Err(Errno::SRCH.into())),
        }
    }
}

fn allow_if(allowed: bool, otherwise: Errno) -> Decision {
    if allowed { Decision::Allow } else { Decision::Answer(Err(otherwise.into())) }
}
