// A struct is reduced member by member, through nested structs and arrays. So is one member alone.
// RUN: %check-run %s
#include "check.h"

struct moments {
  char count;
  double sum;
  struct {
    short low;
    float bins[2];
  } inner;
};

int main(void) {
  struct moments all = {1, 0.5, {2, {3, 4}}}, pair[2] = {0}, one = {9, 9, {9, {9, 9}}};
#pragma acc parallel loop reduction(+:all, pair, one.sum)
  for (int i = 0; i < 1000; i++) {
    all.count += i % 10 == 0;
    all.sum += i;
    all.inner.low--;
    all.inner.bins[i % 2] += 1;
    pair[i % 2].sum += 1;
    one.sum += 2;
  }
  CHECK(all.count == 101 && all.sum == 499500.5 && all.inner.low == -998);
  CHECK(all.inner.bins[0] == 503 && all.inner.bins[1] == 504);
  CHECK(pair[0].sum == 500 && pair[1].sum == 500 && pair[1].count == 0);
  CHECK(one.sum == 2009 && one.count == 9 && one.inner.low == 9);
}
