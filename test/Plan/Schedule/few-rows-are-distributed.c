// A gang loop of a few trips gets a kernel for each of its long inner loops.
// RUN: %check-run %s
// RUN: env GANGWAY_ACC_NOTIFY=1 %t.emulate 2>&1 | FileCheck %s --implicit-check-not=launch
#include "both-ways.h"

enum { LONG = 33000 };

static void species(int rows, int n, double *u, double *v, double *weight) {
  int i;
#pragma acc parallel loop gang if (on)
  for (int m = 0; m < rows; m++) {
    int first = m * n;
    double w = weight[m];
#pragma acc loop vector
    for (i = 0; i < n; i++)
      v[first + i] = w * u[first + i];
    u[first] = v[first + n - 1];
    for (i = 1; i < n; i++)
      u[first + i] = v[first + i - 1] + u[first];
  }
}

// The second loop needs a value that the first one has overwritten.
static void remembers(int rows, int n, double *u) {
#pragma acc parallel loop gang if (on)
  for (int m = 0; m < rows; m++) {
    double old = u[m * n];
#pragma acc loop vector
    for (int i = 0; i < n; i++)
      u[m * n + i] += 1;
#pragma acc loop vector
    for (int i = 0; i < n; i++)
      u[m * n + i] *= old;
  }
}

// The stated gangs are a hint where the loops have nothing to do with each other.
static void apart(int n, const double *u, double *v, double *w) {
#pragma acc parallel num_gangs(2) vector_length(32) if (on)
  {
#pragma acc loop gang vector
    for (int i = 0; i < n; i++)
      v[i] = 2 * u[i];
#pragma acc loop gang vector
    for (int i = 0; i < n / 2; i++)
      w[i] = 3 * u[i];
  }
}

// Here they are kept.
static void two_loops(int n, double *u, double *v) {
#pragma acc parallel num_gangs(2) vector_length(32) if (on)
  {
#pragma acc loop gang vector
    for (int i = 0; i < n; i++)
      v[i] = 2 * u[i];
#pragma acc loop gang vector
    for (int i = 0; i < n - 1; i++)
      u[i] += v[i];
  }
}

int main(void) {
  // CHECK-COUNT-3: launch {{.*}} function=species
  BOTH_WAYS(double, 3 * LONG, species(3, LONG, a, b, c));
  // CHECK: launch {{.*}} function=species
  BOTH_WAYS(double, 3 * LONG, species(3, 500, a, b, c));
  // CHECK: launch {{.*}} function=remembers
  BOTH_WAYS(double, 3 * LONG, remembers(3, LONG, a));
  // CHECK: launch {{.*}} function=apart {{.*}} num_gangs={{[0-9][0-9]+}}
  BOTH_WAYS(double, LONG, apart(LONG, a, b, c));
  // CHECK: launch {{.*}} function=two_loops {{.*}} num_gangs=2 num_workers
  BOTH_WAYS(double, 60, two_loops(60, a, b));
}
