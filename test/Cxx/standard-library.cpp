// RUN: %check-run %s -std=c++17
// RUN: %check-run %s -std=c++23 -O2 -D_GLIBCXX_ASSERTIONS
#include "on_both.h"
#include <algorithm>
#include <array>
#include <cmath>
#include <complex>
#include <functional>
#include <numeric>
#include <optional>
#include <string_view>
#include <tuple>
#include <variant>

static std::optional<int> halfOf(int x) {
  if (x % 2)
    return std::nullopt;
  return x / 2;
}

static void utilities(int one) {
  assert(halfOf(4 * one).value() == 2 && halfOf(one).value_or(-1) == -1);
  std::pair<int, double> pair(one, 2.5), other = std::make_pair(3, 0.5);
  std::swap(pair, other);
  int first = 0;
  std::tie(first, std::ignore) = pair;
  auto tuple = std::make_tuple(one, 'x', 2.0f);
  assert(first == 3 && other < pair && std::get<1>(tuple) == 'x' && std::get<float>(tuple) == 2);
  assert(std::clamp(7 * one, 0, 5) == 5 && std::max({one, 9, 4}) == 9 && std::min(one, 2) == 1);
  std::variant<int, double> either = 1.5 * one;
  assert(either.index() == 1 && std::visit([](auto x) { return int(2 * x); }, either) == 3);
  assert(std::string_view("gangway").substr(3 + one) == "way");
}

static void algorithms(int one) {
  std::array<int, 6> a = {5, 3, 8, one, 9, 2}, b;
  std::sort(a.begin(), a.end(), std::greater<>());
  std::copy(a.begin(), a.end(), b.begin());
  std::reverse(b.begin(), b.end());
  assert(a.front() == 9 && a != b && *std::lower_bound(b.begin(), b.end(), 4) == 5);
  assert(std::accumulate(a.begin(), a.end(), 0) == 28 &&
         *std::min_element(a.begin(), a.end()) == 1);
  assert(std::count_if(a.begin(), a.end(), [](int x) { return x % 2; }) == 4);
  b.fill(one);
  assert(b.at(5) == 1 && std::gcd(12 * one, 18) == 6);
}

static void mathematics(int one) {
  assert(std::sqrt(4.0f * one) == 2 && std::abs(-2.5 * one) == 2.5 && std::abs(-one) == 1);
  assert(std::fabs(std::pow(2 * one, 3) - 8) < 1e-12 && std::isfinite(std::exp(one)));
  std::complex<double> z(3 * one, 4);
  std::complex<float> w = std::polar(2.0f, 0.0f);
  z /= std::complex<double>(w);
  assert(std::norm(z) == 6.25 && std::conj(z) * z == 6.25 && std::fabs(std::abs(z) - 2.5) < 1e-12);
  assert(std::abs(std::sqrt(z * z) - z) < 1e-12 && std::abs(std::exp(std::log(z)) - z) < 1e-12);
}

int main() {
  ON_BOTH(utilities(1));
  ON_BOTH(algorithms(1));
  ON_BOTH(mathematics(1));
}
