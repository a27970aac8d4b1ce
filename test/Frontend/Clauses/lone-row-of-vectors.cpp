// One row of a vector of vectors is a fair item, unless its subscript is the number of rows.
// RUN: %verify %s
#include <vector>

void clear(std::vector<std::vector<int>> &Rows, int N) {
#pragma acc parallel loop copy(Rows[1])
  for (int I = 0; I < N; I++)
    Rows[I][0] = 0;
}

void clearAll(std::vector<std::vector<int>> &Rows, int N) {
  // expected-warning@+1 {{'Rows[N]' is one element}}
#pragma acc parallel loop copy(Rows[N])
  for (int I = 0; I < N; I++)
    Rows[I][0] = 0;
}
