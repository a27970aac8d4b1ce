// RUN: %check-run %s
#include "on_both.h"
#include <memory>
#include <new>
#include <vector>

struct Tally {
  int *count = nullptr;
  ~Tally() { *count = 10 * *count + id; }
  int id = 1;
};

struct Pooled {
  int value = 6;
  static void *operator new(std::size_t, char *pool) { return pool + 4; }
};

static void run(int three) {
  int *scalar = new int(three), *array = new int[three + 1]{7, 8};
  assert(*scalar == 3 && array[1] == 8 && array[3] == 0);
  delete scalar;
  delete[] array;

  int order = 0;
  Tally *many = new Tally[three];
  for (int k = 0; k < three; k++)
    many[k].count = &order, many[k].id += k;
  delete[] many;
  delete static_cast<Tally *>(nullptr);
  assert(order == 321);

  alignas(Tally) char buffer[sizeof(Tally)];
  (new (buffer) Tally{&order, 9})->~Tally();
  assert(order == 3219 && (new (buffer) Pooled)->value == 6 && buffer[4] == 6);

  auto owned = std::make_unique<double[]>(three);
  std::vector<int> grown;
  for (int k = 0; k < 5; k++)
    grown.push_back(k * three);
  assert(owned[2] == 0 && grown.size() == 5 && grown.back() == 12);
}

int main() { ON_BOTH(run(3)); }
