// Reads the roller from the start of the ribbon, though the misprint may be there.
#include <cstdio>
#include <cstring>

char s[200002];
int z[200001], sizes[200000];

int main() {
    int n, count = 0;
    scanf("%d %s", &n, s);
    for (int i = 1, left = 0, right = 0; i < n; i++) {
        if (i < right) z[i] = z[i - left] < right - i ? z[i - left] : right - i;
        while (s[i + z[i]] == s[z[i]]) z[i]++;
        if (i + z[i] > right) left = i, right = i + z[i];
    }
    for (int p = 1; p <= n; p++) {
        int misprints = 0;
        for (int turn = p; turn < n && misprints < 2; turn += p) {
            int good = z[turn], rest = (p < n - turn ? p : n - turn) - good - 1;
            if (rest >= 0) misprints += memcmp(s + good + 1, s + turn + good + 1, rest) ? 2 : 1;
        }
        if (misprints < 2) sizes[count++] = p;
    }
    printf("%d\n", count);
    for (int i = 0; i < count; i++) printf("%d ", sizes[i]);
}
