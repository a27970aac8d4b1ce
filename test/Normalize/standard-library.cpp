// libstdc++'s inline code gives on the device what it gives on the host.
// RUN: %check-run %s -std=c++20
#include "check.h"
#include <algorithm>
#include <array>
#include <complex>
#include <numeric>
#include <optional>
#include <span>
#include <tuple>

using Results = std::array<double, 10>;

static std::optional<int> half(int n) {
  if (n % 2)
    return std::nullopt;
  return n / 2;
}

static Results compute(int seed) {
  std::array<int, 6> a;
  std::iota(a.begin(), a.end(), seed);
  std::reverse(a.begin(), a.end());
  std::span<int> tail = std::span(a).subspan(2);
  std::transform(tail.begin(), tail.end(), tail.begin(), [=](int x) { return x * seed % 7; });
  auto [least, most] = std::minmax_element(a.begin(), a.end());
  std::tuple<int, double, char> t{seed, 0.5, 'a'};
  int whole;
  double part;
  std::tie(whole, part, std::ignore) = t;
  std::complex<double> z(seed, 2);
  z = z * std::conj(z) + z / 2.0;
  auto copy = a;
  std::fill_n(copy.begin(), 2, 1);
  return {double(std::accumulate(a.rbegin(), a.rend(), 0)),
          double(*least + 10 * *most),
          double(std::find(a.begin(), a.end(), *least) - a.begin()),
          double(std::count_if(a.begin(), a.end(), [](int x) { return x & 1; })),
          whole + part + std::get<char>(t),
          double(half(seed).value_or(-1)),
          z.real() + z.imag(),
          double(std::inner_product(a.begin(), a.end(), copy.begin(), 0)),
          double(std::pair(seed, 1) < std::pair(2, 2)),
          double(std::max({seed, 3, a[4]}))};
}

int main() {
  Results device[6];
#pragma acc parallel loop copyout(device)
  for (int seed = 0; seed < 6; ++seed)
    device[seed] = compute(seed);
  for (int seed = 0; seed < 6; ++seed)
    for (size_t i = 0; i < device[seed].size(); ++i)
      CHECK_EQ(device[seed][i], compute(seed)[i]);
}
