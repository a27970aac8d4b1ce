// Declared globals have one device copy, shared by regions, routines and `update`.
// RUN: %check-run %s
#include "check.h"
#include <openacc.h>

static int created[4], initialised[3] = {1, 2, 3}, resident[4], linked[4], scale = 1;
static int *dynamic;
#pragma acc declare create(created, scale, dynamic) copyin(initialised)
#pragma acc declare device_resident(resident) link(linked)

#pragma acc routine seq
static int total(int i) { return scale * (created[i] + resident[i] + linked[i] + dynamic[i]); }

int main(void) {
  int out[4];
  CHECK(acc_is_present(created, sizeof created) && !acc_is_present(linked, sizeof linked));
  dynamic = calloc(4, sizeof *dynamic);
  initialised[2] = -1, scale = 2, linked[3] = 100, dynamic[3] = 1000;
#pragma acc update device(scale)
  scale = -1;
#pragma acc parallel loop
  for (int i = 0; i < 4; i++)
    created[i] = initialised[2], resident[i] = 10 * scale;
  CHECK_EQ(created[3], 0);
  for (int round = 0; round < 2; round++, linked[3] += 100) {
#pragma acc parallel loop copyin(linked, dynamic[0:4])
    for (int i = 0; i < 4; i++)
      out[i] = total(i);
    CHECK_EQ(out[3], 2246 + 200 * round);
  }
#pragma acc exit data delete(created) finalize
#pragma acc update self(created)
  CHECK_EQ(created[3], 3);
}
