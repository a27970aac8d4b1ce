// A routine and a declared global come from another file.
// RUN: %check-run %s %S/Inputs/scaled.c
#include "check.h"

extern int scale;
#pragma acc declare create(scale)
#pragma acc routine seq
int scaled(int x);

int main(void) {
  int out[10];
  scale = 6;
#pragma acc update device(scale)
#pragma acc parallel loop
  for (int i = 0; i < 10; ++i)
    out[i] = scaled(i) + scale;
  CHECK_EQ(out[9], 60);
}
