// RUN: %check-run %s
// An operand that needs statements still runs only when C says that it does.
#include "on_both.h"

#define COUNTED(value) ({ int copy = (value); calls++; copy; })
#define KIND(x) _Generic((x), int: 1, float: 2, char *: 3, default: 4)

static void operands(int zero) {
  int calls = 0;
  assert(!(zero && COUNTED(1)) && (!zero || COUNTED(1)) && calls == 0);
  assert((zero || COUNTED(5)) == 1 && calls == 1);
  assert((zero ? COUNTED(1) : COUNTED(2)) == 2 && calls == 2);
  assert((COUNTED(zero) ?: 8) == 8 && (COUNTED(3) ?: 8) == 3 && calls == 4);
  assert(KIND(zero) == 1 && KIND(1.0f) == 2 && KIND("s") == 3 && KIND(1.0) == 4);

  int total = calls = 0;
  for (int i = 0; i < COUNTED(4); i += COUNTED(1)) {
    if (i == 1)
      continue;
    total += i;
  }
  assert(total == 5 && calls == 9);
  do {
    if (--total == 3)
      continue;
    calls++;
  } while (COUNTED(total) > 2);
  assert(total == 2 && calls == 14);
  while (total++, total < 5)
    calls += ({
      if (total == 4)
        break;
      100;
    });
  assert(calls == 114);
}

int main(void) { ON_BOTH(operands(0)); }
