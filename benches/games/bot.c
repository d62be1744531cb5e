// Takes one stone from the first heap.
#include <unistd.h>

int main(void) {
    char position[99];
    while (read(0, position, sizeof position) > 0 && write(1, "0 1\n", 4) > 0) {}
}
