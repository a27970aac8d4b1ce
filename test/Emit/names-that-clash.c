// Names that C++, CUDA or their macros have taken still work, and other names are kept.
// RUN: %check-run %s -lm
// RUN: %translate %s -o %t.dir && FileCheck %s < %t.dir/names-that-clash.cu
// RUN: %if nvcc %{ nvcc -c -I%build-dir/include %t.dir/names-that-clash.cu -o %t.o %}
#include "check.h"

struct float3 {
  int class, INT_MAX, größe;
};
struct node {
  int value;
};

static int min(int new, int this) { return new <= 0 ? this : min(new - 1, this + 1); }

int main(void) {
  int out[3];
#pragma acc serial copyout(out)
  {
    struct float3 dim3 = {1, 2, 3};
    // CHECK: node_t node
    struct node node = {4};
    // CHECK: int threadIdx_ = 5;
    int threadIdx = 5, M_PI = 6, α = 7, y1 = 8;
    out[0] = dim3.class + dim3.INT_MAX + dim3.größe + node.value;
    {
      // CHECK: int y1_2 = 10;
      int y1 = 10;
      out[1] = threadIdx + M_PI + α + y1;
    }
    out[2] = min(2, y1);
  }
  CHECK_EQ(out[0], 10);
  CHECK_EQ(out[1], 28);
  CHECK_EQ(out[2], 10);
}
