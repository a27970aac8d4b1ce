// Neighbouring stores are found through scalars, pointers, short loops and whole structs. The
// results are right whether or not the arrays are aligned, or are one and the same.
// RUN: %check-run %s -Minfo=accel 2>&1 | FileCheck %s
#include "check.h"

enum { N = 3000 };
struct pair {
  double first, second;
};

// CHECK-LABEL: through_scalar:
// CHECK: Testing at launch that a and b do not overlap, {{[ab]}} is aligned to 16 bytes, {{[ab]}} is aligned
// CHECK-NOT: each thread takes
static void through_scalar(double *a, double *b) {
#pragma acc parallel loop present(a[0:2 * N], b[0:2 * N])
  for (int i = 0; i < N; i++) {
    int j = 2 * i;
    a[j] = -1, b[j] = j;
    j++;
    a[j] = -1, b[j] = j;
  }
}

// CHECK-LABEL: through_pointer:
// CHECK: Testing at launch that a is aligned to 16 bytes
// CHECK-NOT: each thread takes
static void through_pointer(double *a) {
#pragma acc parallel loop present(a[0:2 * N])
  for (int i = 0; i < N; i++) {
    double *own = a + 2 * i;
    own[0] = 4 * i, own[1] = 4 * i + 2;
  }
}

// CHECK-LABEL: in_loop:
// CHECK: Testing at launch that a is aligned to 16 bytes
static void in_loop(double (*a)[4]) {
#pragma acc parallel loop present(a[0:N / 2])
  for (int i = 0; i < N / 2; i++) {
    double value = 12 * i - 3;
    for (int k = 0; k < 4; k++)
      a[i][k] = value += 3;
  }
}

// CHECK-LABEL: whole:
// CHECK: Testing at launch that a is aligned to 16 bytes
static void whole(struct pair *a) {
#pragma acc parallel loop present(a[0:N])
  for (int i = 0; i < N; i++)
    a[i] = (struct pair){8 * i, 8 * i + 4};
}

// An array that each gang has a copy of is not where the launcher could test it.
// CHECK-LABEL: from_copy:
// CHECK: Testing at launch that a is aligned to 16 bytes{{$}}
static void from_copy(double *a) {
  double steps[4] = {0, 5, 0, 5};
#pragma acc parallel loop present(a[0:2 * N]) firstprivate(steps)
  for (int i = 0; i < N; i++) {
    const double first = steps[i % 2 * 2], second = steps[i % 2 * 2 + 1];
    a[2 * i] = 10 * i + first, a[2 * i + 1] = 10 * i + second;
  }
}

static void expect(double *a, int step) {
#pragma acc update self(a[0:2 * N])
  for (int j = 0; j < 2 * N; j++)
    CHECK_EQ(a[j], step * j);
}

int main(void) {
  static _Alignas(16) double values[2 * N + 1], others[2 * N];
#pragma acc data create(values, others)
  for (double *a = values; a < values + 2; a++) {
    through_scalar(others, a), expect(a, 1);
    through_pointer(a), expect(a, 2);
    through_scalar(a, a), expect(a, 1);
    in_loop((double (*)[4])a), expect(a, 3);
    whole((struct pair *)a), expect(a, 4);
    from_copy(a), expect(a, 5);
  }
}
