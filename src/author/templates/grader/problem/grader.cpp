#include <iostream>

#include "task.h"

int main() {
    int n;
    std::cin >> n;
    std::vector<int> a(n);
    for (int &item : a) std::cin >> item;
    std::cout << largest(n, a) << "\n";
}
