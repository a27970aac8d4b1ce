// Two sections of one array are mapped at once, and each region finds the one that it names.
// RUN: %check-run %s
#include "check.h"

int main(void) {
  int *a = calloc(300, sizeof *a);
#pragma acc enter data copyin(a[100:100])
#pragma acc enter data copyin(a[0:100])
#pragma acc parallel loop present(a[100:100])
  for (int i = 100; i < 200; i++)
    a[i] = i;
#pragma acc parallel loop present(a[0:100])
  for (int i = 0; i < 100; i++)
    a[i] = i;
#pragma acc data copy(a[200:100])
#pragma acc parallel loop
  for (int i = 200; i < 300; i++)
    a[i] = i;
#pragma acc exit data copyout(a[0:100], a[100:100])
  for (int i = 0; i < 300; i++)
    CHECK_EQ(a[i], i);
}
