#include <iostream>

int main() {
    int n, best = 0, position = 0;
    std::cin >> n;
    for (int i = 1, item; i <= n && std::cin >> item; i++) {
        if (item > best) best = item, position = i;
    }
    std::cout << best << " " << position << "\n";
}
