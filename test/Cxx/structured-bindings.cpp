// RUN: %check-run %s -std=c++20
#include "on_both.h"
#include <array>
#include <tuple>

struct Cell {
  int row : 8;
  double value;
};

static std::tuple<int, double, char> triple(int x) { return {x, 0.5, 'c'}; }

static void run(int one) {
  int pair[2] = {one, 2};
  auto [a, b] = pair;
  auto &[c, d] = pair;
  d = 20;
  Cell cell = {3, 4.5};
  auto &[row, value] = cell;
  row += one;
  const auto &[x, y, z] = triple(one);
  assert(a == 1 && b == 2 && pair[1] == 20 && cell.row == 4 && value == 4.5);
  assert(x == 1 && y == 0.5 && z == 'c' && [&] { return x + c; }() == 2);
}

int main() {
  ON_BOTH(run(1));

  auto [low, high] = std::array<int, 2>{3, 9};
  int sum = 0;
#pragma acc parallel loop reduction(+ : sum)
  for (int i = low; i < high; i++)
    sum += i;
  CHECK_EQ(sum, 33);
}
