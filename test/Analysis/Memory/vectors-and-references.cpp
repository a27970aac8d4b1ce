// Two references may name one object; two vectors share all of their elements or none.
// RUN: %translate --dump=plan %s | FileCheck %s --implicit-check-not="Testing at launch"
#include <vector>
using Row = std::vector<double>;

void references(Row &a, const Row &b, int n) {
#pragma acc kernels
  // CHECK: {{ }}[[@LINE+1]]: Loop is parallelizable
  for (int i = 0; i < n; ++i)
    a[i] = b[i];
#pragma acc kernels
  // CHECK: {{ }}[[@LINE+1]]: Testing at launch that a and b do not overlap
  for (int i = 0; i < n; ++i)
    a[i] = b[i + 1];
}

struct Grid {
  Row now, next;
  std::vector<Row> rows;

  void step(int n) {
#pragma acc kernels
    // CHECK: {{ }}[[@LINE+1]]: Loop is parallelizable
    for (int i = 0; i < n; ++i)
      next[i] = now[i + 1];
#pragma acc kernels
    // CHECK: {{ }}[[@LINE+1]]: Loop is parallelizable
    for (int j = 0; j < n; ++j)
      for (int i = 0; i < n; ++i)
        rows[j][i] = now[j];
#pragma acc kernels
    // CHECK: {{ }}[[@LINE+1]]: Loop interchanged with the parallel one
    for (int j = 1; j < n; ++j)
      for (int i = 0; i < n; ++i)
        rows[j][i] = rows[j - 1][i];
  }
};

void arrays(double (&a)[100], double (&b)[100]) {
  // CHECK: Testing at launch that a and b do not overlap
#pragma acc kernels
  for (int i = 0; i < 99; ++i)
    a[i] = b[i + 1];
}
