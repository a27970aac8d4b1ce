// A construct is one statement: under `if`, before `else`, as a loop's body and after a label.
// RUN: %check-run %s
#include "check.h"
#include <stddef.h>

#define LENGTH (2 * HALF)
#define HALF 10
#define CLAUSES(array) copy(array[0:LENGTH]) vector_length(32)

static void apply(int *a, int choice) {
  if (choice == 0)
#pragma acc parallel loop CLAUSES(a)
    for (int i = 0; i < LENGTH; i++)
      a[i] += 1;
  else if (choice == 1)
#pragma acc data copy(a[0:LENGTH])
#pragma acc serial
    a[0] += 10;
  else
    for (int round = 0; round < 2; round++)
#pragma acc data copy(a[0:LENGTH])
#pragma acc kernels
      if (round)
        a[1] += 100;
  switch (choice) {
  case 2:
#pragma acc serial copy(a[2:1])
    a[2] += 1000;
    break;
  default:
    break;
  }
}

int main(void) {
  int a[LENGTH] = {0};
  for (int choice = 0; choice < 3; choice++)
    apply(a, choice);
  CHECK(a[0] == 11 && a[1] == 101 && a[2] == 1001 && a[LENGTH - 1] == 1);
}
