#include <iostream>

int main() {
    long long n, factor = 2;
    std::cin >> n;
    while (n % factor) factor++;
    std::cout << factor << "\n";
}
