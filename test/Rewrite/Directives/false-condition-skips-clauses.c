// RUN: %check-run %s
#include "check.h"

struct Field {
  int count, *values;
};

int main(void) {
  struct Field *absent = 0;
  int ran = 0;
#pragma acc enter data if (absent) copyin(absent->values[0 : absent->count])
#pragma acc data if (absent) copy(absent->values[0 : absent->count])
#pragma acc parallel self(!absent) present(absent->values[0 : absent->count]) copy(ran)
  ran = 1;
  CHECK_EQ(ran, 1);
}
