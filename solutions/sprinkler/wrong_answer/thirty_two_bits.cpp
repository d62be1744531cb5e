// Keeps the sums in 32 bits.
#include <cstdio>

unsigned a[50000], sums[100000];

int main() {
    int n, q, l, r;
    scanf("%d %d", &n, &q);
    for (int i = 0; i < n; i++) scanf("%u", &a[i]);
    int lap = 2 * n - 2;
    for (int i = 0; i < lap; i++) sums[i + 1] = sums[i] + a[i < n ? i : lap - i];
    auto used = [&](int minutes) { return minutes / lap * sums[lap] + sums[minutes % lap]; };
    while (scanf("%d %d", &l, &r) == 2) printf("%u\n", used(r) - used(l - 1));
}
