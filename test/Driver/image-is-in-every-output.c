// Device code joins the host's at a point that depends on the kind of output. A program that lacks
// it does not link.
// RUN: %cc -acc=gpu -gpu=cc90 -O0 -g %s -o %t
// RUN: %cc -acc=gpu -gpu=cc90 -Oz -fPIC -ffunction-sections -fdata-sections -Wl,--gc-sections %s -o %t
// RUN: %cc -acc=gpu -gpu=cc90 -ffat-lto-objects -flto -c %s -o %t.o
// RUN: %cc -acc=gpu %t.o -o %t
// RUN: %cc -acc=gpu -gpu=cc90 -S %s -o - | FileCheck %s
// RUN: %cc -acc=gpu -gpu=cc90 -S -emit-llvm %s -o - | FileCheck %s
// CHECK: .entry main_{{[0-9]+}}_gpu
int main(void) {
  int a[64];
#pragma acc parallel loop
  for (int i = 0; i < 64; i++)
    a[i] = i;
  return a[0];
}
