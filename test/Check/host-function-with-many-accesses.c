// A function with very many accesses announces them through a helper, which must keep the line of
// each and the values in all registers.
// RUN: %cc -acc=emulate -O2 %s -o %t && not %t 2>&1 | %expect-findings
// RUN: %cc -acc=emulate -O2 -S -emit-llvm %s -o - | grep -q 'call preserve_allcc'
#include <stdio.h>

enum { N = 1024 };
double a[N], b[N];

#define TWICE(statement) statement statement
#define TIMES_32(statement) TWICE(TWICE(TWICE(TWICE(TWICE(statement)))))

// NOLINTNEXTLINE(readability-function-size): its size is what is tested.
int main(int argc, char **argv) {
  double sum = argc;
  int at = 0;
#pragma acc data copyin(a)
  {
    TIMES_32(TIMES_32(sum += b[at * argc] + 0.5; b[at++] = sum;))
    // CHECK-DAG: the sum is 513
    fprintf(stderr, "the sum is %g\n", sum);
    // CHECK-DAG: accesses.c:[[@LINE+1]]: note: the host wrote it here
    a[7] = sum;
#pragma acc serial copyout(b[0:1])
    // CHECK-DAG: accesses.c:[[@LINE+1]]: error: {{.*}} whose device copy is older
    b[0] = a[7];
  }
  return 0;
}
