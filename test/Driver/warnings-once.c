// The file is parsed twice, but each warning is given once, at the user's own line.
// RUN: %cc -acc=host -Wall -c %s -o %t.o 2>&1 | FileCheck %s --implicit-check-not=warning:
// NOLINTFILE

void clear(int *a) {
#pragma acc parallel loop copyout(a[0:4])
  for (int i = 0; i < 4; i++)
    a[i] = 0;
  // CHECK: warnings-once.c:[[@LINE+1]]:7: warning: unused variable 'spare'
  int spare;
}
