// Does what its input orders, as "<order> <amount> <count>", and prints "done".
// Amounts are in milliseconds or MiB.
#define _GNU_SOURCE
#include <assert.h>
#include <errno.h>
#include <fcntl.h>
#include <pthread.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

#define MIB (1L << 20)
#define ON(name) if (!strcmp(order, name))
#define TIMES for (long i = 0; i < count; i++)

static char order[64], block[MIB];
static long amount, count = 1;

static void *spin(void *unused) {
    struct timespec used;
    do {
        for (volatile int i = 0; i < 20000; i++) {}
        clock_gettime(CLOCK_THREAD_CPUTIME_ID, &used);
    } while (used.tv_sec * 1000 + used.tv_nsec / 1000000 < amount);
    return unused;
}

static void *touch(volatile char *memory, long mib) {
    for (long i = 0; i < mib * MIB; i += 4096) memory[i] = 1;
    return (void *)memory;
}

static void *map(long mib, int flags) {
    return mmap(NULL, mib * MIB, PROT_READ | PROT_WRITE, MAP_ANONYMOUS | flags, -1, 0);
}

static void *hold(void *unused) {
    touch(malloc(amount * MIB), amount);
    usleep(300000);
    return unused;
}

static void *nap(void *unused) { return usleep(300000), unused; }

static void *hold_and_exit(void *unused) {
    hold(unused);
    puts("done");
    exit(0);
}

static void *breed(void *unused) {
    static _Atomic int born;
    pthread_t thread;
    for (int i = 0; i < 2 && born++ < 100; i++) pthread_create(&thread, NULL, breed, NULL);
    pause();
    return unused;
}

static void start_breeding(void) {
    pthread_t thread;
    pthread_create(&thread, NULL, breed, NULL);
    usleep(300);
}

static void *become_echo(void *unused) {
    execl("/bin/echo", "echo", "done", NULL);
    return unused;
}

static void threads(void *(*work)(void *)) {
    static pthread_t all[2000];
    TIMES assert(pthread_create(&all[i], NULL, work, NULL) == 0);
    TIMES pthread_join(all[i], NULL);
}

// Linux refuses a new thread, with EAGAIN, while another thread is in `execve`.
static void execute_from_threads(void) {
    pthread_t thread;
    TIMES while (pthread_create(&thread, NULL, become_echo, NULL) == EAGAIN) {}
    pause();
}

// Waits for the end of a pipe, and so needs no `wait`.
static void children(void *(*work)(void *), int orphaned) {
    int ends[2];
    assert(pipe(ends) == 0);
    TIMES if (fork() == 0) {
        if (!orphaned || fork() == 0) work(NULL);
        _exit(0);
    }
    close(ends[1]);
    assert(read(ends[0], block, 1) == 0);
}

static int fill(long index) {
    char name[32];
    sprintf(name, "file%ld", index);
    int file = open(name, O_WRONLY | O_CREAT, 0600);
    for (long i = 0; i < amount; i++) (void)!write(file, block, MIB);
    ON("nameless-files") unlink(name);
    return file;
}

static void *borrow(void *unused) {
    if (vfork() == 0) nap(NULL), _exit(0);
    return unused;
}

static void *pass(void *unused) { return unused; }

static void use_time(void) {
    ON("spin") spin(NULL);
    ON("spin-threads") threads(spin);
    ON("spin-children") children(spin, 0);
    ON("spin-orphans") children(spin, 1);
    ON("spin-unwaited") signal(SIGCHLD, SIG_IGN), children(spin, 0);
    ON("sleep") usleep(amount * 1000);
    ON("suspend") raise(SIGSTOP);
    ON("await-input") {
        int ends[2];
        assert(pipe(ends) == 0);
        alarm(60);
        (void)!read(ends[0], block, 1);
    }
}

static void use_memory(void) {
    ON("touch") touch(malloc(amount * MIB), amount);
    ON("spike") TIMES munmap(touch(map(amount, MAP_PRIVATE), amount), amount * MIB);
    ON("reserve") touch(map(amount, MAP_PRIVATE | MAP_NORESERVE), count);
    ON("reserve-shared") touch(map(amount, MAP_SHARED | MAP_NORESERVE), count);
    ON("hoard-shared") TIMES madvise(touch(map(amount, MAP_SHARED), amount), amount * MIB, MADV_DONTNEED);
    ON("hold-threads") threads(hold);
    ON("hold-children") children(hold, 0);
    ON("hold-headless") {
        pthread_t thread;
        pthread_create(&thread, NULL, hold_and_exit, NULL);
        pthread_exit(NULL);
    }
    ON("share-by-fork") touch(malloc(amount * MIB), amount), children(nap, 0);
    ON("share-by-vfork") {
        touch(malloc(amount * MIB), amount);
        if (vfork() == 0) nap(NULL), _exit(0);
    }
    ON("share-by-spawning") touch(malloc(amount * MIB), amount), threads(borrow);
    ON("huge-pages") {
        char *sparse = map(amount, MAP_PRIVATE);
        madvise(sparse, amount * MIB, MADV_HUGEPAGE);
        for (long i = 0; i < amount; i++) sparse[i * MIB] = 1;
    }
    ON("share-input") {
        assert((fcntl(0, F_GETFL) & O_ACCMODE) == O_RDONLY);
        assert(*(char *)mmap(NULL, 1, PROT_READ, MAP_SHARED, 0, 0) == 's');
    }
    ON("read-input") while (read(0, block, MIB) > 0) {}
    ON("map-input") {
        long size = lseek(0, 0, SEEK_END);
        volatile char *input = mmap(NULL, size, PROT_READ, MAP_PRIVATE, 0, 0);
        for (long i = 0; i < size; i += 4096) (void)input[i];
        munmap((void *)input, size);
    }
}

static void use_the_rest(void) {
    ON("nap-children") children(nap, 0);
    ON("exit-while-breeding") start_breeding();
    ON("execute-while-breeding") start_breeding(), become_echo(NULL);
    ON("execute-from-thread") execute_from_threads();
    ON("brief-threads") TIMES {
        pthread_t thread;
        pthread_attr_t small;
        pthread_attr_init(&small), pthread_attr_setstacksize(&small, 1 << 17);
        assert(pthread_create(&thread, &small, pass, NULL) == 0 && pthread_detach(thread) == 0);
    }
    ON("nap-threads") threads(nap);
    ON("zombies") TIMES if (fork() == 0) _exit(0);
    ON("files") TIMES close(fill(i));
    ON("nameless-files") {
        TIMES fill(i);
        nap(NULL);
    }
    ON("litter") {
        assert(access("litter", F_OK) != 0 && mkdir("litter", 0700) == 0);
        int top = open(".", O_RDONLY);
        assert(chdir("litter") == 0);
        TIMES assert(mkdir("0", 0700) == 0 && mkdir("locked", 0) == 0 && chdir("0") == 0);
        fchmod(top, 0);
    }
    ON("chatter") for (long i = 0; i < amount; i++) fwrite(memset(block, ' ', MIB), 1, MIB, stdout);
    ON("chatter-then-read") {
        for (long i = 0; i < amount; i++) fwrite(memset(block, ' ', MIB), 1, MIB, stdout);
        fflush(stdout);
        while (read(0, block, MIB) > 0) {}
    }
    ON("complain") {
        fputs("first words\n", stderr);
        for (long i = 0; i < amount; i++) fwrite(memset(block, 'e', MIB), 1, MIB, stderr);
        if (count == 0) exit(3);
    }
    ON("done-then-exit") puts("done"), exit(amount);
    ON("done-then-abort") puts("done"), fflush(stdout), abort();
    // Children in sessions of their own, named so that the test can find them.
    ON("daemons") {
        sprintf(block, "left%ld", amount);
        for (int i = 0; i < 3; i++) if (fork() == 0) {
            setsid();
            if (fork() == 0) prctl(PR_SET_NAME, block), sleep(60);
            _exit(0);
        }
        usleep(count * 1000);
    }
    ON("tmpfile") assert(fputs("x", tmpfile()) >= 0);
    ON("everyday") {
        int pair[2], status;
        assert(open("/dev/stdin", O_RDONLY) >= 0 && open("/dev/stdout", O_WRONLY) >= 0);
        assert(fopen("/dev/null", "w") && fopen("/proc/self/status", "r"));
        assert(read(open("/dev/urandom", O_RDONLY), block, 8) == 8);
        sprintf(block, "%s/XXXXXX", getenv("TMPDIR"));
        assert(mkstemp(block) >= 0);
        // Without ptrace, `landlock` mode has no `chmod`.
        assert(amount || (chmod(block, 0700) == 0 && access(block, X_OK) == 0));
        assert(mkdir("folder", 0700) == 0 && rename(block, "moved") == 0 && unlink("moved") == 0);
        assert(socketpair(AF_UNIX, SOCK_STREAM, 0, pair) == 0 && write(pair[0], "x", 1) == 1);
        pid_t child = fork();
        if (child == 0) sleep(60), _exit(0);
        assert(kill(child, SIGTERM) == 0 && wait(&status) == child && WTERMSIG(status) == SIGTERM);
        assert(system("exit 7") == 7 << 8);
        // A child that has ended can be signalled until it is waited for.
        siginfo_t ended;
        if ((child = fork()) == 0) _exit(0);
        assert(waitid(P_PID, child, &ended, WEXITED | WNOWAIT) == 0 && kill(child, SIGKILL) == 0);
    }
}

int main(void) {
    if (scanf("%63s %ld %ld", order, &amount, &count) < 1) abort();
    use_time();
    use_memory();
    use_the_rest();
    puts("done");
}
