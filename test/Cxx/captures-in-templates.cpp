// RUN: %check-run %s -fno-rtti
// The host names each captured variable in a way that suits every instantiation.
#include "check.h"

namespace settings {
int offset = 100;
namespace {
int hidden = 1000;
}
} // namespace settings

struct Small {
  static inline int factor = 2;
};
struct Large {
  static inline long factor = 20;
};

struct NoAddress {
  int value;
  void operator&() const = delete;
};

template <class Traits, class... Terms> long total(const NoAddress &base, Terms... terms) {
  long sum = 0;
#pragma acc parallel loop reduction(+ : sum)
  for (int i = 0; i < 2; i++) {
    using namespace settings;
    sum += i * (Traits::factor * (terms + ... + base.value) + offset + hidden);
  }
  return sum;
}

template <class T> class Grid {
  T cells[16] = {};
  static inline T step = 3;

public:
  T fill(T start) {
    [&] {
#pragma acc parallel loop
      for (int i = 0; i < 16; i++)
        cells[i] = start + step * i;
    }();
    return cells[15];
  }
};

int main() {
  CHECK_EQ(total<Small>({1}), 1102);
  CHECK_EQ(total<Large>({1}, 2, 3L, 'a' - 93), 1300);
  CHECK_EQ(Grid<int>().fill(1), 46);
  CHECK_EQ(Grid<double>().fill(0.5), 45.5);
}
