// A loop through a span, a functor, a lambda or an accessor gets the raw loop's schedule, and the
// four forms of one loop are given as many registers, which the hardware allots in eights.
// RUN: %cxx -std=c++20 -O2 -acc=gpu -gpu=cc90,ptxinfo -Minfo=accel -c %s -o %t.o 2>&1 | FileCheck %s
#include <span>

struct Axpy {
  double a, *x, *y;
  void operator()(int i) const { y[i] += a * x[i]; }
};

struct Grid {
  double *data;
  int columns;
  double &operator()(int j, int i) const { return data[j * columns + i]; }
};

void raw(int n, double a, double *x, double *y) {
#pragma acc parallel loop present(x[0 : n], y[0 : n])
  for (int i = 0; i < n; ++i)
    y[i] += a * x[i];
}

void through_span(int n, double a, std::span<double> x, std::span<double> y) {
#pragma acc parallel loop
  for (int i = 0; i < n; ++i)
    y[i] += a * x[i];
}

template <class Body> void forall(int n, Body body) {
#pragma acc parallel loop
  for (int i = 0; i < n; ++i)
    body(i);
}

void through_functor(int n, double a, double *x, double *y) { forall(n, Axpy{a, x, y}); }

void through_lambda(int n, double a, double *x, double *y) {
  forall(n, [=](int i) { y[i] += a * x[i]; });
}

void raw_nest(int rows, int columns, double *data) {
#pragma acc kernels present(data[0 : rows * columns])
  for (int j = 0; j < rows; ++j)
    for (int i = 0; i < columns; ++i)
      data[j * columns + i] *= 2;
}

void through_accessor(int rows, Grid grid) {
#pragma acc kernels
  for (int j = 0; j < rows; ++j)
    for (int i = 0; i < grid.columns; ++i)
      grid(j, i) *= 2;
}

// CHECK-LABEL: raw:
// CHECK:       #pragma acc loop [[LINE:gang, vector.*]]
// CHECK:       each thread takes [[SHARE:.*wide loads]]
// CHECK-LABEL: through_span:
// CHECK:       #pragma acc loop [[LINE]]
// CHECK:       each thread takes [[SHARE]]
// CHECK-LABEL: forall<Axpy>:
// CHECK:       #pragma acc loop [[LINE]]
// CHECK:       each thread takes [[SHARE]]
// CHECK-LABEL: forall<(lambda
// CHECK:       #pragma acc loop [[LINE]]
// CHECK:       each thread takes [[SHARE]]
// CHECK-LABEL: raw_nest:
// CHECK:       #pragma acc loop [[NEST:gang, vector.*]]
// CHECK-LABEL: through_accessor:
// CHECK:       #pragma acc loop [[NEST]]

// CHECK:      raw_{{[0-9]+}}_gpu for sm_90
// CHECK-NEXT:   {{ (2[5-9]|3[0-2])}} registers, 0 bytes spill stores
// CHECK:      through_span_{{[0-9]+}}_gpu for sm_90
// CHECK-NEXT:   {{ (2[5-9]|3[0-2])}} registers, 0 bytes spill stores
// CHECK:      forall_{{.*}} for sm_90
// CHECK-NEXT:   {{ (2[5-9]|3[0-2])}} registers, 0 bytes spill stores
// CHECK:      forall_{{.*}} for sm_90
// CHECK-NEXT:   {{ (2[5-9]|3[0-2])}} registers, 0 bytes spill stores
