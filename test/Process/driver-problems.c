// Each problem with the driver is named at the directive, after the program's output, and reaches
// the error callback with its code.
// RUN: %cc -acc=gpu -gpu=cc90 %s -o %t
// DEFINE: %{check} = 2>&1 | FileCheck %s --check-prefixes=CHECK
// CHECK: before

// RUN: %if !gpu %{ not env CUDA_VISIBLE_DEVICES= %t %{check},NONE %}
// NONE: error: no GPU can be used: {{.*}}NVIDIA driver
// NONE-NEXT: note: build with -acc=gpu,host
// NONE-NEXT: callback 7

// RUN: mkdir -p %t.old %t.broken && echo 'int cuInit(unsigned flags) { return 0; }' > %t.c
// RUN: clang -shared %t.c -o %t.old/libcuda.so.1
// RUN: not env LD_LIBRARY_PATH=%t.old %t %{check},OLD
// OLD: error: no GPU can be used: the NVIDIA driver is too old: it has no cu

// RUN: touch %t.broken/libcuda.so.1
// RUN: not env LD_LIBRARY_PATH=%t.broken %t %{check},BROKEN
// BROKEN: error: no GPU can be used: the NVIDIA driver cannot be loaded: {{.*}}broken/libcuda.so.1

// RUN: not %mock MOCK_CUDA_FAIL=cuInit=100 %t %{check},NO-GPU
// NO-GPU: error: no GPU can be used: the NVIDIA driver found no GPU

// RUN: not %mock MOCK_CUDA_FAIL=cuDevicePrimaryCtxRetain=46 %t %{check},BUSY
// BUSY: error: GPU 0 cannot be opened: CUDA error 46
// BUSY-NEXT: callback 4

// RUN: not %mock MOCK_CUDA_FAIL=cuMemAlloc=2 %t %{check},MEMORY
// MEMORY: error: out of device memory: 'values' needs 40 bytes
// MEMORY: callback 9

// RUN: not %mock MOCK_CUDA_FAIL=cuModuleLoadDataEx=222 %t %{check},PTX
// PTX: error: the NVIDIA driver, which is for CUDA 12.2, is too old for the code of

// RUN: not %mock MOCK_CUDA_FAIL=cuStreamSynchronize=700 %t %{check},FAULT
// FAULT: driver-problems.c:{{[0-9]+}}: error: a kernel failed: CUDA error 700
// FAULT-NEXT: callback 3

// RUN: %cc -acc=gpu -gpu=cc100 %s -o %t.newer
// RUN: not %mock %t.newer %{check},IMAGE
// IMAGE: driver-problems.c has no code for this GPU; compile it with -gpu=cc90
#include <acc_callback.h>
#include <stdio.h>

static void on_error(acc_callback_info *place, acc_event_info *event, acc_api_info *api) {
  printf("callback %d\n", event->error_event.error_code);
}

int main(void) {
  int values[10];
  acc_callback_register(acc_ev_error, on_error, acc_reg);
  printf("before\n");
#pragma acc parallel loop copyout(values)
  for (int i = 0; i < 10; i++)
    values[i] = i;
}
