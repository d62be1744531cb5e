// Looks at the first and the last clash, and not for others between them.
#include <cstdio>

char text[2][200002], *s = text[0];
int matched[2][200001], sizes[200000];

int main() {
    int n, count = 0;
    scanf("%d %s", &n, s);
    for (int i = 0; i < n; i++) text[1][i] = s[n - 1 - i];
    for (int side = 0; side < 2; side++)
        for (int i = 1, from = 0, *z = matched[side]; i < n; i++) {
            int known = from + z[from] - i;
            if (known > 0) z[i] = z[i - from] < known ? z[i - from] : known;
            while (text[side][i + z[i]] == text[side][z[i]]) z[i]++;
            if (z[i] > known) from = i;
        }
    for (int p = 1; p <= n; p++) {
        int first = matched[0][p], last = n - p - 1 - matched[1][p];
        bool one = first == last && (first < p || last + 2 * p >= n);
        bool two = last == first + p && s[first] == s[last + p];
        if (last < 0 || one || two) sizes[count++] = p;
    }
    printf("%d\n", count);
    for (int i = 0; i < count; i++) printf("%d ", sizes[i]);
}
