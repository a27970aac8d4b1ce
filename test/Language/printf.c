// RUN: %cc -acc=emulate -w %s -o %t && %t | FileCheck %s
// RUN: %check-run %s -w
#include <stdio.h>

int main(void) {
  float third = 0.375f;
#pragma acc serial
  {
    printf("%d %s %.3f %c 100%%\n", -4, "text", third, 'x');
    // CHECK: -4 text 0.375 x 100%
    printf("%zu %lld %.1Lf Lz\n", sizeof(double), 1ll << 40, 2.5L);
    // CHECK-NEXT: 8 1099511627776 2.5 Lz
    putchar('>');
    puts("done");
    // CHECK-NEXT: >done
  }
}
