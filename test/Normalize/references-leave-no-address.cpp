// RUN: %translate -o %t.dir --dump=ir -std=c++17 %s | FileCheck %s --implicit-check-not='&' \
// RUN:   --implicit-check-not=function
#include <algorithm>
#include <utility>

double extremes(int n, double *a, double *b) {
  double high = 0;
#pragma acc parallel loop reduction(max : high)
  for (int i = 0; i < n; ++i) {
    // CHECK: high = high < a[i] ? a[i] : high;
    high = std::max(high, a[i]);
    // CHECK: a[i] = b[i];
    std::swap(a[i], b[i]);
    b[i] = std::min(std::max(a[i], 0.0), std::clamp(b[i], 1.0, 2.0));
  }
  return high;
}
