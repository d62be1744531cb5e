// Keeps the coins in 32 bits.
#include <algorithm>
#include <cstdio>

unsigned best[100001];

int main() {
    int n, c, d, price;
    scanf("%d %d %d", &n, &c, &d);
    for (int day = 1; day <= n; day++) {
        scanf("%d", &price);
        best[day] = best[day - 1];
        for (int jars = 1; jars <= c && jars <= day; jars++)
            best[day] = std::max(best[day], best[std::max(day - jars - d, 0)] + jars * price);
    }
    printf("%u\n", best[n]);
}
