// Each gang constructs its copy from the host's value, and destroys it.
// RUN: %check-run %s
// RUN: %cxx -acc=multicore -O1 %s -o %t && env ACC_NUM_CORES=3 %t
#include "check.h"

struct Buffer {
  int cells[4] = {}, *at = cells + 1, generation = 0;
  Buffer() = default;
  Buffer(const Buffer &other)
      : cells{other.cells[0]}, at(cells + (other.at - other.cells)),
        generation(other.generation + 1) {}
};

struct Holder {
  char tag = 7;
  Buffer buffer;
};

int main() {
  Holder h;
  int seen[5];
#pragma acc enter data copyin(h)
  h.buffer.cells[0] = 100;
#pragma acc parallel loop gang num_gangs(5) firstprivate(h) copyout(seen)
  for (int i = 0; i < 5; i++) {
    h.buffer.cells[1] = i;
    seen[i] = *h.buffer.at + h.buffer.cells[0] + 10 * h.buffer.generation + 1000 * h.tag;
  }
  for (int i = 0; i < 5; i++)
    CHECK_EQ(seen[i], 7110 + i);
  CHECK_EQ(h.buffer.cells[1], 0);
}
