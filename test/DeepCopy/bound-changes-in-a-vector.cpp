// A bound that lies in a vector gives no section if the region writes to that vector at subscripts
// that come from data. It does give one where it lies elsewhere.
// RUN: %check-run %s
// RUN: not %t.emulate absent 2>&1 | FileCheck %s
// RUN: not %t.emulate present 2>&1 | FileCheck %s
// CHECK: error: 'a' {{.*}} its extent is not known
#include "check.h"
#include <vector>

static void fill(double *a, const int *bound, std::vector<int> &counts, const std::vector<int> &to) {
#pragma acc kernels
  {
    for (int k = 0; k < 2; k++)
      counts[to[k]] = 70;
    for (int i = 0; i < *bound; i++)
      a[i] = i;
  }
}

int main(int argc, char **argv) {
  std::vector<int> counts{5, 5, 5}, to{2, 1};
  std::vector<double> a(70);
  const int other = 5;
#pragma acc data copy(counts) if (argc > 1 && argv[1][0] == 'p')
  fill(a.data(), argc > 1 ? &counts[1] : &other, counts, to);
  CHECK_EQ(a[4] + a[5], 4);
  CHECK_EQ(counts[0] + counts[1] + counts[2], 145);
}
