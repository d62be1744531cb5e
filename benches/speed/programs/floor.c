// The least that a judge can do: `floor FOLDER COUNT COMMAND...` spawns, reads and compares each test.
#define _GNU_SOURCE
#include <fcntl.h>
#include <spawn.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

static size_t slurp(int file, char *buffer, size_t room) {
    size_t size = 0;
    for (ssize_t count; (count = read(file, buffer + size, room - size)) > 0;) size += count;
    close(file);
    return size;
}

int main(int argc, char **argv) {
    if (argc < 4) return 2;
    for (int test = 1; test <= atoi(argv[2]); test++) {
        char path[4096], output[4096], answer[4096];
        int ends[2], status;
        pid_t child;
        posix_spawn_file_actions_t actions;
        snprintf(path, sizeof path, "%s/%d.in", argv[1], test);
        if (pipe2(ends, O_CLOEXEC)) return 2;
        posix_spawn_file_actions_init(&actions);
        posix_spawn_file_actions_addopen(&actions, 0, path, O_RDONLY, 0);
        posix_spawn_file_actions_adddup2(&actions, ends[1], 1);
        if (posix_spawnp(&child, argv[3], &actions, NULL, argv + 3, environ)) return 2;
        posix_spawn_file_actions_destroy(&actions);
        close(ends[1]);
        size_t size = slurp(ends[0], output, sizeof output);
        waitpid(child, &status, 0);
        snprintf(path, sizeof path, "%s/%d.ans", argv[1], test);
        if (status || slurp(open(path, O_RDONLY), answer, sizeof answer) != size || memcmp(output, answer, size)) return 1;
    }
}
