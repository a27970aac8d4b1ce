// A routine links although each file names, and sees, its records in its own way.
// RUN: %check-run %s %S/Inputs/records-across-files.c
#include "check.h"

struct hidden;
typedef struct {
  double x;
  char tag;
} point;

#pragma acc routine seq
point shift(point p, struct hidden *by);

int main(void) {
  point p = {1, 'a'};
  double by = 2;
#pragma acc serial copy(p) copyin(by)
  p = shift(p, (struct hidden *)&by);
  CHECK_EQ(p.x, 3);
  CHECK_EQ(p.tag, 'b');
}
