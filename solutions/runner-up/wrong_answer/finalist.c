// The last to lose need not be the runner-up.
#include "balance.h"

int runner_up(int n) {
    int best = 0, loser = 0;
    for (int i = 1; i < n; i++) {
        if (heavier(i, best)) loser = best, best = i;
        else loser = i;
    }
    return loser;
}
