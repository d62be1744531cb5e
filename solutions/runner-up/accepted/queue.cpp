#include <deque>
#include <vector>

#include "balance.h"

int runner_up(int n) {
    std::deque<int> waiting;
    std::vector<std::vector<int>> beaten(n);
    for (int i = 0; i < n; i++) waiting.push_back(i);
    while (waiting.size() > 1) {
        int winner = waiting[0], loser = waiting[1];
        if (heavier(loser, winner)) std::swap(winner, loser);
        waiting.erase(waiting.begin(), waiting.begin() + 2);
        beaten[winner].push_back(loser);
        waiting.push_back(winner);
    }
    int best = -1;
    for (int marrow : beaten[waiting[0]]) {
        if (best < 0 || heavier(marrow, best)) best = marrow;
    }
    return best;
}
