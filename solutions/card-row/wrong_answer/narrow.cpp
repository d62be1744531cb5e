// Keeps the leads in 32 bits.
#include <cstdio>

int cards[1000], leads[1001][1001];

int main() {
    int n;
    if (std::scanf("%d", &n) != 1) return 1;
    for (int i = 0; i < n; i++)
        if (std::scanf("%d", &cards[i]) != 1) return 1;
    for (int l = n - 1; l >= 0; l--) {
        for (int r = l + 1; r <= n; r++) {
            long long best = -(1LL << 60), left = 0, right = 0;
            for (int count = 1; count <= 2 && count <= r - l; count++) {
                left += cards[l + count - 1];
                right += cards[r - count];
                if (left - leads[l + count][r] > best) best = left - leads[l + count][r];
                if (right - leads[l][r - count] > best) best = right - leads[l][r - count];
            }
            leads[l][r] = best;
        }
    }
    std::printf("%d\n", leads[0][n]);
}
