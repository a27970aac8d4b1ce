// Reductions of narrow, complex, array, section and struct variables.
// RUN: %check-run %s
#include "check.h"
#include <complex.h>
#include <stdbool.h>

struct pair {
  int count;
  double total;
};

int main(void) {
  bool any = false, all = true;
  char bits = 0;
  short low = 5, high = -5;
  unsigned mask = ~0u, parity = 0;
  double product = 3;
  double complex z = 1;
  int bins[4] = {1, 1, 1, 1}, wide[8] = {0};
  struct pair pair = {1, 0.5};
#pragma acc parallel loop reduction(||:any) reduction(&&:all) reduction(|:bits) \
    reduction(min:low) reduction(max:high) reduction(&:mask) reduction(^:parity) \
    reduction(*:product) reduction(+:z, bins, wide[2:3], pair)
  for (int i = 0; i < 600; ++i) {
    any = any || i == 599;
    all = all && i != 300;
    bits |= 1 << i % 3;
    low = -i < low ? -i : low;
    high = i > high ? i : high;
    mask &= ~(1u << i % 8);
    parity ^= i + 1;
    product *= i % 100 ? 1 : 2;
    z += i * I;
    bins[i % 4] += 1;
    wide[2 + i % 3] += 1;
    pair.count += 1;
    pair.total += 0.5;
  }
  CHECK(any && !all && bits == 7 && low == -599 && high == 599);
  CHECK(mask == ~0xFFu && parity == 600 && product == 192 && z == 1 + 179700 * I);
  CHECK(bins[0] == 151 && bins[3] == 151 && wide[1] == 0 && wide[2] == 200 && wide[4] == 200);
  CHECK(pair.count == 601 && pair.total == 300.5);
}
