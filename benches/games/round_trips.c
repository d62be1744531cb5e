// `round_trips BOT COUNT` sends the bot that many lines, and waits for each reply.
#include <stdlib.h>
#include <unistd.h>

int main(int count, char **arguments) {
    int to[2], from[2];
    char reply[99];
    if (count != 3 || pipe(to) || pipe(from)) return 2;
    if (fork() == 0) {
        dup2(to[0], 0), dup2(from[1], 1), close(to[1]);
        return execl(arguments[1], arguments[1], NULL);
    }
    for (int left = atoi(arguments[2]); left > 0; left--)
        if (write(to[1], "12345\n", 6) < 0 || read(from[0], reply, sizeof reply) <= 0) return 1;
}
