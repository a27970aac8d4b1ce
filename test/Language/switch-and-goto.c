// RUN: %check-run %s
#include "on_both.h"

static int classify(int value) {
  int score = 0;
  switch (value) {
    int hidden;
  case 0:
    score += 1;
    int declared = 10;
    score += declared;
  case 1 ... 3:
    hidden = 100;
    score += hidden;
    break;
  default:
    score = -1;
  case 'a':
    score *= 2;
  }
  return score;
}

static int unrolled(int count) {
  int done = 0, rounds = (count + 2) / 3;
  switch (count % 3) {
    do {
    case 0:
      done++;
    case 2:
      done++;
    case 1:
      done++;
    } while (--rounds > 0);
  }
  return done;
}

static void jumps(int three) {
  assert(classify(0) == 111 && classify(three) == 100 && classify(9) == -2 && classify('a') == 0);
  assert(unrolled(three + 4) == 7);
  int found = 0;
  for (int i = 0; i < 9; i++)
    for (int j = 0; j < 9; j++)
      if ((found = 10 * i + j) && i * j == 4 * three)
        goto done;
  int skipped[2] = {0};
  found = skipped[1];
done:
  if (found++ < 28)
    goto done;
  assert(found == 29);
}

int main(void) { ON_BOTH(jumps(3)); }
