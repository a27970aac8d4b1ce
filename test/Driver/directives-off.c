// With no -acc the compiler is a plain one, and the program has nothing of Gangway in it.
// RUN: %cc %s -o %t && %t | FileCheck %s --check-prefix=OFF
// RUN: llvm-nm %t | not grep gangway_
// RUN: %cc -acc -noacc %s -o %t && %t | FileCheck %s --check-prefix=OFF
// RUN: %cc -acc=host %s -o %t && %t | FileCheck %s --check-prefix=ON
// OFF: off
// ON: 202506
#include <stdio.h>

int main(void) {
#ifdef _OPENACC
  printf("%d\n", _OPENACC);
#else
#pragma acc no such directive
  puts("off");
#endif
}
