// RUN: %check-run %s
#include "check.h"

struct {
  int total;
} state;
#define total state.total

int main(void) {
#pragma acc serial copy(total)
  total = 4;
  CHECK_EQ(total, 4);
}
