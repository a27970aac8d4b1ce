// Every iteration of a collapsed or tiled nest runs once, whatever is left over at the edges.
// RUN: %check-run %s
#include "check.h"

int main(void) {
  int rows = 13, columns = 37, visits[13][37] = {{0}};
#pragma acc parallel loop collapse(2)
  for (int i = rows - 1; i >= 0; --i)
    for (int j = 0; j < columns; ++j)
      visits[i][j] += 1;
#pragma acc parallel loop collapse(force: 2)
  for (int i = 0; i < rows; ++i) {
    int *row = visits[i];
    for (int j = 0; j < columns; ++j)
      row[j] += 10;
  }
#pragma acc parallel loop tile(8, 4)
  for (int i = 0; i < rows; ++i)
    for (int j = 0; j < columns; ++j)
      visits[i][j] += 100;
#pragma acc kernels loop tile(*, *) independent
  for (int i = 0; i < rows; ++i)
    for (int j = 0; j < columns; ++j)
      visits[i][j] += 1000;
  for (int i = 0; i < rows; ++i)
    for (int j = 0; j < columns; ++j)
      CHECK_EQ(visits[i][j], 1111);
}
