public class RunnerUp {
    public int runner_up(int n) {
        int[] winner = new int[2 * n];
        for (int i = 0; i < n; i++) winner[n + i] = i;
        for (int match = n - 1; match > 0; match--) {
            int one = winner[2 * match], other = winner[2 * match + 1];
            winner[match] = Balance.heavier(one, other) ? one : other;
        }
        int best = -1;
        for (int match = n + winner[1]; match > 1; match /= 2) {
            if (best < 0 || Balance.heavier(winner[match ^ 1], best)) best = winner[match ^ 1];
        }
        return best;
    }
}
