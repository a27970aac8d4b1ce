// A pointer is printed as const exactly when nothing is written through it.
// RUN: %translate %s -o %t && FileCheck %s < %t/pointers-to-const.cu

// CHECK: static __device__ void fill(double *to, const double *from, int n, int depth) {
// CHECK: double *next = to + n;
// CHECK: const double *row = from + n;
static void fill(double *to, double *from, int n, int depth) {
  double *next = to + n;
  double *row = from + n;
  next[0] = row[0] + row[1];
  if (depth > 0)
    fill(next, row, n, depth - 1);
}

// CHECK: extern "C" __device__ void gangway_device_entry(
#pragma acc routine seq
void entry(double *a, double *b) { fill(a, b, 4, 2); }
