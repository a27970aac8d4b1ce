// RUN: %check-run %s
#include "on_both.h"
#include <utility>

namespace geometry {
struct Vec {
  double x = 1, y = x + 1;
  Vec &operator+=(const Vec &other) { return x += other.x, y += other.y, *this; }
  double &operator[](int k) { return k ? y : x; }
  Vec operator-() const { return {-x, -y}; }
  explicit operator double() const { return x * y; }
  static constexpr int size = 2;
};
inline Vec operator*(double factor, Vec v) { return {factor * v.x, factor * v.y}; }
} // namespace geometry

struct Chain {
  int value = 0;
  Chain &push(int digit = 7) { return value = 10 * value + digit, *this; }
};

template <auto Method> static int applied(Chain &chain) { return (chain.*Method)(9).value; }

static int category(int &) { return 1; }
static int category(const int &) { return 2; }
static int category(int &&) { return 3; }

static void run(int one) {
  using geometry::Vec;
  Vec v, w{5};
  (v += 2 * -w)[one] += 1;
  assert(v.x == -9 && v.y == -9 && double(w) == 30 && v.size == 2);
  double Vec::*member = one ? &Vec::y : &Vec::x;
  assert(w.*member == 6 && (&w)->*member == 6);

  int a = 1, b = 2, &alias = one ? a : b;
  (++alias) += 10;
  (one ? b : a) = 5;
  (a = a + 1)++;
  assert(a == 14 && b == 5);
  assert(category(a) == 1 && category(std::as_const(a)) == 2 && category(std::move(a)) == 3);
  const long &converted = a;
  a = 0;
  assert(converted == 14);

  Chain chain;
  chain.push(one).push(chain.value + 1).push();
  assert(chain.value == 127 && applied<&Chain::push>(chain) == 1279);
}

int main() { ON_BOTH(run(1)); }
