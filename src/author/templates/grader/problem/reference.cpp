#include <algorithm>

#include "task.h"

int largest(int, std::vector<int> a) { return *std::max_element(a.begin(), a.end()); }
