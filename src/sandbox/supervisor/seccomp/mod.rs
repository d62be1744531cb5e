//! The seccomp policy: what is allowed, what is refused, and what stops for `watch::syscalls` to see.

mod allowed;
mod bpf;
pub mod pass;

use std::io;

use libc::*;

pub use self::bpf::ARCHITECTURE;
use self::bpf::Action::{self, Allow, Fail, Kill, Trace};
use self::bpf::Rule;
use self::bpf::Test::{self, AtLeast, Is, Masked};
use crate::Mode;
use crate::wire::Setup;

/// Memory is read just before this much of it is given back, so that no peak is missed.
const LARGE_RELEASE: u32 = 4 << 20;
/// The kernel may refuse this much outright, and the crash that follows is for want of memory.
const HUGE_REQUEST: u32 = 1 << 30;

/// Calls whose first argument is the process or thread to signal.
pub const SIGNALLING: &[c_long] =
    &[SYS_kill, SYS_tkill, SYS_tgkill, SYS_rt_sigqueueinfo, SYS_rt_tgsigqueueinfo];
/// Calls whose first argument is the process or thread to adjust, or 0 for the caller.
pub const ADJUSTING: &[c_long] =
    &[SYS_prlimit64, SYS_sched_setaffinity, SYS_sched_setscheduler, SYS_sched_setparam];

/// Calls that change permissions, with the index of the mode.
const CHMODS: &[(c_long, u32)] = &[
    (SYS_fchmod, 1),
    (SYS_fchmodat, 2),
    #[cfg(target_arch = "x86_64")]
    (SYS_chmod, 1),
];
/// Calls that open a path, with the index of the flags. The mode comes next.
const OPENS: &[(c_long, u32)] = &[
    (SYS_openat, 2),
    #[cfg(target_arch = "x86_64")]
    (SYS_open, 1),
];

/// Filters this process and all that it starts.
pub fn install(setup: &Setup, traced: bool) -> io::Result<()> {
    let Setup { mode, symlinks, .. } = *setup;
    let mut policy = Policy::default();
    if traced {
        policy.watch_memory();
    }
    let (otherwise, foreign) = if mode == Mode::None {
        (Allow, Allow)
    } else {
        if !setup.pipes.is_empty() {
            policy.take_no_locks();
        }
        policy.guard_other_processes(traced);
        policy.guard_the_machine();
        policy.guard_sockets(traced);
        policy.guard_files(symlinks);

        if mode == Mode::Landlock {
            policy.fill_in_for_landlock(traced, setup.write.is_some());
        }
        // After the refusals: the first rule that matches decides.
        if traced {
            policy.steer_temporary_files(mode);
        }
        policy.always(allowed::EVERYWHERE, Allow);
        policy.always(allowed::ON_THIS_ARCHITECTURE, Allow);
        (Fail(ENOSYS), Kill)
    };
    let mut program = bpf::compile(&policy.0, otherwise, foreign, pass::issue()?);
    let program = sock_fprog { len: program.len() as u16, filter: program.as_mut_ptr() };
    rustix::thread::set_no_new_privs(true)?;
    // Without this flag, kernels before 5.16 slow a filtered program down to guard it from Spectre.
    let flags = SECCOMP_FILTER_FLAG_SPEC_ALLOW;
    // SAFETY: the kernel copies the program, whose length is given, before the call returns.
    match unsafe { syscall(SYS_seccomp, SECCOMP_SET_MODE_FILTER, flags, &raw const program) } {
        0 => Ok(()),
        _ => Err(io::Error::last_os_error()),
    }
}

#[derive(Default)]
struct Policy(Vec<Rule>);

impl Policy {
    fn when(&mut self, call: c_long, tests: &[Test], action: Action) {
        self.0.push(Rule { call, tests: tests.to_vec(), action });
    }

    fn always(&mut self, calls: &[c_long], action: Action) {
        for &call in calls {
            self.when(call, &[], action);
        }
    }

    /// Allows a call with these values of one argument, and fails it with any other.
    fn only(&mut self, call: c_long, index: u32, values: &[i32], errno: i32) {
        for &value in values {
            self.when(call, &[Is(index, value)], Allow);
        }
        self.when(call, &[], Fail(errno));
    }

    fn watch_memory(&mut self) {
        self.when(SYS_mmap, &[AtLeast(1, HUGE_REQUEST), has(2, PROT_WRITE)], Trace);
        self.when(SYS_mmap, &[has(3, MAP_SHARED)], Trace);
        self.when(SYS_mremap, &[AtLeast(2, HUGE_REQUEST)], Trace);
        self.when(SYS_munmap, &[AtLeast(1, LARGE_RELEASE)], Trace);
        self.when(SYS_madvise, &[AtLeast(1, LARGE_RELEASE), Is(2, MADV_DONTNEED)], Trace);
    }

    /// Two sandboxes see the same libraries, so each could see the other's lock on one. Runtimes
    /// that lock their own files go on as if they had.
    fn take_no_locks(&mut self) {
        self.always(&[SYS_flock], Fail(0));
        for command in [F_SETLK, F_SETLKW, F_OFD_SETLK, F_OFD_SETLKW] {
            self.when(SYS_fcntl, &[Is(1, command)], Fail(0));
        }
    }

    fn guard_other_processes(&mut self, traced: bool) {
        // Untraced, signals are left to the PID namespace or to Landlock, for `abort` needs them.
        self.always(SIGNALLING, if traced { Trace } else { Allow });
        for &call in ADJUSTING {
            self.when(call, &[Is(0, 0)], Allow);
            // Mono complains on standard output if it cannot schedule its own threads.
            let untraced = Fail(if call == SYS_sched_setscheduler { 0 } else { EPERM });
            self.when(call, &[], if traced { Trace } else { untraced });
        }
        self.when(SYS_setpriority, &[Is(0, PRIO_PROCESS as i32), Is(1, 0)], Allow);
        // It may start a group but not join one, such as the supervisor's.
        self.only(SYS_setpgid, 1, &[0], EPERM);
        self.always(&[SYS_setpriority, SYS_ptrace], Fail(EPERM));
        // Left out: owners for `SIGIO`, which is a way to signal, and leases, which block others.
        let commands = [
            F_DUPFD,
            F_DUPFD_CLOEXEC,
            F_GETFD,
            F_SETFD,
            F_GETFL,
            F_SETFL,
            F_GETLK,
            F_SETLK,
            F_SETLKW,
            F_OFD_GETLK,
            F_OFD_SETLK,
            F_OFD_SETLKW,
            F_GETPIPE_SZ,
            F_SETPIPE_SZ,
        ];
        self.only(SYS_fcntl, 1, &commands, EINVAL);
    }

    fn guard_the_machine(&mut self) {
        // No new namespaces, and no child out of the supervisor's sight. `clone3` keeps its flags
        // where a filter cannot read them, so it is not allowed at all.
        let escapes = CLONE_NEWUSER
            | CLONE_NEWNS
            | CLONE_NEWPID
            | CLONE_NEWNET
            | CLONE_NEWIPC
            | CLONE_NEWUTS
            | CLONE_NEWCGROUP
            | CLONE_UNTRACED
            | CLONE_PARENT;
        self.when(SYS_clone, &[Masked(0, escapes, 0)], Allow);
        self.always(&[SYS_clone, SYS_unshare], Fail(EPERM));
        let requests = [FIONREAD, FIONBIO, FIOCLEX, FIONCLEX].map(|request| request as i32);
        self.only(SYS_ioctl, 1, &requests, ENOTTY);
        // Left out above all: `PR_SET_DUMPABLE`, which would hide its memory from the supervisor.
        let options = [
            PR_SET_NAME,
            PR_GET_NAME,
            PR_SET_PDEATHSIG,
            PR_GET_DUMPABLE,
            PR_SET_TIMERSLACK,
            PR_GET_TIMERSLACK,
            PR_SET_NO_NEW_PRIVS,
            PR_GET_NO_NEW_PRIVS,
            PR_CAPBSET_READ,
        ];
        self.only(SYS_prctl, 0, &options, EINVAL);
    }

    /// Unix stream sockets, between the program's own processes. A datagram socket could send to any
    /// named socket.
    fn guard_sockets(&mut self, traced: bool) {
        let unix = |kind| [Is(0, AF_UNIX), Masked(1, !(SOCK_CLOEXEC | SOCK_NONBLOCK), kind)];
        for kind in [SOCK_STREAM, SOCK_SEQPACKET] {
            self.when(SYS_socketpair, &unix(kind), if traced { Trace } else { Allow });
        }
        if traced {
            self.when(SYS_socket, &unix(SOCK_STREAM), Trace);
            self.always(&[SYS_bind, SYS_listen, SYS_connect], Trace);
            self.when(SYS_setsockopt, &[Is(1, SOL_SOCKET), Is(2, SO_REUSEADDR)], Allow);
        }
        self.always(&[SYS_socket, SYS_socketpair], Fail(EPERM));
    }

    /// The C library and Python name the host's folders for these, whatever `TMPDIR` says.
    fn steer_temporary_files(&mut self, mode: Mode) {
        for &(call, flags) in OPENS {
            self.when(call, &[has(flags, O_TMPFILE)], Trace);
            if mode == Mode::Landlock {
                self.when(call, &[has(flags, O_RDWR | O_CREAT | O_EXCL)], Trace);
                self.when(call, &[has(flags, O_RDWR | O_NOFOLLOW)], Trace);
            }
        }
        if mode == Mode::Landlock {
            self.always(&[SYS_linkat, SYS_unlinkat], Trace);
            #[cfg(target_arch = "x86_64")]
            self.always(&[SYS_link, SYS_unlink], Trace);
        }
    }

    fn guard_files(&mut self, symlinks: bool) {
        // No set-ID file. Nor one to execute but not read, which would run hidden from /proc.
        for (mask, bits) in [(S_ISUID, S_ISUID), (S_ISGID, S_ISGID), (S_IRUSR | S_IXUSR, S_IXUSR)] {
            let forbidden = |index| Masked(index, mask as i32, bits as i32);
            for &(call, mode) in CHMODS {
                self.when(call, &[forbidden(mode)], Fail(EPERM));
            }
            for &(call, flags) in OPENS {
                for making in [O_CREAT, O_TMPFILE] {
                    self.when(call, &[has(flags, making), forbidden(flags + 1)], Fail(EPERM));
                }
            }
            #[cfg(target_arch = "x86_64")]
            self.when(SYS_creat, &[forbidden(1)], Fail(EPERM));
        }
        self.when(SYS_umask, &[has(0, S_IRUSR as i32)], Fail(EPERM));
        // The judge reads what programs leave, and must find no link or pipe.
        let linking = if symlinks { Allow } else { Fail(EPERM) };
        self.always(&[SYS_symlinkat], linking);
        #[cfg(target_arch = "x86_64")]
        self.always(&[SYS_symlink], linking);
        self.always(&[SYS_mknodat, SYS_fchown, SYS_fchownat], Fail(EPERM));
        #[cfg(target_arch = "x86_64")]
        self.always(&[SYS_mknod, SYS_chown, SYS_lchown], Fail(EPERM));
        // `fallocate` could fill a disk between two readings. Callers fall back to writing.
        self.always(&[SYS_fallocate], Fail(EOPNOTSUPP));
        // Copying a file passes over its attributes on this error, and on no other.
        for calls in [
            [SYS_getxattr, SYS_lgetxattr, SYS_fgetxattr],
            [SYS_listxattr, SYS_llistxattr, SYS_flistxattr],
            [SYS_setxattr, SYS_lsetxattr, SYS_fsetxattr],
            [SYS_removexattr, SYS_lremovexattr, SYS_fremovexattr],
        ] {
            self.always(&calls, Fail(EOPNOTSUPP));
        }
    }

    /// Landlock does not guard a file's permissions or times, nor before Linux 6.2 its length.
    fn fill_in_for_landlock(&mut self, traced: bool, has_output: bool) {
        self.always(&[SYS_truncate], Fail(EPERM));
        self.always(&[SYS_utimensat], if traced { Trace } else { Fail(EPERM) });
        #[cfg(target_arch = "x86_64")]
        self.always(&[SYS_utime, SYS_utimes, SYS_futimesat], Fail(EPERM));
        for &(call, flags) in OPENS {
            self.when(call, &[Masked(flags, O_ACCMODE | O_TRUNC, O_TRUNC)], Fail(EACCES));
            // Landlock takes this odd mode for neither reading nor writing, and lets it pass.
            self.when(call, &[has(flags, O_WRONLY | O_RDWR)], Fail(EACCES));
        }
        // Untraced, nobody can tell whose file it is. A build must not fail for that, so its call
        // does nothing and returns 0, and the supervisor makes its output executable afterwards.
        let untraced = Fail(if has_output { 0 } else { EPERM });
        for &(call, _) in CHMODS {
            self.when(call, &[], if traced { Trace } else { untraced });
        }
    }
}

fn has(index: u32, bits: i32) -> Test {
    Masked(index, bits, bits)
}
