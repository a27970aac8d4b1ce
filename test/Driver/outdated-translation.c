// A source that another version of Gangway has translated is refused by name, never misread.
//
// RUN: rm -rf %t && %translate %s -o %t
// RUN: sed -i 's/^#define GANGWAY_TRANSLATED_FOR.*//' %t/outdated-translation.host.c %t/outdated-translation.cu
// RUN: %translate --print-build-flags | tr ' ' '\n' | grep '^-I' > %t/flags
// RUN: not gcc @%t/flags -c %t/outdated-translation.host.c -o %t/host.o 2>&1 | FileCheck %s -DKIND=host.c
// RUN: not gcc @%t/flags -E -x c++ %t/outdated-translation.cu -o %t/device.ii 2>&1 | FileCheck %s -DKIND=cu

// CHECK: outdated-translation.[[KIND]]
// CHECK: translated by another version of Gangway; translate it again
void clear(int *a) {
#pragma acc parallel loop copyout(a[0:8])
  for (int i = 0; i < 8; i++)
    a[i] = 0;
}
