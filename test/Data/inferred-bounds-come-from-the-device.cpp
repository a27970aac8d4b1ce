// The host's copy of a bound is stale, so neither a section nor a launch test may go by it.
// RUN: %check-run %s
#include "check.h"
#include "pages.h"

struct Grid {
  unsigned rows = 2, pitch = 600;

  void bump(int *cells) {
#pragma acc kernels
    for (unsigned j = 0; j < rows; j++)
      for (unsigned i = 0; i < 600; i++)
        cells[j * pitch + i] += 1;
  }
};

// By the host's count, the region would touch nothing through either pointer.
static void subtracted_pointers() {
  int values[16] = {}, count = 0;
  int *first = values, *later = values + 4;
#pragma acc data copy(values, count)
  {
#pragma acc serial
    count = 6;
#pragma acc parallel loop
    for (int i = 0; i < count; i++)
      later[i] = static_cast<int>(later - first);
  }
  CHECK_EQ(values[9], 4);
}

int main() {
  subtracted_pointers();
  int *a = static_cast<int *>(at_page_end(1000 * sizeof *a));
  int n = 100000;
#pragma acc data copyin(n)
  {
#pragma acc serial async(1)
    n = 1000;
#pragma acc parallel loop async(2) wait(1)
    for (int i = 0; i < n; i++)
      a[i] = i;
#pragma acc wait
  }
  CHECK_EQ(a[999], 999);

  Grid grid;
#pragma acc data copy(grid)
  {
#pragma acc serial
    grid.rows = 401, grid.pitch = 1;
    grid.bump(a);
  }
  CHECK_EQ(a[500], 901);
  CHECK_EQ(a[999], 1000);
}
