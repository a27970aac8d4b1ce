// RUN: %check-run %s -std=c++20
#include "on_both.h"
#include <array>
#include <span>
#include <vector>

struct Countdown {
  struct End {};
  int left;
  Countdown begin() const { return *this; }
  End end() const { return {}; }
  int operator*() const { return left; }
  void operator++() { --left; }
  bool operator!=(End) const { return left > 0; }
};

static void sequential(int three) {
  int digits = 0;
  for (int each : Countdown{three})
    digits = 10 * digits + each;
  for (int scale = 10; int each : {4, three})
    digits = scale * digits + each;
  assert(digits == 32143);
}

int main() {
  ON_BOTH(sequential(3));

  int plain[50] = {};
  std::array<int, 50> boxed = {};
#pragma acc parallel loop copy(plain)
  for (int &each : plain)
    each += 1;
#pragma acc parallel loop copy(boxed)
  for (auto &each : boxed)
    each += 2;
  CHECK(plain[0] == 1 && plain[49] == 1 && boxed[0] == 2 && boxed[49] == 2);

  std::vector<int> values(50, 1);
  std::span<int> view(values);
  int *storage = values.data();
#pragma acc data copy(storage[0 : 50])
  {
#pragma acc parallel loop
    for (int &each : view)
      each *= 3;
#pragma acc parallel loop
    for (auto it = values.begin(); it != values.end(); ++it)
      *it += it - values.begin();
  }
  CHECK(values[0] == 3 && values[49] == 52);
}
