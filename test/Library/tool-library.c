// ACC_PROFLIB loads a tool, and names a library that cannot be loaded.
// RUN: %cc -acc=host -DTOOL -shared -fPIC %s -o %t.so
// RUN: %cc -acc=emulate %s -o %t
// RUN: env "ACC_PROFLIB=%t.missing;%t.so" %t 2>&1 | FileCheck %s
#include <acc_prof.h>
#include <stdio.h>

#ifdef TOOL
static void show(acc_prof_info *place, acc_event_info *event, acc_api_info *api) {
  fprintf(stderr, "%s uploads %zu bytes\n", place->func_name, event->data_event.bytes);
}

void acc_register_library(acc_prof_reg reg, acc_prof_reg unreg, acc_prof_lookup_func lookup) {
  reg(acc_ev_enqueue_upload_start, show, acc_reg);
}
#else
int main(void) {
  char text[12] = "";
#pragma acc enter data copyin(text)
}
#endif
// CHECK: warning: ignoring {{.*}}.missing in ACC_PROFLIB
// CHECK-NEXT: main uploads 12 bytes
