//! What a fatal signal is called, and what usually brings it about.

const SIGNALS: &[(i32, &str, Option<&str>)] = &[
    (libc::SIGSEGV, "SIGSEGV", Some("an index out of bounds, a bad pointer or a stack overflow")),
    (libc::SIGABRT, "SIGABRT", Some("a failed assertion, an uncaught exception or a damaged heap")),
    (libc::SIGFPE, "SIGFPE", Some("an integer division or remainder by zero")),
    (libc::SIGILL, "SIGILL", Some("a missing return, or an instruction that this CPU lacks")),
    (libc::SIGTRAP, "SIGTRAP", Some("a missing return, or other undefined behaviour")),
    (libc::SIGBUS, "SIGBUS", Some("a bad pointer, or reading past the end of a mapped file")),
    (libc::SIGPIPE, "SIGPIPE", Some("writing after the reader has gone")),
    (libc::SIGKILL, "SIGKILL", Some("the program killed itself, or the machine ran out of memory")),
    (libc::SIGSYS, "SIGSYS", Some("a system call that the sandbox forbids")),
    (libc::SIGXFSZ, "SIGXFSZ", Some("writing too large a file")),
    (libc::SIGALRM, "SIGALRM", Some("a timer that the program set ran out")),
    (libc::SIGXCPU, "SIGXCPU", None),
    (libc::SIGHUP, "SIGHUP", None),
    (libc::SIGINT, "SIGINT", None),
    (libc::SIGQUIT, "SIGQUIT", None),
    (libc::SIGTERM, "SIGTERM", None),
    (libc::SIGUSR1, "SIGUSR1", None),
    (libc::SIGUSR2, "SIGUSR2", None),
    (libc::SIGVTALRM, "SIGVTALRM", None),
    (libc::SIGPROF, "SIGPROF", None),
];

/// `SIGSEGV`, or `signal 40` for one that has no name.
pub fn signal_name(signal: i32) -> String {
    let known = SIGNALS.iter().find(|row| row.0 == signal);
    known.map_or_else(|| format!("signal {signal}"), |row| row.1.to_owned())
}

/// The usual cause, worded to follow "usually".
pub fn signal_cause(signal: i32) -> Option<&'static str> {
    SIGNALS.iter().find(|row| row.0 == signal)?.2
}

/// Whether this process ignores the signal.
pub fn is_ignored(signal: i32) -> bool {
    // SAFETY: all zeros is a valid `sigaction`, and with no new action the call only fills it in.
    unsafe {
        let mut action: libc::sigaction = std::mem::zeroed();
        libc::sigaction(signal, std::ptr::null(), &mut action) == 0
            && action.sa_sigaction == libc::SIG_IGN
    }
}
