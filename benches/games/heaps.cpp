// The same rules, with no allocation and one system call for each reply.
#include <charconv>
#include <cstdio>
#include <cstring>
#include <unistd.h>

int main() {
    char line[99], reply[9999], *end = reply + sizeof reply;
    while (fgets(line, sizeof line, stdin)) {
        int heaps[9], count = 0;
        for (const char *at = line; *at; at++)
            at = std::from_chars(at, line + sizeof line, heaps[count++]).ptr;
        char *out = stpcpy(reply, "{\"moves\":{ ");
        for (int heap = 0; heap < count; heap++)
            for (int taken = 1; taken <= 3 && taken <= heaps[heap]; taken++) {
                char name[] = {'"', char('0' + heap), ' ', char('0' + taken), '"', ':', '"', 0};
                out = stpcpy(out, name);
                for (int other = 0; other < count; other++) {
                    out = std::to_chars(out, end, heaps[other] - (other == heap) * taken).ptr;
                    *out++ = other + 1 < count ? ' ' : '"';
                }
                *out++ = ',';
            }
        out = stpcpy(out - 1, "}}\n");
        if (write(1, reply, out - reply) < 0) return 1;
    }
}
