// With its default options, CUDA 13.0 stores one element too far in three of the four iterations
// that it unrolls here. The PTX shows it: a store must go where the load before it went.
// RUN: %check-run %s
// RUN: rm -rf %t && mkdir %t && cd %t
// RUN: %cc -acc=gpu -gpu=cc90,keep -I %S/../Inputs -c %s
// RUN: FileCheck %s --input-file=strided-store-keeps-its-address.gpu.sm_90.ptx
// CHECK: st.global.u64
// CHECK: ld.global.u64
// CHECK: ld.global.u64 {{%rd[0-9]+}}, {{.}}[[SECOND:[%a-z0-9+]+]]{{.}};
// CHECK-NOT: st.global
// CHECK: st.global.u64 {{.}}[[SECOND]]{{.}},
#include "check.h"

enum { N = 23, WIDTH = 3 };

static void raise_column(int n, long width, long *table, const long *least) {
#pragma acc serial present(table, least)
  for (int i = 1; i < n; i++)
    if (table[i * width + 1] < least[i])
      table[i * width + 1] = least[i];
}

int main(void) {
  long table[N * WIDTH] = {0}, least[N];
  for (int i = 0; i < N; i++)
    least[i] = i;
#pragma acc data copy(table) copyin(least)
  raise_column(N, WIDTH, table, least);
  for (int i = 0; i < N * WIDTH; i++)
    CHECK_EQ(table[i], i % WIDTH == 1 ? i / WIDTH : 0);
}
