#include <stdbool.h>

bool heavier(int i, int j);
int runner_up(int n);
