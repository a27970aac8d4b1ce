// Inlining and forwarding keep the order of effects, and what references and copies mean.
// RUN: %check-run %s -std=c++17
#include "check.h"
#include <algorithm>

struct Log {
  int values[64], count;
  void add(int value) { values[count++] = value; }
};

struct Link {
  int value;
  Link *next;
};

struct Base {
  int first;
  int doubled() const { return 2 * first; }
};
struct Other {
  int second;
  void bump() { ++second; }
};
struct Derived : Base, Other {};

static int next(int &state) { return ++state; }
static int late(int value, int &changed) {
  changed += 10;
  return value;
}
static int &pick(int *items, int &position) { return items[position++]; }
static int sign(int x) {
  if (x < 0)
    return -1;
  if (x == 0)
    return 0;
  return 1;
}
static int countdown(int n) {
  int steps = 0;
  while (n-- > 0)
    steps += 2;
  return steps;
}
static int bits(float x) { return *reinterpret_cast<const unsigned char *>(&x + 0) + (x > 1); }
static Link follow(Link link) { return *link.next; }

static void exercise(Log &log, int one) {
  int state = one, items[4] = {5, 6, 7, 8}, position = 0;
  log.add(late(state, state));
  log.add(one > 1 && next(state));
  log.add(one > 0 ? next(state) : late(0, state));
  log.add(state);

  pick(items, position) += 100;
  int &chosen = items[position];
  position = 3;
  chosen = -1;
  log.add(items[0] + items[1] + items[3]);

  int low = one, high = 2;
  const int &larger = std::max(low, high);
  high = 9;
  log.add(larger);
  std::swap(items[position], position);
  log.add(position + items[3]);

  for (int i = 0; next(i) < 6; next(i))
    if (sign(i - 3))
      log.add(i);
  for (int i = 0; i < countdown(one); ++i)
    log.add(i);
  int rounds = 0;
again:
  log.add(late(rounds, state));
  if (next(rounds) < 2)
    goto again;

  Link third{3, nullptr}, second{2, &third}, link{1, &second};
  link = follow(link);
  link = *link.next;
  log.add(link.value);

  Derived derived{{one}, {4}};
  derived.bump();
  Other sliced = derived;
  static_cast<Base &>(derived) = Base{6};
  log.add(derived.doubled() + sliced.second + bits(1.1f));
}

int main() {
  Log host{}, device{};
  exercise(host, 1);
#pragma acc serial copy(device)
  exercise(device, 1);
  CHECK_EQ(device.count, host.count);
  for (int i = 0; i < host.count; ++i)
    CHECK_EQ(device.values[i], host.values[i]);
}
