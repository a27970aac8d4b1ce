// Two shared libraries find the data that the program made present.
// RUN: rm -rf %t && mkdir %t && cd %t
// RUN: %cc -acc=emulate -shared -fPIC -DNAME=first %S/Inputs/increment.c -o libfirst.so
// RUN: %cc -acc=emulate -shared -fPIC -DNAME=second %S/Inputs/increment.c -o libsecond.so
// RUN: %cc -acc=emulate %s -L. -lfirst -lsecond -Wl,-rpath,%t -o static && ./static
// RUN: %cc -acc=emulate %s -L. -lfirst -lsecond -Wl,-rpath,%t -shared-libgangway -o shared
// RUN: ./shared
#include "check.h"

void first(int *a, int n);
void second(int *a, int n);

int main(void) {
  int a[4] = {0, 10, 20, 30};
#pragma acc data copy(a)
  {
    first(a, 4);
    second(a, 4);
    CHECK_EQ(a[3], 30);
  }
  CHECK_EQ(a[3], 32);
}
