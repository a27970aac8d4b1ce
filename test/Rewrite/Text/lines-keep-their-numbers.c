// RUN: %check-run %s
// RUN: %translate %s -o %t.dir
// RUN: FileCheck %s < %t.dir/lines-keep-their-numbers.host.c
#include "check.h"

int main(void) {
  int line = 0;
  // CHECK: {{^}}/* #pragma acc serial
  // CHECK: {{^}}#line [[@LINE+3]]{{$}}
#pragma acc serial /* continued */ \
    copy(line)
  line = __LINE__;
  CHECK_EQ(line, 12);
  CHECK_EQ(__LINE__, 14);
}
