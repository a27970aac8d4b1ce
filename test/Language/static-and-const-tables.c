// RUN: %check-run %s
#include "on_both.h"

struct rule {
  const char *name;
  int (*apply)(int);
  union {
    int whole;
    float real;
  } weight;
};

static int twice(int x) { return 2 * x; }
static int negated(int x) { return -x; }

static const int primes[6] = {2, 3, 5, 7};
static const int *const third = &primes[2];
static const struct rule rules[] = {{"twice", twice, {4}}, {"negated", negated, {.real = 0.5f}}};
const double half = 0.5;
double scale = 1;

static int ticket(void) {
  static int next = 10;
  return next++;
}

static double scaled(double x) { return scale * x; }

static void tables(int one) {
  static const float taps[2][2] = {{1, 2}, {3, 4}};
  const short local[] = {9, 8, 7};
  assert(primes[one] == 3 && primes[5] == 0 && third[one] == 7 && taps[one][0] == 3);
  assert(local[one] == 8 && half * 4 == 2 && *&half == 0.5);
  assert(rules[one].apply(4) == -4 && rules[one].name[1] == 'e' && rules[one].weight.real == half);
  int (*chosen)(int) = one ? twice : negated;
  assert((*chosen)(4) == 8);
  assert(ticket() == 10 && ticket() == 11);
}

int main(void) {
  ON_BOTH(tables(1));

  // A function sees the value that an undeclared global has at the launch.
  for (scale = 2; scale < 4; scale++) {
    double got = 0;
#pragma acc serial copyout(got)
    got = scaled(10);
    CHECK_EQ(got, 10 * scale);
  }
}
