// Keeps the nim-sum in 32 bits.
#include <cstdio>

long long heaps[100000];

int main() {
    int n;
    unsigned total = 0;
    if (std::scanf("%d", &n) != 1) return 1;
    for (int i = 0; i < n && std::scanf("%lld", &heaps[i]) == 1; i++) total ^= heaps[i];
    for (int i = 0; i < n; i++) {
        if ((heaps[i] ^ total) < heaps[i]) {
            std::printf("%d %lld\n", i + 1, heaps[i] - (heaps[i] ^ total));
            return 0;
        }
    }
    std::puts("lose");
}
