// Helpers are inlined; functions of some size and recursive ones remain.
// RUN: %translate -o %t.dir --dump=ir %s | FileCheck %s --implicit-check-not=square

static double square(double x) { return x * x; }

// CHECK-DAG: function depth(
static int depth(int n) { return n > 1 ? 1 + depth(n / 2) : 0; }

// CHECK-DAG: function flux(
static double flux(const double *u, int i) {
  double left = u[i] - u[i - 1], right = u[i + 1] - u[i];
  double slope = left * right > 0 ? 2 * left * right / (left + right) : 0;
  double face = u[i] + 0.5 * slope;
  return 0.5 * square(face) - 0.1 * (u[i + 1] - 2 * u[i] + u[i - 1]);
}

void step(int n, const double *u, double *next) {
#pragma acc parallel loop
  for (int i = 2; i < n - 1; ++i)
    // CHECK: next[i] = x * x - flux(u, i) + flux(u, i - 1) + (double)depth(i);
    next[i] = square(u[i]) - flux(u, i) + flux(u, i - 1) + depth(i);
}
