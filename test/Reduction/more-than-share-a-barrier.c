// Forty reductions of one loop are added up in groups, which use the same shared memory in turn.
// RUN: %check-run %s
// RUN: %cc -acc=gpu -gpu=cc90,ptxinfo -c %s -o %t.o 2>&1 | FileCheck %s
// CHECK: 4096 bytes shared
#include "check.h"

#define FIVE(each, at) each(at##0) each(at##1) each(at##2) each(at##3) each(at##4)
#define TWENTY(each, at) FIVE(each, at##0) FIVE(each, at##1) FIVE(each, at##2) FIVE(each, at##3)
#define ALL(each) TWENTY(each, 1) TWENTY(each, 2)
#define DECLARE(number) long sum##number = 1;
#define ADD(number) sum##number += i + (number);
#define VERIFY(number) CHECK_EQ(sum##number, 1 + 499500 + 1000 * (number));

int main(void) {
  ALL(DECLARE)
#pragma acc kernels
  for (int i = 0; i < 1000; i++) {
    ALL(ADD)
  }
  ALL(VERIFY)
}
