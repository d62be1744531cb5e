#include <stdio.h>
#include <stdlib.h>

#include "balance.h"

static int count, left, weights[1000];

static void fail(const char *fault) {
    puts(fault);
    exit(0);
}

bool heavier(int i, int j) {
    if (i < 0 || j < 0 || i >= count || j >= count) fail("there is no such marrow");
    if (left-- == 0) fail("too many weighings");
    return weights[i] > weights[j];
}

int main(void) {
    if (scanf("%d %d", &count, &left) != 2) return 1;
    left += count;
    for (int i = 0; i < count; i++) {
        if (scanf("%d", &weights[i]) != 1) return 1;
    }
    printf("%d\n", runner_up(count));
}
