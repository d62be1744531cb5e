#include <iostream>

int main() {
    int n;
    std::cin >> n;
    long long sum = 0;
    for (long long a; n-- > 0 && std::cin >> a;) sum += a;
    std::cout << sum << "\n";
}
