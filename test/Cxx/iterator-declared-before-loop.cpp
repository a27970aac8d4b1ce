// RUN: %check-run %s
#include "check.h"
#include <vector>

int main() {
  std::vector<int> values(70, 1);
  auto first = values.begin(), last = values.end();
  std::vector<int>::iterator it, other;
  int pairs = 0;
#pragma acc data copy(values.data()[0 : 70])
  {
#pragma acc parallel loop
    for (it = first; it != last; ++it)
      *it += 2;
#pragma acc kernels loop independent private(it)
    for (it = first + 1; it < last; it += 2)
      *it = 5;
#pragma acc parallel loop collapse(2) reduction(+ : pairs)
    for (it = first; it != last; it++)
      for (other = first; other != last; ++other)
        pairs += *it < *other;
  }
  CHECK(values[0] == 3 && values[69] == 5);
  CHECK_EQ(pairs, 35 * 35);
}
