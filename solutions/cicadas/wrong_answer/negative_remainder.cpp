// Subtracts with %, which leaves a negative number negative.
#include <cstdio>

const long long MODULUS = 1000000007;
long long inverse[100001] = {0, 1}, choose[100001], old[100001];
int periods[100001], out[100001];

int main() {
    int n, k, m, p;
    scanf("%d %d %d", &n, &k, &m);
    while (scanf("%d", &p) == 1) periods[p]++;
    for (int i = 2; i <= n; i++) inverse[i] = (MODULUS - MODULUS / i) * inverse[MODULUS % i] % MODULUS;
    choose[k] = 1;
    for (int c = k + 1; c <= n; c++) choose[c] = choose[c - 1] * c % MODULUS * inverse[c - k] % MODULUS;
    for (int year = 1; year <= m; year++) {
        long long recorded = (choose[out[year] + periods[year]] - old[year]) % MODULUS;
        printf("%lld\n", recorded);
        for (int later = 2 * year; later <= m; later += year) {
            out[later] += periods[year];
            old[later] += recorded;
        }
    }
}
