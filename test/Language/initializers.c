// RUN: %check-run %s -Wno-initializer-overrides
// Designated initialisers, compound literals and strings.
#include "on_both.h"

struct point {
  int x, y;
};
struct shape {
  char name[6];
  struct point corners[3];
  double weight;
};

static int sum(const int *values, int count) {
  return count ? *values + sum(values + 1, count - 1) : 0;
}
static struct shape named(int x) { return (struct shape){"tri", .corners[1] = {x, 2}}; }

static void initializers(int five) {
  int sparse[8] = {[2] = five, 6, [6 ... 7] = 1};
  assert(sum(sparse, 8) == 13 && sparse[3] == 6);
  int matrix[2][3] = {1, 2, 3, five};
  assert(matrix[1][0] == 5 && matrix[1][2] == 0);
  struct point p = {.y = five};
  p = (struct point){p.y, p.x};
  assert(p.x == 5 && p.y == 0);
  struct shape s = {.corners[0] = p, .corners[0].y = 9, .weight = 0.5};
  assert(s.corners[0].x == 5 && s.corners[0].y == 9 && s.corners[2].x == 0 && s.name[0] == 0);
  assert(named(five).corners[1].x == 5 && named(1).name[2] == 'i' && named(1).name[5] == 0);
  assert(sum((int[]){1, 2, five}, 3) == 8);
  int *kept = five > 1 ? (int[]){five, 1} : 0;
  assert(kept[0] + kept[1] == 6);
  char exact[3] = "abc", padded[5] = {"a\0b"};
  assert(exact[2] == 'c' && padded[2] == 'b' && padded[4] == 0 && "xyz"[five - 4] == 'y');
  assert(L"wide"[five - 2] == L'e' && __func__[0] == 'i');
  int scalar = {five};
  for (int round = 0; round < 2; round++) {
    int fresh[3] = {0};
    fresh[2] += scalar;
    assert(fresh[2] == 5);
  }
}

int main(void) { ON_BOTH(initializers(5)); }
