// Nests whose outer loops exceed a grid's second and third dimensions, and huge gang counts.
// RUN: %check-run %s
#include "check.h"

enum { N = 66000 };
static char visits[N][2];

int main(void) {
  int two = 2, one = 1;
#pragma acc data copy(visits)
  {
#pragma acc parallel loop collapse(3)
    for (int i = 0; i < N; i++)
      for (int j = 0; j < one; j++)
        for (int k = 0; k < two; k++)
          visits[i][k]++;
#pragma acc parallel loop gang(dim:2) num_gangs(1, N) vector_length(1)
    for (int i = 0; i < N; i++)
      visits[i][0]++;
#pragma acc parallel loop tile(1, 1) vector_length(1)
    for (int i = 0; i < N; i++)
      for (int k = 1; k < two; k++)
        visits[i][k]++;
  }
  for (int i = 0; i < N; i++)
    CHECK(visits[i][0] == 2 && visits[i][1] == 2);
}
