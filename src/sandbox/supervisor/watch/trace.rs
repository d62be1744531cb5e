//! `ptrace` and `waitid`, typed.
//!
//! Tracing is what makes up for having no cgroup: the kernel reports every thread and process of
//! a run as it starts and before it goes, and kills them all if the supervisor dies. A task can
//! be killed at any moment, so a request that fails is passed over: its death is reported next.

use std::ffi::c_long;
use std::io;
use std::mem::MaybeUninit;

use rustix::process::{Pid, WaitId, WaitIdOptions, WaitIdStatus, WaitOptions};

use crate::Ending;
use crate::supervisor::seccomp::{ARCHITECTURE, pass};

const OPTIONS: i32 = libc::PTRACE_O_EXITKILL
    | libc::PTRACE_O_TRACECLONE
    | libc::PTRACE_O_TRACEFORK
    | libc::PTRACE_O_TRACEVFORK
    | libc::PTRACE_O_TRACEEXIT
    | libc::PTRACE_O_TRACESECCOMP
    | libc::PTRACE_O_TRACESYSGOOD;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Event {
    /// It is a zombie, whose clock can be read until it is reaped.
    Died(Ending),
    /// It is about to die, and still has its memory.
    Exiting,
    /// It made a thread or a process, to which it lends its memory after `vfork`.
    Spawned {
        lends: bool,
    },
    Executed,
    /// The filter stopped a system call.
    Calling,
    /// The call that we asked to follow has returned.
    Returned,
    Signal(i32),
    /// It was told to stop, as by `SIGSTOP`.
    Suspended,
    /// It has just been born, or there is nothing to do but let it go on.
    Paused,
}

/// The next event of any task, if there is one. Fails once no task is left.
pub fn next_event(block: bool) -> io::Result<Option<(Task, Event)>> {
    let mut info = MaybeUninit::<libc::siginfo_t>::zeroed();
    let flags =
        libc::WEXITED | libc::WNOWAIT | libc::__WALL | if block { 0 } else { libc::WNOHANG };
    // SAFETY: `info` is valid when zeroed, and `waitid` fills in the fields that are read.
    let (id, code, status) = unsafe {
        if libc::waitid(libc::P_ALL, 0, info.as_mut_ptr(), flags) < 0 {
            return Err(io::Error::last_os_error());
        }
        let info = info.assume_init();
        (info.si_pid(), info.si_code, info.si_status())
    };
    let event = match (code, status >> 8, status & 0xff) {
        _ if id == 0 => return Ok(None),
        (libc::CLD_EXITED, ..) => Event::Died(Ending::Exited(status)),
        (libc::CLD_KILLED | libc::CLD_DUMPED, ..) => Event::Died(Ending::Signalled(status)),
        (_, libc::PTRACE_EVENT_EXIT, _) => Event::Exiting,
        (_, libc::PTRACE_EVENT_CLONE | libc::PTRACE_EVENT_FORK, _) => {
            Event::Spawned { lends: false }
        }
        (_, libc::PTRACE_EVENT_VFORK, _) => Event::Spawned { lends: true },
        (_, libc::PTRACE_EVENT_EXEC, _) => Event::Executed,
        (_, libc::PTRACE_EVENT_SECCOMP, _) => Event::Calling,
        (_, libc::PTRACE_EVENT_STOP, signal) if signal != libc::SIGTRAP => Event::Suspended,
        (_, 0, signal) if signal == libc::SIGTRAP | 0x80 => Event::Returned,
        (_, 0, signal) => Event::Signal(signal),
        _ => Event::Paused,
    };
    Ok(Some((Task(id), event)))
}

/// Whether this host lets a process trace its child. Yama may not, nor may a debugger above us.
pub fn can_trace() -> io::Result<bool> {
    let (reader, writer) = rustix::pipe::pipe()?;
    // SAFETY: the supervisor has one thread, so the child is a consistent copy of it.
    let id = unsafe { libc::fork() };
    if id == 0 {
        drop(writer);
        let _ = rustix::io::read(&reader, &mut [0]);
        // SAFETY: it only ends this process.
        unsafe { libc::_exit(0) };
    } else if id < 0 {
        return Err(io::Error::last_os_error());
    }
    let allowed = Task(id).request(libc::PTRACE_SEIZE, 0).is_ok();
    pass::kill(id)?;
    rustix::process::waitpid(Pid::from_raw(id), WaitOptions::empty())?;
    Ok(allowed)
}

/// A thread, by its id. That of a process's first thread is also the id of the process.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Task(pub i32);

pub struct Syscall {
    pub number: c_long,
    pub args: [u64; 6],
}

/// `struct ptrace_syscall_info`, with its union as plain words.
#[repr(C)]
#[derive(Default)]
struct SyscallInfo {
    operation: u32,
    architecture: u32,
    pointers: [u64; 2],
    number_or_result: i64,
    args: [u64; 6],
}

impl Task {
    fn request(self, request: impl Into<i64>, value: usize) -> io::Result<()> {
        // SAFETY: this is used only for requests whose data is a number.
        unsafe { self.exchange(request, 0, value as *mut u8) }
    }

    /// # Safety
    ///
    /// `data` must be what the request expects.
    unsafe fn exchange<T>(
        self,
        request: impl Into<i64>,
        address: usize,
        data: *mut T,
    ) -> io::Result<()> {
        let args = [request.into() as usize, self.0 as usize, address, data.expose_provenance(), 0];
        // SAFETY: the caller vouches for `data`, and `address` is never in our memory.
        unsafe { pass::call(libc::SYS_ptrace, args) }.map(drop)
    }

    /// Sets one byte of its memory, also where that is read-only. `/proc` may be too, so that is no way in.
    pub fn write_byte(self, address: usize, byte: u8) -> io::Result<()> {
        let (offset, mut word) = (address % size_of::<usize>(), [0; size_of::<usize>()]);
        // SAFETY: the system call, unlike the C library's wrapper, stores the word that it reads in `data`.
        unsafe { self.exchange(libc::PTRACE_PEEKDATA, address - offset, &raw mut word) }?;
        word[offset] = byte;
        // SAFETY: this request takes the word itself as its data.
        unsafe {
            self.exchange(
                libc::PTRACE_POKEDATA,
                address - offset,
                usize::from_ne_bytes(word) as *mut u8,
            )
        }
    }

    pub fn attach(self, reports_executions: bool) -> io::Result<()> {
        let more = if reports_executions { libc::PTRACE_O_TRACEEXEC } else { 0 };
        self.request(libc::PTRACE_SEIZE, (OPTIONS | more) as usize)
    }

    /// Asked for only once there is a second task, to spare a plain run the stop.
    pub fn report_executions(self) {
        let _ =
            self.request(libc::PTRACE_SETOPTIONS, (OPTIONS | libc::PTRACE_O_TRACEEXEC) as usize);
    }

    /// Lets it go on, delivering `signal` unless that is 0.
    pub fn resume(self, signal: i32) {
        let _ = self.request(libc::PTRACE_CONT, signal as usize);
    }

    pub fn resume_until_return(self) {
        let _ = self.request(libc::PTRACE_SYSCALL, 0);
    }

    pub fn stay_suspended(self) {
        let _ = self.request(libc::PTRACE_LISTEN, 0);
    }

    fn wait(self, options: WaitIdOptions) -> rustix::io::Result<Option<WaitIdStatus>> {
        let options = options | WaitIdOptions::from_bits_retain(libc::__WALL as u32);
        let id = Pid::from_raw(self.0.max(0)).ok_or(rustix::io::Errno::CHILD)?;
        rustix::process::waitid(WaitId::Pid(id), options)
    }

    /// How its whole process ended. Before Linux 5.17, only reaping tells that.
    pub fn reap(self) -> Option<Ending> {
        let status = self.wait(WaitIdOptions::EXITED).ok()??;
        status
            .exit_status()
            .map(Ending::Exited)
            .or(status.terminating_signal().map(Ending::Signalled))
    }

    /// Keeps its stop from being reported again, and says whether it is still there. If it has been
    /// killed since, the stop is that of its exit, from which no signal would ever move it.
    #[must_use]
    pub fn take_stop(self) -> bool {
        let stop = self.wait(WaitIdOptions::STOPPED | WaitIdOptions::NOHANG).ok().flatten();
        let status = stop.and_then(|stop| stop.trapping_signal());
        status.is_none_or(|status| status >> 8 != libc::PTRACE_EVENT_EXIT)
    }

    /// Whether it belongs to the run: the kernel lets us wait only for what we started or trace.
    pub fn is_ours(self) -> bool {
        self.wait(WaitIdOptions::EXITED | WaitIdOptions::NOHANG | WaitIdOptions::NOWAIT).is_ok()
    }

    /// The task that it spawned, or the id that it had before it executed a program.
    pub fn other(self) -> Option<Task> {
        let mut message: libc::c_ulong = 0;
        // SAFETY: the request writes one `unsigned long`.
        unsafe { self.exchange(libc::PTRACE_GETEVENTMSG, 0, &raw mut message) }.ok()?;
        Some(Task(message as i32))
    }

    fn call_info(self) -> Option<SyscallInfo> {
        let mut info = SyscallInfo::default();
        // SAFETY: the request writes no more than the size given, and any bytes are a `SyscallInfo`.
        unsafe { self.exchange(libc::PTRACE_GET_SYSCALL_INFO, size_of_val(&info), &raw mut info) }
            .ok()?;
        (info.architecture == ARCHITECTURE).then_some(info)
    }

    pub fn call(self) -> Option<Syscall> {
        self.call_info().map(|info| Syscall { number: info.number_or_result, args: info.args })
    }

    /// What the call returned: an error is a negated `errno`.
    pub fn result(self) -> Option<i64> {
        self.call_info().map(|info| info.number_or_result)
    }

    /// Skips the call at which it stopped, and makes that return `result`.
    #[cfg(target_arch = "x86_64")]
    pub fn answer(self, result: i64) -> io::Result<()> {
        for (register, value) in [(libc::ORIG_RAX, -1), (libc::RAX, result)] {
            // SAFETY: this request's data is a number, and its address picks a register.
            unsafe {
                self.exchange(libc::PTRACE_POKEUSER, register as usize * 8, value as *mut u8)
            }?;
        }
        Ok(())
    }

    /// Skips the call at which it stopped, and makes that return `result`.
    #[cfg(target_arch = "aarch64")]
    pub fn answer(self, mut result: i64) -> io::Result<()> {
        const NT_ARM_SYSTEM_CALL: usize = 0x404;
        let mut no_call = -1_i32;
        for (set, iov_base, iov_len) in [
            (NT_ARM_SYSTEM_CALL, (&raw mut no_call).cast(), 4),
            (libc::NT_PRSTATUS as usize, (&raw mut result).cast(), 8),
        ] {
            let mut vector = libc::iovec { iov_base, iov_len };
            // SAFETY: the request reads the vector, which describes a live number of that size.
            unsafe { self.exchange(libc::PTRACE_SETREGSET, set, &raw mut vector) }?;
        }
        Ok(())
    }
}
