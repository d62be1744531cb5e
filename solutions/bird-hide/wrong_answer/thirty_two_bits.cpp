// Keeps the answer in 32 bits.
#include <cstdio>

int s[100000], counts[100001];

int main() {
    int n, k, start = 0, believed = 0;
    unsigned total = 0;
    scanf("%d %d", &n, &k);
    for (int end = 0; end < n; end++) {
        scanf("%d", &s[end]);
        believed += ++counts[s[end]] == 2;
        while (believed >= k) believed -= counts[s[start++]]-- == 2;
        total += start;
    }
    printf("%u\n", total);
}
