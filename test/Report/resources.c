// -gpu=ptxinfo, on a kernel that keeps 48 doubles alive at once. NOLINTFILE
// RUN: %cc -acc=gpu -gpu=cc80,cc90,ptxinfo,maxregcount:70 -c %s -o %t.o 2>&1 | FileCheck %s

// 70 registers are allocated as 72, and 65536 hold 7 blocks of 128 such threads.
//      CHECK: reverse_[[LINE:[0-9]+]]_gpu for sm_80 ({{.*}}resources.c:[[LINE]]):
// CHECK-NEXT:   70 registers, {{[1-9][0-9]*}} bytes spill stores, {{[1-9][0-9]*}} bytes spill loads
// CHECK-NEXT:   0 bytes shared, {{[1-9][0-9]*}} bytes constant, {{[1-9][0-9]*}} bytes local memory
// CHECK-NEXT:   occupancy 44% (28 of 64 warps, 7 blocks of 128 threads), limited by registers
// CHECK-NEXT:   6 registers fewer (64) would give 50%
// CHECK-NEXT: reverse_[[LINE]]_gpu for sm_90

// RUN: %cc -acc=gpu -gpu=cc90,maxregcount:32 -Minfo=advice -c %s -o %t.o 2>&1 \
// RUN:   | FileCheck %s --check-prefix=ADVICE
// ADVICE: resources.c:{{[0-9]+}}: remark: reverse_{{[0-9]+}}_gpu spills registers on sm_90

// RUN: %cc -acc=gpu -gpu=cc90 -Minfo=advice -c %s -o %t.o 2>&1 | not grep spills

void reverse(double *a, const int *where, int n) {
#pragma acc parallel loop vector_length(128) deviceptr(a, where)
  for (int i = 0; i < n; i++) {
    double t[48];
    for (int j = 0; j < 48; j++)
      t[j] = a[j * n + i];
    for (int j = 0; j < 48; j++)
      a[where[i] + j * n] = t[47 - j];
  }
}
