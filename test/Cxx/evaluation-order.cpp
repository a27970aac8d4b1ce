// RUN: %check-run %s -std=c++17
// The orders that C++17 guarantees survive the trip through plain function calls.
#include "on_both.h"

struct Digits {
  int value = 0;
  int next(int digit) { return value = 10 * value + digit, digit; }
};
struct Box {
  int content;
  Box(int content = 0) : content(content) {}
  Box(int first, int second) : content(first - second) {}
  Box &operator=(const Box &other) { return content = other.content, *this; }
};
static int operator<<(Box left, const Box &right) { return left.content + right.content; }

static void run(int one) {
  Digits order;
  Box boxes[3], braced{order.next(one), order.next(2)};
  boxes[order.next(2)] = Box(order.next(1));
  int sum = Box(order.next(3)) << order.next(4);
  assert(order.value == 121234 && braced.content == -1 && boxes[2].content == 1 && sum == 7);
}

int main() { ON_BOTH(run(1)); }
