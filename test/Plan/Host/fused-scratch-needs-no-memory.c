// Scratch that a fused kernel keeps in registers is never allocated. It is as soon as anything else
// needs it, and then has the right values.
// RUN: %check-run %s
// RUN: env GANGWAY_ACC_NOTIFY=16 %t.emulate 2>&1 | FileCheck %s
// RUN: env GANGWAY_ACC_CHECK=1 %t.emulate
#include "check.h"
#include <openacc.h>

enum { N = 500, MANY = 70 };
static double a[N], c[N];

static void scale(int n, double *to, const double *from) {
#pragma acc parallel loop present(to[0 : n], from[0 : n])
  for (int i = 0; i < n; i++)
    to[i] = 2 * from[i];
}

static void add(int n, double *to, const double *from) {
#pragma acc parallel loop present(to[0 : n], from[0 : n])
  for (int i = 0; i < n; i++)
    to[i] += from[i];
}

// Each case has scratch of its own size, by which the report shows whether it was allocated.
static void in_a_loop(double *t) {
#pragma acc data copyin(a) copy(c)
  for (int round = 0; round < 3; round++) {
#pragma acc data create(t[0 : 1001])
    {
      scale(N, t, a);
      add(N, c, t);
    }
  }
}

static void beside_transfers(double *t) {
#pragma acc data copyin(a) copy(c) create(t[0 : 1002])
  {
    scale(N, t, a);
    add(N, c, t);
  }
}

static void unstructured(double *t) {
#pragma acc data copyin(a) copy(c)
  for (int round = 0; round < 3; round++) {
#pragma acc enter data create(t[0 : 1003])
#pragma acc data present(t[0 : N])
    {
      scale(N, t, a);
      add(N, c, t);
    }
#pragma acc exit data delete (t[0 : 1003])
  }
}

static void read_afterwards(double *t) {
#pragma acc data copyin(a) copy(c) create(t[0 : 1004])
  {
    scale(N, t, a);
    add(N, c, t);
#pragma acc update self(t[0 : N])
  }
}

// The regions differ in length, so each launches its own kernel, after the scratch is deleted.
static void declined(double *t, int n) {
#pragma acc data copyin(a) copy(c)
  for (int round = 0; round < 3; round++) {
#pragma acc data create(t[0 : 1005])
    {
      scale(N, t, a);
      add(n, c, t);
    }
  }
}

static void on_a_queue(double *t) {
#pragma acc data copyin(a) copy(c) create(t[0 : 1006])
  {
    scale(N, t, a);
    add(N, c, t);
#pragma acc parallel loop async(1)
    for (int i = 0; i < N; i++)
      c[i] += t[i];
#pragma acc wait
  }
}

static void outlives_the_stretch(double *t) {
#pragma acc data copyin(a) copy(c)
  {
#pragma acc enter data create(t[0 : 1007])
    scale(N, t, a);
    add(N, c, t);
  }
}

// The block of `old` is free when the scratch turns out to be needed, but a region still reads it.
static void after_a_deletion(double *t, double *old, int n) {
#pragma acc data copy(c)
  {
#pragma acc enter data copyin(old[0 : N])
#pragma acc data create(t[0 : N])
    {
      scale(N, t, c);
      add(n, t, old);
      add(N, c, t);
#pragma acc exit data delete (old[0 : N])
    }
  }
}

static void nested_deeply(double *t, int depth) {
#pragma acc data create(t[0 : N])
  {
    scale(N, t, a);
    if (depth > 1)
      nested_deeply(t + N, depth - 1);
    add(N, c, t);
  }
}

static void expect(int below, int times) {
  for (int i = 0; i < N; i++) {
    CHECK_EQ(c[i], i < below ? times * i : 0);
    c[i] = 0;
  }
}

int main(void) {
  double *t = calloc(MANY * N, sizeof *t);
  for (int i = 0; i < N; i++)
    a[i] = i;
  // CHECK-NOT: alloc CUDA data {{.*}} bytes={{8008|8016|8024}}
  in_a_loop(t);
  expect(N, 6);
  beside_transfers(t);
  expect(N, 2);
  unstructured(t);
  expect(N, 6);

  // CHECK: alloc CUDA data {{.*}} bytes=8032
  read_afterwards(t);
  expect(N, 2);
  CHECK_EQ(t[N - 1], 2 * (N - 1));
  declined(t, N / 2);
  expect(N / 2, 6);
  on_a_queue(t);
  expect(N, 4);

  outlives_the_stretch(t);
  expect(N, 2);
  double last = 0;
  acc_memcpy_from_device(&last, (double *)acc_deviceptr(t) + N - 1, sizeof last);
  CHECK_EQ(last, 2 * (N - 1));
  acc_delete(t, 1007 * sizeof *t);

  after_a_deletion(t, a, N - 1);
  expect(N - 1, 1);
#pragma acc data copyin(a) copy(c)
  nested_deeply(t, MANY);
  expect(N, 2 * MANY);
}
