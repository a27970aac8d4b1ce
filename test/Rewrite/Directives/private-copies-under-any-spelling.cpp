// RUN: %check-run %s
// RUN: %cxx -acc=host %s -o %t && %t
// RUN: %cxx -acc=multicore -O1 %s -o %t && env ACC_NUM_CORES=3 %t
#include "check.h"

enum { N = 300 };

namespace work {
int t = -1, u = -1;
}
int t = 1000;

struct Cell {
  int w = -1, out[N];
  long sum = 0;

  void run(Cell *other) {
#pragma acc parallel loop private(w, other->w) copyout(out) copyin(other[0:1])
    for (int i = 0; i < N; i++) {
      w = other->w = 0;
      (*this).w += i;
      this[0].Cell::w += i;
      (*other).w += i;
      other[0].w += i;
      out[i] = (&*this)->w + other->w;
    }
#pragma acc kernels
    for (int i = 0; i < N; i++)
      sum += out[i];
  }
};

int main() {
  Cell one, other;
  one.run(&other);
  CHECK_EQ(one.sum, 2 * N * (N - 1));
  CHECK_EQ(one.w + other.w, -2);

  int a[N];
#pragma acc parallel loop private(work::t, work::u) copyout(a)
  for (int i = 0; i < N; i++) {
    using work::t;
    using namespace work;
    t = u = i;
    a[i] = work::t + ::work::u + ::t;
  }
  CHECK_EQ(a[N - 1], 2 * (N - 1) + 1000);
  CHECK_EQ(work::t + work::u, -2);
}
