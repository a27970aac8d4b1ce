// C++ may spell restrict as C does, with no flag, in each place where C has it.
// RUN: %check-run %s -Werror -Wno-openacc
// RUN: %cxx -acc=emulate -fsyntax-only %s -I%S/../Inputs 2>&1 | FileCheck %s --check-prefix=ONCE --implicit-check-not=warning:
// ONCE: warning: 'restrict' is not a keyword of C++
// RUN: %cxx -fsyntax-only %s -I%S/../Inputs
// RUN: %cxx -acc=host -E %s -I%S/../Inputs | FileCheck %s
// RUN: not %cxx -acc=host,strict -fsyntax-only %s -I%S/../Inputs
#include "check.h"
#include <type_traits>

#define RESTRICT restrict
using Row = float *restrict;
typedef const float *Input;
static_assert(std::is_same<Row, float *__restrict>::value, "");
static_assert(std::is_same<int *restrict *restrict, int *__restrict *__restrict>::value, "");

static void add(int, float *restrict, Input, const float *const restrict);
// CHECK: add(int n, float *__restrict to, Input __restrict a, const float *const __restrict b)
static void add(int n, float *restrict to, Input restrict a, const float *const RESTRICT b) {
#pragma acc kernels
  for (int i = 0; i < n; i++) to[i] = a[i] + b[i];
}

static float last(int n, const float values[restrict]) { return values[n - 1]; }

int main() {
  float a[3] = {1, 2, 3}, b[3] = {10, 20, 30}, sum[3];
  add(3, (float *restrict)sum, a, b);
  CHECK_EQ(last(3, sum), 33);
}
