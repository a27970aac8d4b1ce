// RUN: %check-run %s
#include "check.h"

#define NAME fill_short
#define TYPE short
#include "Inputs/fill.inc"
#define NAME fill_long
#define TYPE long
#include "Inputs/fill.inc"

int main(void) {
  short narrow = 0;
  long wide = 0;
  fill_short(&narrow);
  fill_long(&wide);
  CHECK_EQ(narrow, sizeof(short));
  CHECK_EQ(wide, sizeof(long));
}
