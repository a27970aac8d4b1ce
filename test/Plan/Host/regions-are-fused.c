// Regions that follow each other become one kernel where that gives the same results.
// RUN: %check-run %s
// RUN: env GANGWAY_ACC_NOTIFY=1 %t.emulate 2>&1 | FileCheck %s --implicit-check-not=launch
// RUN: env GANGWAY_ACC_TIME=1 %t.emulate 2>&1 | FileCheck %s --check-prefix=TIME
// RUN: %cc -acc=emulate -O1 -gpu=nodefer %s -o %t
// RUN: env GANGWAY_ACC_NOTIFY=1 %t 2>&1 | not grep fused=
// RUN: %cc -acc=emulate -O1 -gpu=disable:fusion %s -o %t
// RUN: env GANGWAY_ACC_NOTIFY=1 %t 2>&1 | not grep fused=
// RUN: %cc -acc=emulate -Minfo=accel -c %s -o %t.o 2>&1 | FileCheck %s --check-prefix=INFO
// TIME: fused into kernel
#include "both-ways.h"

enum { N = 500 };

static void say(const char *text) {
  if (on)
    fprintf(stderr, "%s\n", text);
}

static void scale(int n, double *to, const double *from) {
#pragma acc parallel loop present(to[0 : n], from[0 : n]) if (on)
  for (int i = 0; i < n; i++)
    to[i] = 2 * from[i];
}

static void add(int n, double *to, const double *from) {
#pragma acc parallel loop present(to[0 : n], from[0 : n]) if (on)
  for (int i = 0; i < n; i++)
    to[i] += from[i];
}

static void chain(double *a, double *b, double *c) {
  say("chain");
  scale(N, b, a);
  add(N, c, b);
}

static void through_scratch(double *a, double *c) {
  say("scratch");
  double *scratch = malloc(N * sizeof *scratch);
#pragma acc data create(scratch[0 : N]) if (on)
  {
    scale(N, scratch, a);
    add(N, c, scratch);
  }
  free(scratch);
}

static void stencil(double *a, double *b, double *c) {
  say("stencil");
#pragma acc parallel loop present(a[0 : N], b[0 : N]) if (on)
  for (int i = 1; i < N; i++)
    b[i] = a[i] + 1;
#pragma acc parallel loop present(b[0 : N], c[0 : N]) if (on)
  for (int i = 1; i < N; i++)
    c[i] = b[i - 1];
}

static void substitute_back(int rows, int skipped, const double *c, double *x) {
  say("rows");
  for (int k = rows - 2; k >= 0; k--) {
#pragma acc parallel loop present(c[0 : rows * N], x[0 : rows * N]) if (on)
    for (int i = 0; i < N; i++)
      x[k * N + i] -= c[k * N + i] + x[(k + 1) * N + i];
    k -= k == skipped + 1;
  }
}

// The host never steps its counter past the least int, so a kernel must not either.
static void to_the_limit(int steps, double *x) {
  say("limit");
  for (int k = -2147483647 - 1 + 2 * steps;; k -= 2) {
#pragma acc parallel loop present(x[0 : N]) if (on)
    for (int i = 0; i < N; i++)
      x[i] += k % 7;
    if (k == -2147483647 - 1)
      break;
  }
}

// The regions share a branch, in which `t` is held.
// INFO: Keeping t in registers
static void guarded(double *a, double *t, double *c) {
  say("guarded");
#pragma acc parallel loop present(a[0 : N], t[0 : N]) if (on)
  for (int i = 0; i < N; i++) {
    int row = i / 7;
    if (row % 2)
      t[i] = a[i] + row;
  }
#pragma acc parallel loop present(c[0 : N], t[0 : N]) if (on)
  for (int i = 0; i < N; i++) {
    int line = i / 7;
    if (line % 2)
      c[i] = t[i] * line;
  }
}

// The first region changes what both test.
static void tested_again(double *a, double *c) {
  say("again");
#pragma acc parallel loop present(a[0 : N]) if (on)
  for (int i = 0; i < N; i++)
    if (a[i] > 0)
      a[i] -= 2;
#pragma acc parallel loop present(a[0 : N], c[0 : N]) if (on)
  for (int i = 0; i < N; i++)
    if (a[i] > 0)
      c[i] += 1;
}

int main(void) {
  // CHECK: chain
  // CHECK-NEXT: launch {{.*}} fused=21,27
  BOTH_WAYS(double, N, chain(a, b, c));
  // The second region stores where another iteration of the first one loads.
  // CHECK: chain
  // CHECK-COUNT-2: launch {{.*}} block={{[0-9x]+$}}
  BOTH_WAYS(double, N + 1, chain(a, b, a + 1));
  // CHECK: scratch
  // CHECK-NEXT: launch {{.*}} fused=21,27
  BOTH_WAYS(double, N, through_scratch(a, c));
  // CHECK: stencil
  // CHECK-COUNT-2: launch {{.*}} block={{[0-9x]+$}}
  BOTH_WAYS(double, N, stencil(a, b, c));
  // CHECK: rows
  // CHECK-NEXT: launch {{.*}} fused=
  BOTH_WAYS(double, 30 * N, substitute_back(30, -9, a, b));
  // CHECK: rows
  // CHECK-COUNT-2: launch {{.*}} fused=
  BOTH_WAYS(double, 30 * N, substitute_back(30, 11, a, b));
  // CHECK: limit
  // CHECK-NEXT: launch {{.*}} fused=
  // CHECK-NEXT: launch {{.*}} block={{[0-9x]+$}}
  BOTH_WAYS(double, N, to_the_limit(5, a));
  // CHECK: guarded
  // CHECK-NEXT: launch {{.*}} fused=
  BOTH_WAYS(double, N, guarded(a, b, c));
  // CHECK: again
  // CHECK-NEXT: launch {{.*}} fused=
  BOTH_WAYS(double, N, tested_again(a, c));
}
