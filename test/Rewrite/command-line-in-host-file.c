// RUN: %translate %s -DCOUNT=3 -DFAST -o %t
// RUN: FileCheck %s < %t/command-line-in-host-file.host.c
// CHECK-DAG: {{^}}#define _OPENACC 202506
// CHECK-DAG: {{^}}#define COUNT 3
// CHECK-DAG: {{^}}#define FAST 1
// CHECK: {{^}}#include "{{.*}}/Inputs/check.h"
#include "check.h"

int main(void) {
#pragma acc wait(COUNT)
}
