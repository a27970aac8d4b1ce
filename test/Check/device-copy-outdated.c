// RUN: %cc -acc=emulate -O2 %s -o %t && not %t 2>&1 | %expect-findings
#include <stdio.h>
#include <stdlib.h>

enum { N = 100 };
static int a[N], b[N];

static void twice(const int *from) {
#pragma acc parallel loop present(from[0:N]) copyout(b)
  for (int i = 0; i < N; i++)
    // CHECK: outdated.c:[[@LINE+1]]: error: kernel twice_{{[0-9]+}}_gpu reads 'from[0:N]', at byte 28 of 'a', whose device copy is older than the host's
    b[i] = 2 * from[i];
}

static void changed_by_the_program(void) {
#pragma acc data copyin(a)
  {
    // CHECK: outdated.c:[[@LINE+1]]: note: the host wrote it here; add 'update device(a)' after that
    a[7] = 1;
    twice(a);
  }
}

static void changed_by_a_library(void) {
  char text[8] = "";
#pragma acc data copyin(text)
  {
    snprintf(text, sizeof text, "%d", a[7]);
    // CHECK: outdated.c:[[@LINE+3]]: error: {{.*}} reads {{.*}}'text', whose device copy is older
    // CHECK: outdated.c:[[@LINE+1]]: note: the host has changed it since it was last copied; add 'update device(text)' before this region
#pragma acc serial copy(b)
    b[0] = (unsigned char)text[0];
  }
}

// The host stores the value that its own copy has had all along.
static void total_not_cleared(void) {
  int sum = 0;
#pragma acc data copyin(sum)
  for (int step = 0; step < 2; step++) {
    // CHECK: error: {{.*}} reads 'sum', whose device copy is older
    // CHECK: outdated.c:[[@LINE+1]]: note: the host wrote it here
    sum = 0;
#pragma acc parallel loop reduction(+:sum)
    for (int i = 0; i < N; i++)
      sum += i;
  }
}

static void scale_with(const int *factor) {
#pragma acc parallel loop copyin(factor[0:1]) copy(b)
  for (int i = 0; i < N; i++)
    // CHECK: outdated.c:[[@LINE+1]]: error: {{.*}} reads 'factor', whose device copy is older
    b[i] *= *factor;
}

static void never_deleted(void) {
  for (int step = 0; step < 2; step++) {
    int factor = step + 2;
    // CHECK: outdated.c:[[@LINE+1]]: note: this copy is of an earlier object at the same address; add 'exit data delete(factor)'
#pragma acc enter data copyin(factor)
    scale_with(&factor);
  }
}

static void lost_between_regions(void) {
  // CHECK: outdated.c:[[@LINE+7]]: error: {{.*}} of 'a', whose newer value was lost with an earlier device copy
  // CHECK: outdated.c:[[@LINE+3]]: note: a kernel wrote it here, and it was never copied back; use copy or copyout for 'a'
#pragma acc parallel loop copyin(a)
  for (int i = 0; i < N; i++)
    a[i] += 5;
#pragma acc parallel loop copyin(a) copyout(b)
  for (int i = 0; i < N; i++)
    b[i] = a[i];
}

int main(void) {
  changed_by_the_program();
  changed_by_a_library();
  total_not_cleared();
  never_deleted();
  lost_between_regions();
}
