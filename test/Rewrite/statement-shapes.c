// RUN: %check-run %s
#include "check.h"

#define BUMP(x) (x)++
#define TWICE(x) do { BUMP(x); BUMP(x); } while (0)

int main(int argc, char **argv) {
  register int step = 3;
  int x = 0;
  if (argc > 5)
#pragma acc serial copy(x)
    x = 100;
  else
#pragma acc data copy(x)
#pragma acc serial
    x += step;
#pragma acc serial copy(x)
  TWICE(x);
  switch (argc) {
  case 1:
#pragma acc wait
    _Pragma("acc serial copy(x)") if (x > 9) x = 0; else BUMP(x) /* the end */ ;
  }
  CHECK_EQ(x, 6);
}
