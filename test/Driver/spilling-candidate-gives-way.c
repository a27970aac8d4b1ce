// A kernel that spills is planned again with smaller tiles, or with none, and is reported once.
// RUN: %cc -acc=gpu -gpu=cc90,ptxinfo -Minfo=accel -c %s -o %t.o 2>&1 | FileCheck %s --check-prefix=ROOMY
// RUN: %cc -acc=gpu -gpu=cc90,ptxinfo,maxregcount:32 -Minfo=accel -c %s -o %t.o 2>&1 | FileCheck %s --implicit-check-not=Cached
// RUN: %cc -acc=gpu -gpu=cc90,maxregcount:80 -Minfo=accel -c %s -o %t.o 2>&1 | FileCheck %s --check-prefix=SHRUNK
// SHRUNK: Each thread takes fewer iterations at a time
// SHRUNK: Cached references to a,b in shared memory, for tiles of {{16|32}}x128
// ROOMY: Recognised a matrix product
// CHECK: multiply:
// CHECK: Each thread takes one iteration at a time, since more would spill registers
// CHECK-NOT: multiply:
// CHECK: registers, 0 bytes spill stores
void multiply(int n, const double *a, const double *b, double *c) {
#pragma acc parallel loop collapse(2) present(a[0:n * n], b[0:n * n], c[0:n * n])
  for (int i = 0; i < n; i++)
    for (int j = 0; j < n; j++) {
      double sum = 0;
      for (int k = 0; k < n; k++)
        sum += a[i * n + k] * b[k * n + j];
      c[i * n + j] = sum;
    }
}
