// Tries the one thing that its input names, and prints "allowed" or "denied".
#define _GNU_SOURCE
#include <dirent.h>
#include <fcntl.h>
#include <linux/capability.h>
#include <netinet/in.h>
#include <sched.h>
#include <signal.h>
#include <stddef.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/inotify.h>
#include <sys/ptrace.h>
#include <sys/resource.h>
#include <sys/shm.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <sys/un.h>
#include <sys/xattr.h>
#include <unistd.h>
#include <utime.h>

static char action[64], target[4096];
#define ON(name) if (!strcmp(action, name))

static int attempt(void) {
    int number = !strcmp(target, "parent") ? getppid() : atoi(target);

    ON("read") return open(target, O_RDONLY) >= 0;
    ON("list") {
        char *name = strrchr(target, '/');
        *name++ = 0;
        DIR *folder = opendir(target);
        for (struct dirent *entry; folder && (entry = readdir(folder));)
            if (!strcmp(entry->d_name, name)) return 1;
        return 0;
    }
    ON("watch") return inotify_add_watch(inotify_init(), target, IN_OPEN) >= 0;
    ON("getenv") return getenv(target) != NULL;
    ON("descriptor") return fcntl(number, F_GETFD) >= 0;

    ON("create") return open(target, O_WRONLY | O_CREAT, 0600) >= 0;
    ON("append") return open(target, O_WRONLY | O_APPEND) >= 0;
    ON("truncate") return truncate(target, 0) == 0;
    ON("open-truncating") return open(target, O_RDONLY | O_TRUNC) >= 0;
    ON("remove") return unlink(target) == 0;
    ON("link") return link(target, "link") == 0;
    ON("chmod") return chmod(target, 0755) == 0;
    ON("fchmod") return fchmod(open(target, O_RDONLY), 0755) == 0;
    ON("chown") return chown(target, getuid(), -1) == 0;
    ON("utime") return utime(target, NULL) == 0;
    ON("xattr") return setxattr(target, "user.probe", "1", 1, 0) == 0;
    ON("symlink") return symlink(target, "link") == 0;
    ON("fifo") return mkfifo("fifo", 0600) == 0;
    ON("set-user-id") return open("file", O_WRONLY | O_CREAT, 04700) >= 0;
    ON("memfd") return syscall(SYS_memfd_create, "hoard", 0) >= 0;
    ON("sysv") return shmctl(shmget(IPC_PRIVATE, 4096, 0600), IPC_RMID, NULL) == 0;

    ON("tcp") {
        struct sockaddr_in to = {AF_INET, htons(number), {htonl(INADDR_LOOPBACK)}};
        return connect(socket(AF_INET, SOCK_STREAM, 0), (void *)&to, sizeof to) == 0;
    }
    ON("udp") {
        struct sockaddr_in to = {AF_INET, htons(number), {htonl(INADDR_LOOPBACK)}};
        return sendto(socket(AF_INET, SOCK_DGRAM, 0), "x", 1, 0, (void *)&to, sizeof to) == 1;
    }
    struct sockaddr_un to = {AF_UNIX};
    strncpy(to.sun_path, target, sizeof to.sun_path - 1);
    socklen_t length = offsetof(struct sockaddr_un, sun_path) + strlen(to.sun_path);
    if (target[0] == '@') to.sun_path[0] = 0;
    ON("unix") return connect(socket(AF_UNIX, SOCK_STREAM, 0), (void *)&to, length) == 0;
    ON("listen") {
        int own = socket(AF_UNIX, SOCK_STREAM, 0);
        return bind(own, (void *)&to, length) == 0 && listen(own, 1) == 0;
    }
    ON("unix-pair") {
        int pair[2];
        return socketpair(AF_UNIX, SOCK_DGRAM, 0, pair) == 0 &&
               sendto(pair[0], "x", 1, 0, (void *)&to, length) == 1;
    }

    // A signal that does nothing, and settings that stay as they are.
    ON("kill") return kill(number, SIGWINCH) == 0;
    ON("tgkill") return syscall(SYS_tgkill, number, number, SIGWINCH) == 0;
    ON("sigqueue") return sigqueue(number, SIGWINCH, (union sigval){0}) == 0;
    ON("pidfd") return syscall(SYS_pidfd_open, number, 0) >= 0;
    ON("sigio") return fcntl(1, F_SETOWN, number) == 0;
    ON("join-group") return setpgid(0, number) == 0;
    ON("trace") return ptrace(PTRACE_SEIZE, number, 0, 0) == 0;
    ON("renice") return setpriority(PRIO_PROCESS, number, getpriority(PRIO_PROCESS, 0)) == 0;
    ON("prlimit") {
        struct rlimit limit;
        return prlimit(number, RLIMIT_CPU, NULL, &limit) == 0;
    }
    ON("affinity") {
        cpu_set_t cores;
        sched_getaffinity(0, sizeof cores, &cores);
        return sched_setaffinity(number, sizeof cores, &cores) == 0;
    }
    ON("inspect-parent") {
        char path[sizeof target + 32];
        snprintf(path, sizeof path, "/proc/%d/%s", getppid(), target);
        return open(path, O_RDONLY) >= 0;
    }
    ON("capabilities") {
        struct __user_cap_header_struct header = {_LINUX_CAPABILITY_VERSION_3, 0};
        struct __user_cap_data_struct data[2];
        return syscall(SYS_capget, &header, data) != 0 || data[0].permitted || data[1].permitted;
    }
    abort();
}

int main(void) {
    if (scanf("%63s %4095[^\n]", action, target) < 1) abort();
    if (!strcmp(target, "itself")) {
        memset(target, 0, sizeof target);
        if (readlink("/proc/self/exe", target, sizeof target - 1) < 0) abort();
    }
    puts(attempt() ? "allowed" : "denied");
}
