// A reference may stand for an element of an array, whose neighbours a region reaches through its
// address. Two references may also be to one object.
// RUN: %check-run %s
// RUN: %cxx -acc=multicore -O1 %s -o %t && env ACC_NUM_CORES=3 %t
#include "check.h"

constexpr int N = 40;
static int values[N], seen[N];

static void increment(int &first, int n) {
#pragma acc kernels
  for (int i = 0; i < n; i++)
    (&first)[i] += 1;
}

static void gather(const int &first) {
#pragma acc kernels copyin(values)
  for (int i = 0; i < 8; i++)
    seen[i] = (&first)[i];
}

struct Point {
  int x, y;
  void chain(const int *earlier, int n) {
#pragma acc kernels
    for (int i = 0; i < n; i++)
      this[i + 1].y = earlier[2 * i] + 1;
  }
};

static bool are_one(const int &one, const int &other) {
  bool same = false;
#pragma acc kernels
  same = &one == &other;
  return same;
}

int main() {
  increment(values[3], 8);
  CHECK_EQ(values[2] + values[11], 0);
  CHECK_EQ(values[3] + values[10], 2);

  gather(values[5]);
  CHECK_EQ(seen[5] * 10 + seen[6], 10);

  Point points[N] = {};
  points[1].chain(&points[1].y, N - 2);
  CHECK_EQ(points[N - 1].y, N - 2);

  CHECK(are_one(values[1], values[1]));
  CHECK(!are_one(values[1], values[2]));
}
