#include <vector>

int largest(int n, std::vector<int> a);
