// With managed memory, nested containers need no clauses, also in a global that is constructed
// before main.
// RUN: %check-run %s -gpu=mem:managed
#include "check.h"
#include <vector>

static std::vector<std::vector<int>> table(4, std::vector<int>(50, 1));

int main() {
  std::vector<int> *rows = table.data();
#pragma acc parallel loop collapse(2)
  for (int j = 0; j < 4; j++)
    for (int i = 0; i < 50; i++)
      rows[j][i] += j * i;
  CHECK_EQ(table[3][49], 148);
}
