// A member's section may be mapped though its struct is in no clause.
// RUN: %check-run %s
#include "check.h"

struct vector {
  int n;
  float *data;
  float inline_data[8];
};

int main(void) {
  float data[40] = {0};
  struct vector v = {40, data, {0}}, *p = &v;
#pragma acc parallel loop copy(v.data[0:v.n])
  for (int i = 0; i < v.n; i++)
    v.data[i] += 1;
#pragma acc parallel loop copy(p->data[0:p->n])
  for (int i = 0; i < 40; i++)
    p->data[i] += 2;
#pragma acc parallel loop copy(v.inline_data[2:4])
  for (int i = 2; i < 6; i++)
    v.inline_data[i] = 5;
  CHECK(v.data == data && data[0] == 3 && data[39] == 3);
  CHECK(v.inline_data[1] == 0 && v.inline_data[2] == 5 && v.inline_data[5] == 5);
}
