// Integrates functions given as lambdas. Each instantiation of the template is a kernel of its own.
//
//   gangway-c++ -acc -O2 -Minfo=accel integrate.cpp -o integrate
//   ./integrate
#include <cmath>
#include <cstdio>

template <class Function> static double midpoint_rule(Function f, double from, double to) {
  constexpr int steps = 100'000;
  const double width = (to - from) / steps;
  double sum = 0;
#pragma acc parallel loop reduction(+:sum)
  for (int i = 0; i < steps; ++i)
    sum += f(from + (i + 0.5) * width);
  return sum * width;
}

int main() {
  std::printf("pi       = %.8f\n", midpoint_rule([](double x) { return 4 / (1 + x * x); }, 0, 1));

  const double sigma = 0.5;
  auto bell = [sigma](double x) { return std::exp(-x * x / (2 * sigma * sigma)); };
  std::printf("gaussian = %.8f\n", midpoint_rule(bell, -10, 10));
}
