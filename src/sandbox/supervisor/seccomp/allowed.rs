//! The system calls that programs may make, unless a rule of the policy says otherwise.
//! Any other seems not to exist, and libraries fall back as they would on an older kernel.

use libc::*;

#[rustfmt::skip]
pub const EVERYWHERE: &[c_long] = &[
    // Reading and writing what is open
    SYS_read, SYS_write, SYS_readv, SYS_writev, SYS_pread64, SYS_pwrite64, SYS_preadv, SYS_pwritev,
    SYS_preadv2, SYS_pwritev2, SYS_lseek, SYS_close, SYS_close_range, SYS_dup, SYS_dup3, SYS_pipe2,
    SYS_splice, SYS_tee, SYS_copy_file_range, SYS_ftruncate, SYS_fsync, SYS_fdatasync, SYS_flock,
    SYS_readahead, SYS_sendto, SYS_recvfrom, SYS_recvmsg, SYS_shutdown, SYS_getsockopt,
    SYS_getsockname, SYS_getpeername, SYS_sendfile, SYS_fadvise64, SYS_sendmsg, SYS_accept, SYS_accept4,
    // Paths, which the mounts or Landlock confine
    SYS_openat, SYS_fstat, SYS_newfstatat, SYS_statx, SYS_statfs, SYS_fstatfs, SYS_faccessat,
    SYS_faccessat2, SYS_readlinkat, SYS_getdents64, SYS_getcwd, SYS_chdir, SYS_fchdir, SYS_mkdirat,
    SYS_unlinkat, SYS_linkat, SYS_renameat2, SYS_truncate, SYS_umask, SYS_utimensat, SYS_fchmod,
    SYS_fchmodat,
    // Memory
    SYS_brk, SYS_mmap, SYS_munmap, SYS_mremap, SYS_mprotect, SYS_madvise, SYS_msync, SYS_mincore,
    SYS_mlock, SYS_munlock, SYS_membarrier, SYS_get_mempolicy, SYS_set_mempolicy, SYS_mbind,
    SYS_pkey_alloc, SYS_pkey_free, SYS_pkey_mprotect,
    // Waiting and time
    SYS_futex, SYS_ppoll, SYS_pselect6, SYS_epoll_create1, SYS_epoll_ctl, SYS_epoll_pwait,
    SYS_epoll_pwait2, SYS_eventfd2, SYS_nanosleep, SYS_clock_nanosleep, SYS_clock_gettime,
    SYS_clock_getres, SYS_gettimeofday, SYS_times, SYS_getitimer, SYS_setitimer, SYS_timer_create,
    SYS_timer_settime, SYS_timer_gettime, SYS_timer_getoverrun, SYS_timer_delete,
    SYS_timerfd_create, SYS_timerfd_settime, SYS_timerfd_gettime, SYS_sched_yield,
    SYS_restart_syscall,
    // Its own processes and threads
    SYS_clone, SYS_execve, SYS_execveat, SYS_exit, SYS_exit_group, SYS_wait4, SYS_waitid,
    SYS_set_tid_address, SYS_set_robust_list, SYS_rseq, SYS_setsid, SYS_personality, SYS_setuid,
    SYS_setgid, SYS_setresuid, SYS_setresgid,
    // Its own signals
    SYS_rt_sigaction, SYS_rt_sigprocmask, SYS_rt_sigreturn, SYS_rt_sigpending, SYS_rt_sigsuspend,
    SYS_rt_sigtimedwait, SYS_sigaltstack, SYS_signalfd4,
    // Facts
    SYS_getpid, SYS_getppid, SYS_gettid, SYS_getpgid, SYS_getsid, SYS_getuid, SYS_geteuid,
    SYS_getgid, SYS_getegid, SYS_getresuid, SYS_getresgid, SYS_getgroups, SYS_capget, SYS_getrusage,
    SYS_getpriority, SYS_getcpu, SYS_getrandom, SYS_uname, SYS_sysinfo, SYS_sched_getaffinity,
    SYS_sched_getparam, SYS_sched_getscheduler, SYS_sched_get_priority_min,
    SYS_sched_get_priority_max,
    // Giving up more rights
    SYS_landlock_create_ruleset, SYS_landlock_add_rule, SYS_landlock_restrict_self,
];

/// Older forms of the above.
#[cfg(target_arch = "x86_64")]
#[rustfmt::skip]
pub const ON_THIS_ARCHITECTURE: &[c_long] = &[
    SYS_open, SYS_creat, SYS_stat, SYS_lstat, SYS_access, SYS_readlink, SYS_getdents, SYS_mkdir,
    SYS_rmdir, SYS_unlink, SYS_link, SYS_rename, SYS_chmod, SYS_utime, SYS_utimes, SYS_futimesat,
    SYS_pipe, SYS_dup2, SYS_poll, SYS_select, SYS_epoll_create, SYS_epoll_wait, SYS_eventfd,
    SYS_signalfd, SYS_pause, SYS_alarm, SYS_time, SYS_fork, SYS_vfork, SYS_getpgrp, SYS_arch_prctl,
    SYS_renameat, SYS_getrlimit, SYS_setrlimit,
];

/// `renameat`, `getrlimit` and `setrlimit`, which `libc` does not name here.
#[cfg(target_arch = "aarch64")]
pub const ON_THIS_ARCHITECTURE: &[c_long] = &[38, 163, 164];
