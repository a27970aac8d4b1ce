// A condition on data may keep a region inside a smaller array than its subscripts suggest.
// RUN: %check-run %s
// RUN: %check-fails %s -DGUARDED 2>&1 | FileCheck %s --check-prefix=GUARDED
#include "check.h"
#include <sys/mman.h>
#include <unistd.h>

static const double weights[4] = {1, 2, 3, 4};

static void clip(double *values, double *out) {
#pragma acc parallel loop
  for (int i = 0; i < 4; i++) {
    if (values[i] < 0)
      values[i] = 0;
    out[i] = values[i];
  }
}

int main(void) {
  // Nothing is written to this constant, so it must not be copied back.
  double out[4];
  clip((double *)weights, out);
  CHECK_EQ(out[2], 3);
  double *cells = out;
#pragma acc parallel loop
  for (long i = 0; i < 4; i++)
    cells[i] += out[i] < 0 ? cells[i + (1L << 45)] : 1;
  CHECK_EQ(out[2], 4);
#ifdef GUARDED
  const long page = sysconf(_SC_PAGESIZE);
  char *pages = mmap(NULL, 2 * page, PROT_READ, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  mprotect(pages + page, page, PROT_READ | PROT_WRITE);
  // GUARDED: overreaches.c:[[@LINE+1]]: error: 'pages[{{.*}} reaches into read-only memory
#pragma acc parallel loop
  for (int i = 0; i < 4; i++)
    if (out[i] > 2)
      pages[page + i] = 1;
    else
      pages[i] = 1;
#endif
}
