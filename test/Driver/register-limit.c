// -gpu=maxregcount holds for a kernel with launch bounds, with no flag that only some versions of
// ptxas have, and also after a device link. It never leaves a block too large to launch. NOLINTFILE
// RUN: rm -rf %t && mkdir %t && cd %t
// RUN: %cc -acc=gpu -gpu=cc90,keep,ptxinfo,maxregcount:40 -c %s 2>&1 | FileCheck %s -DNARROW=40 -DWIDE=40
// RUN: grep '.maxnreg 40' register-limit.gpu.sm_90.ptx
// RUN: %cc -acc=gpu -gpu=cc90,ptxinfo,maxregcount:96 -c %s 2>&1 | FileCheck %s -DNARROW=96 -DWIDE=64
// RUN: %cc -acc=gpu -gpu=cc90,ptxinfo,maxregcount:96 -DLINKED -shared -fPIC %s %S/Inputs/twice.c -o linked.so 2>&1 \
// RUN:   | FileCheck %s -DNARROW=96 -DWIDE=64

// Only a kernel's header counts, and not a file's name.
// RUN: cp %s 'a.entry b.c' && %cc -acc=gpu -gpu=cc90,lineinfo,maxregcount:40 -c 'a.entry b.c'

// CHECK: narrow_{{[0-9]+}}_gpu for sm_90
// CHECK-NEXT: [[NARROW]] registers
// CHECK: wide_{{[0-9]+}}_gpu for sm_90
// CHECK-NEXT: [[WIDE]] registers

#ifdef LINKED
#pragma acc routine seq
int twice(int value);
#else
#define twice(value) (value)
#endif

static inline void reverse(double *a, const int *where, int n, int i) {
  double t[64];
  for (int j = 0; j < 64; j++)
    t[j] = a[j * n + i];
  for (int j = 0; j < 64; j++)
    a[twice(where[i]) + j * n] = t[63 - j];
}

void narrow(double *a, const int *where, int n) {
#pragma acc parallel loop vector_length(128) deviceptr(a, where)
  for (int i = 0; i < n; i++)
    reverse(a, where, n, i);
}

void wide(double *a, const int *where, int n) {
#pragma acc parallel loop vector_length(1024) deviceptr(a, where)
  for (int i = 0; i < n; i++)
    reverse(a, where, n, i);
}
