// No declaration can hide `s.x` or `ns::x`, so their uses must be edited to name the copy.
// RUN: %check-run %s
// RUN: %cxx -acc=host %s -o %t.host && %t.host
#include "check.h"

namespace physics {
int scratch = -1, counter = -2, implicit = 3;
} // namespace physics

struct Work {
  int x, first, row[4], *section;

  void run(bool on_device, int *out) {
#pragma acc parallel loop if (on_device) private(x) copyout(out[0 : 4])
    for (int i = 0; i < 4; i++) {
      this->x = i;
      out[i] = x + 1;
    }
  }
};

#define SET(where, value) where = (value)

static void run(bool on_device) {
  int storage[2] = {7, 8}, out[4];
  Work s = {-3, 10, {-4}, storage};
#pragma acc parallel if (on_device) num_gangs(1) firstprivate(s.first) copyout(out)
  {
    s.first++;
    physics::implicit++;
#pragma acc loop private(s.x, s.row, physics::scratch, s.section[0 : 2])
    for (physics::counter = 0; physics::counter < 4; physics::counter++) {
      SET(s.x, physics::counter);
      physics::scratch = 2 * s.x;
      s.row[0] = physics::scratch;
      s.section[1] = s.row[0] + s.first;
      out[physics::counter] = s.section[1] + physics::implicit;
    }
  }
  CHECK_EQ(out[3], 6 + 11 + 4);
  CHECK(s.x == -3 && s.first == 10 && s.row[0] == -4 && storage[1] == 8);
  CHECK(physics::scratch == -1 && physics::counter == -2 && physics::implicit == 3);

  s.run(on_device, out);
  CHECK(out[3] == 4 && s.x == -3);
}

int main() {
  run(true);
  run(false);
}
