// RUN: %translate --dump=plan %s | FileCheck %s
// RUN: %check-run %s
#include "check.h"
#include "pages.h"

// CHECK: copyin(a[{{.*}}mode
static void gather(int n, int mode, int *out, const int *a) {
#pragma acc parallel loop copyout(out[0:n])
  for (int i = 0; i < n; i++) {
    out[i] = 0;
    switch (mode) {
    case 2:
      out[i] += a[2 * i];
    case 1:
      out[i] += a[i];
      break;
    default:
      out[i] = a[0];
    }
  }
}

int main(void) {
  int *a = at_page_end(100 * sizeof *a), out[100];
  for (int i = 0; i < 100; i++)
    a[i] = i + 1;
  gather(100, 1, out, a);
  CHECK_EQ(out[99], 100);
  gather(50, 2, out, a);
  CHECK_EQ(out[49], 149);
  gather(100, 7, out, a + 99);
  CHECK_EQ(out[0], 100);
}
