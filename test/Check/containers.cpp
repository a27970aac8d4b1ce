// A read inside the standard library is cited at the user's call, once the optimiser has inlined it.
// RUN: %cxx -acc=emulate -O2 -g %s -o %t && not %t 2>&1 | %expect-findings
#include <numeric>
#include <vector>

static void fill(std::vector<int> &values) {
  int *data = values.data();
#pragma acc parallel loop copyin(data[0:64])
  for (int i = 0; i < 64; i++)
    data[i] = 1;
}

int main() {
  for (int round = 0; round < 2; round++) {
    std::vector<int> dropped(64);
    fill(dropped);
  }
  std::vector<int> values(64);
  fill(values);
  // CHECK: containers.cpp:[[@LINE+2]]: error: the host reads byte {{[0-9]+}} of 'data[0:64]'
  // CHECK-COUNT-2: note:
  return std::accumulate(values.begin(), values.end(), 0) == 1;
}
