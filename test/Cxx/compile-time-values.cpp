// RUN: %check-run %s -std=c++23
#include "on_both.h"
#include <array>
#include <compare>
#include <limits>
#include <numbers>
#include <type_traits>

constexpr std::array<int, 5> squares() {
  std::array<int, 5> table = {};
  for (int k = 0; k < 5; k++)
    table[k] = k * k;
  return table;
}
consteval std::array<int, 2> immediate(int x) { return {x, std::is_constant_evaluated()}; }
constexpr int when(int x) {
  if consteval {
    return -x;
  }
  return std::is_constant_evaluated() ? 0 : x;
}

struct Version {
  int major;
  double minor;
  auto operator<=>(const Version &) const = default;
};
template <Version Least> static bool isRecent(Version given) { return given >= Least; }

template <class T> static int describe(T x) {
  if constexpr (std::is_pointer_v<T>)
    return *x;
  else
    return sizeof(T);
}

struct Limits {
  static constexpr double steps[2] = {0.5, 0.25};
  enum class Mode : char { Off, On };
};

static void run(int one) {
  static constexpr auto table = squares();
  constexpr int folded = when(3);
  assert(table[one + 2] == 9 && folded == -3 && when(one) == 1 && immediate(7)[one] == 1);
  assert(describe(&one) == 1 && describe(1.0) == 8 && Limits::steps[one] == 0.25);
  assert(Limits::Mode(one) == Limits::Mode::On && std::numbers::pi_v<float> * one > 3.14f);
  assert(std::numeric_limits<double>::infinity() > std::numeric_limits<double>::max() * one);
  assert((isRecent<Version{1, 2}>({one, 2.5}) && !isRecent<Version{2, 0}>({one, 9})));
  assert((one * std::numeric_limits<float>::quiet_NaN() <=> 1) == std::partial_ordering::unordered);
}

int main() { ON_BOTH(run(1)); }
