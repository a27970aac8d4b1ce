// -Minfo lists the data actions that no construct in a function carries out, and use_device.
// RUN: %cc -acc -fsyntax-only -Minfo=accel %s 2>&1 | FileCheck %s

// CHECK: globals.c:
// CHECK-NEXT: [[@LINE+1]], Generating declare create(table)
double table[10];
#pragma acc declare create(table)
// CHECK-NEXT: [[@LINE+1]], Generating implicit copyin(scale)
double scale;

#pragma acc routine seq
double scaled(int at) { return scale * table[at]; }

void library(double *on_device);
void call(void) {
  // CHECK: [[@LINE+1]], Generating use_device(table)
#pragma acc host_data use_device(table)
  library(table);
}
