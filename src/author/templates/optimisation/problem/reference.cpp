#include <iostream>
#include <map>
#include <vector>

int main() {
    int n;
    std::cin >> n;
    std::multimap<int, int, std::greater<>> parcels;
    for (int i = 0, weight; i < n && std::cin >> weight; i++) parcels.emplace(weight, i);
    long long loads[2] = {};
    std::vector<int> vans(n);
    for (auto [weight, i] : parcels) loads[vans[i] = loads[1] < loads[0]] += weight;
    for (int van : vans) std::cout << van + 1 << "\n";
}
