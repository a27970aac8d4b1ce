// An error callback may ask for properties, shut the device down and exit, even inside a region or
// after a kernel's fault (OpenACC 3.4, section 5.1.11). Its output is never lost.
// RUN: %cc -acc=gpu -gpu=cc90 %s -o %t
// RUN: not %mock %t 2>&1 | FileCheck %s --check-prefixes=CHECK,ABSENT
// RUN: not %mock MOCK_CUDA_FAIL=cuStreamSynchronize=700 %t 2>&1 | FileCheck %s --check-prefixes=CHECK,FAULT
// RUN: %mock MOCK_CUDA_FAIL=cuStreamSynchronize=700 %t exit | FileCheck %s --check-prefix=EXITS
// RUN: not %mock %t misuse 2>&1 | FileCheck %s --check-prefix=TWICE

// ABSENT: error: 'absent' {{.*}} is not present
// ABSENT: code 10, driver's code 0
// FAULT: error: a kernel failed
// FAULT: code 3, driver's code 700
// CHECK-NEXT: Mock GPU has free memory
// CHECK-NEXT: shut down
// CHECK-NOT: error
// EXITS: shut down
// TWICE: shut down
// TWICE-NEXT: acc_wait: error: -9 is not a valid async queue
#include <acc_callback.h>
#include <stdio.h>
#include <stdlib.h>

static const char *mode = "";

static void on_error(acc_callback_info *place, acc_event_info *event, acc_api_info *api) {
  printf("code %d, driver's code %zu\n", event->error_event.error_code, event->error_event.runtime_info);
  if (acc_get_property(0, acc_device_current, acc_property_free_memory) > 0)
    printf("%s has free memory\n", acc_get_property_string(0, acc_device_nvidia, acc_property_name));
  acc_shutdown(acc_device_nvidia);
  printf("shut down\n");
  if (mode[0] == 'e')
    exit(0);
  if (mode[0] == 'm')
    acc_wait(-9);
}

int main(int count, char **words) {
  int values[10], absent[10];
  mode = count > 1 ? words[1] : "";
  acc_callback_register(acc_ev_error, on_error, acc_reg);
#pragma acc data create(values)
  {
#pragma acc update self(values)
#pragma acc update self(absent)
  }
}
