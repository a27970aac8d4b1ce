// nvc's names for the standard's variables work too, and win over them.
// RUN: %cc -acc=emulate %s -o %t
// RUN: %cc -acc=host -shared -fPIC -DTOOL %s -o %t.so
// DEFINE: %{run} = env GANGWAY_EMULATOR_DEVICES=3
// RUN: %{run} NVCOMPILER_ACC_DEVICE_NUM=2 ACC_DEVICE_NUM=1 %t 2>&1 | FileCheck %s -DTHIS="GPU 2"
// RUN: %{run} NV_ACC_DEVICE_NUM= ACC_DEVICE_NUM=1 %t 2>&1 | FileCheck %s -DTHIS="GPU 1"
// RUN: %{run} PGI_ACC_DEVICE_TYPE=HOST ACC_DEVICE_TYPE=nvidia %t 2>&1 | FileCheck %s -DTHIS="host 0"
// RUN: %{run} NVCOMPILER_ACC_PROFLIB=%t.so %t 2>&1 | FileCheck %s -DTHIS="tool GPU 0"
// CHECK-NOT: warning
// CHECK: {{^}}[[THIS]]{{$}}
#include <acc_callback.h>
#include <stdio.h>

#ifdef TOOL
void acc_register_library(acc_prof_reg add, acc_prof_reg remove, acc_prof_lookup_func lookup) {
  printf("tool ");
}
#else
int main(void) {
  const acc_device_t type = acc_get_device_type();
  printf("%s %d\n", type == acc_device_host ? "host" : "GPU", acc_get_device_num(type));
}
#endif
