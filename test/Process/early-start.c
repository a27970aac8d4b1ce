// Only kernels that are sure to wait for the previous one are started early. The mock driver is told
// to refuse such launches.
// DEFINE: %{run} = %mock MOCK_CUDA_FAIL=cuLaunchKernelEx=999
// RUN: %cc -acc=gpu -gpu=cc90 %s -o %t
// RUN: not %{run} %t 2>&1 | FileCheck %s
// RUN: %{run} GANGWAY_ACC_EARLY_START=0 %t
// CHECK: failed while launching

// The device link compiles for cc90 what was translated for cc80.
// RUN: %cc -acc=gpu -gpu=cc80,cc90 -DCALLEE -c %s -o %t.o
// RUN: %cc -acc=gpu -gpu=cc80,cc90 -DCALLER %s %t.o -o %t.linked
// RUN: %{run} %t.linked
#pragma acc routine seq
int twice(int value);

#ifndef CALLER
int twice(int value) { return 2 * value; }
#endif

#ifndef CALLEE
int main(void) {
  int value = 1, *pointer = &value;
#pragma acc serial copy(pointer[0:1])
  *pointer = twice(*pointer);
}
#endif
