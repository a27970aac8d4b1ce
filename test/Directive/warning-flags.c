// RUN: %cc -acc=host -c %s -o %t.o 2>&1 | FileCheck %s
// RUN: %cc -acc=host -c %s -o %t.o -w 2>&1 | FileCheck %s --allow-empty --check-prefix=SILENT
// RUN: %cc -acc=host -c %s -o %t.o -Wno-openacc 2>&1 | FileCheck %s --allow-empty --check-prefix=SILENT
// RUN: not %cc -acc=host -c %s -o %t.o -Werror
// CHECK: warning: the 'cache' directive has no effect
// SILENT-NOT: warning
void f(int n, int *a) {
  for (int i = 0; i < n; i++)
#pragma acc cache(a[i : 1])
    a[i] = 0;
}
