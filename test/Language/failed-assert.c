// RUN: %check-fails %s 2>&1 | FileCheck %s
#include <assert.h>

int main(void) {
  int a[8];
#pragma acc parallel loop copyout(a)
  for (int i = 0; i < 8; i++) {
    // CHECK: failed-assert.c:[[@LINE+1]]{{.*}}i != 5
    assert(i != 5);
    a[i] = i;
  }
  return a[0];
}
