// Runs a command as another kind of host would: `host <feature>... -- <command>...`.
// "terminal" gives it one. Any other word takes a feature away.
#define _GNU_SOURCE
#include <assert.h>
#include <errno.h>
#include <fcntl.h>
#include <linux/filter.h>
#include <linux/seccomp.h>
#include <signal.h>
#include <stddef.h>
#include <stdlib.h>
#include <string.h>
#include <sys/ioctl.h>
#include <sys/prctl.h>
#include <sys/syscall.h>
#include <unistd.h>

static void refuse(int call, int error) {
    struct sock_filter filter[] = {
        BPF_STMT(BPF_LD | BPF_W | BPF_ABS, 0),
        BPF_JUMP(BPF_JMP | BPF_JEQ, call, 0, 1),
        BPF_STMT(BPF_RET, SECCOMP_RET_ERRNO | error),
        BPF_STMT(BPF_RET, SECCOMP_RET_ALLOW),
    };
    struct sock_fprog program = {4, filter};
    assert(prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0) == 0);
    assert(prctl(PR_SET_SECCOMP, SECCOMP_MODE_FILTER, &program) == 0);
}

// A child answers in the kernel's place when asked for Landlock's version: 5, that of Linux 6.11.
static void age_landlock(void) {
    struct sock_filter filter[] = {
        BPF_STMT(BPF_LD | BPF_W | BPF_ABS, 0),
        BPF_JUMP(BPF_JMP | BPF_JEQ, SYS_landlock_create_ruleset, 0, 3),
        BPF_STMT(BPF_LD | BPF_W | BPF_ABS, offsetof(struct seccomp_data, args[2])),
        BPF_JUMP(BPF_JMP | BPF_JEQ, 1, 0, 1),
        BPF_STMT(BPF_RET, SECCOMP_RET_USER_NOTIF),
        BPF_STMT(BPF_RET, SECCOMP_RET_ALLOW),
    };
    struct sock_fprog program = {6, filter};
    assert(prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0) == 0);
    int calls = syscall(SYS_seccomp, SECCOMP_SET_MODE_FILTER, SECCOMP_FILTER_FLAG_NEW_LISTENER, &program);
    assert(calls >= 0);
    pid_t parent = getpid();
    if (fork()) return;
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    while (getppid() == parent) {
        struct seccomp_notif call = {0};
        if (ioctl(calls, SECCOMP_IOCTL_NOTIF_RECV, &call)) continue;
        ioctl(calls, SECCOMP_IOCTL_NOTIF_SEND, &(struct seccomp_notif_resp){.id = call.id, .val = 5});
    }
    _exit(0);
}

int main(int argc, char **argv) {
    while (strcmp(*++argv, "--")) {
        if (!strcmp(*argv, "no-namespaces")) refuse(SYS_unshare, EPERM);
        if (!strcmp(*argv, "no-mount")) refuse(SYS_mount, EACCES);
        if (!strcmp(*argv, "no-landlock")) refuse(SYS_landlock_create_ruleset, ENOSYS);
        if (!strcmp(*argv, "no-signal-scope")) age_landlock();
        if (!strcmp(*argv, "no-ptrace")) refuse(SYS_ptrace, EPERM);
        if (!strcmp(*argv, "terminal")) {
            int master = posix_openpt(O_RDWR | O_NOCTTY);
            assert(master >= 0 && unlockpt(master) == 0 && setsid() >= 0);
            assert(open(ptsname(master), O_RDWR) >= 0 && open("/dev/tty", O_RDWR) >= 0);
            assert(symlink(ptsname(master), "terminal") == 0);
        }
    }
    execvp(argv[1], argv + 1);
    abort();
}
