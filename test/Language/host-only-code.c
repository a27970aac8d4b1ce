// RUN: %verify %s
#include <stdio.h>
#include <stdlib.h>

static int noise(void) { return rand(); }   // expected-error {{'rand' has no device version}}
static int sample(void) { return noise(); } // expected-note {{in 'noise', called here}}

void run(int *a, int (*callback)(int)) {
#pragma acc serial copy(a[0 : 4])
  {
    a[0] = sample();    // expected-note {{in 'sample', called here}}
    a[1] = callback(1); // expected-error {{'callback' holds the address of a host function}}
    __asm__("nop");     // expected-error {{device code cannot use 'asm'}}
  }
}
