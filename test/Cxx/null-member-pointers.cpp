// A zero-initialised pointer to a data member is null, not the member at offset 0.
// RUN: %check-run %s
#include "on_both.h"

struct Point {
  int x, y;
};
struct Choice {
  int weight;
  int Point::*axis;
  int Point::*others[2];
};
struct Named : Choice {
  int number = 1;
};

static void zeros() {
  Choice empty = Choice(), partial = {1, &Point::x}, several[3] = {{2}};
  int Point::*axes[3] = {&Point::x};
  Named named = Named();
  assert(!empty.axis && !empty.others[1] && partial.axis == &Point::x && !partial.others[0]);
  assert(!several[0].axis && !several[2].others[1] && axes[0] && !axes[2] && !named.axis);
  Choice *made = new Choice[partial.weight + 1]();
  assert(!made[1].axis);
  delete[] made;
}

int main() { ON_BOTH(zeros()); }
