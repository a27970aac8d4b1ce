// A scalar that the host never reads again need not be copied back.
// RUN: %cc -acc=emulate -Minfo=accel -c %s -o %t.o 2>&1 | FileCheck %s

// CHECK-LABEL: {{^}}dead:
// CHECK-NOT: copy(i)
void dead(int a[8]) {
  int i;
#pragma acc kernels copy(a)
  for (i = 0; i < 8; i++)
    a[i] = i;
  for (i = 0; i < 8; i++)
    a[i]++;
}

// CHECK-LABEL: {{^}}live:
// CHECK: implicit copy(last)
int live(int a[8]) {
  int last;
#pragma acc kernels copy(a)
  for (int i = 0; i < 8; i++)
    last = a[i];
  return last;
}
