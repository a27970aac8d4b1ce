// RUN: %check-run %s -std=c++23 -Wno-vla
#include "on_both.h"

struct Account {
  int balance = 10;
  int deposit(int amount) {
    auto copy = [*this] { return balance; };
    [this, amount] { balance += amount; }();
    return copy();
  }
};

template <class... Values> static int sum(Values... values) {
  return [=] { return (values + ...); }();
}

static void run(int one) {
  int total = 0, table[3] = {1, 2, 3};
  auto add = [&total, table](int k) { total += table[k]; };
  table[1] = 100;
  add(one);
  auto counter = [next = one + 4]() mutable { return next++; };
  counter();
  auto copied = counter;
  assert(total == 2 && counter() == 6 && copied() == 6);

  auto twice = [](auto x) { return x + x; };
  int (*pointer)(int) = twice;
  assert(twice(1.25) == 2.5 && pointer(4) == 8 && sum(one, 2, 3) == 6);
  assert([&] { return [=] { return total + one; }; }()() == 3);
  auto factorial = [one](this const auto &self, int n) -> int { return n ? n * self(n - 1) : one; };
  assert(factorial(4) == 24 && [](int x) static { return -x; }(one) == -1);

  int grid[one + 1][one + 2];
  [&] { grid[1][2] = sizeof grid[0]; }();
  assert(grid[1][2] == 3 * sizeof(int));

  Account account;
  assert(account.deposit(5) == 10 && account.balance == 15);
}

int main() { ON_BOTH(run(1)); }
