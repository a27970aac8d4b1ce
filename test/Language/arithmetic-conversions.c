// RUN: %check-run %s
// Promotions, conversions and compound assignments keep C's meaning.
#include "on_both.h"
#include <stdbool.h>
#include <stdint.h>

enum colour { red = -1, green, blue = 7 };

static void conversions(int three) {
  unsigned char byte = 250;
  byte += 10;
  assert(byte == 4 && ~byte == -5 && (byte << 8) == 1024);
  int whole = three;
  whole *= 1.5;
  assert(whole == 4);
  assert((-three < 1u) == 0 && -three / 2 == -1 && -three % 2 == -1 && (-three >> 1) == -2);
  assert(sizeof('a') == sizeof(int) && sizeof(three < 2) == sizeof(int));
  assert((three > 1) + (three > 2) == 2 && !three + 1 == 1);
  bool flag = 0.25 * three;
  assert(flag++ == 1 && flag == 1 && flag-- == 1 && flag == 0 && --flag == 1);
  float single = 16777216.0f;
  assert(single + 1 == single && single + 1.0 != single);
  enum colour shade = red;
  assert(++shade == green && blue - three == 4);
  assert((uint64_t)-three == UINT64_MAX - 2 && INT64_MIN + three < 0);
  unsigned __int128 wide = (unsigned __int128)three << 100;
  assert(wide >> 101 == 1);
}

static void pointers(int two) {
  int values[5] = {1, 2, 3, 4, 5}, *p = values;
  void *untyped = values;
  untyped += two * sizeof(int);
  assert(*(int *)untyped == 3 && two[values] == 3 && *(two + p) == 3);
  *p++ += 10;
  assert(values[0] == 11 && p - values == 1 && &values[4] - p == 3 && (&values)[0][1] == 2);
  volatile int counter = two;
  counter++;
  assert(counter == 3 && (counter = 5, counter + 1) == 6);
}

int main(void) {
  ON_BOTH(conversions(3));
  ON_BOTH(pointers(2));
}
