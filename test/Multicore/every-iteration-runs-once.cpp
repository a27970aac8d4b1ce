// RUN: %cxx -acc=multicore %s -o %t && %t
#include "Inputs/threads.h"
#include "check.h"
#include <climits>
#include <vector>

static int hits[400];

static void hit(long place) {
  note_thread();
#pragma acc atomic
  hits[place]++;
}

static void check_hits(int first, int step, int count, int threads = 5) {
  for (int i = 0; i < 400; i++) {
    CHECK_EQ(hits[i], i >= first && (i - first) % step == 0 && (i - first) / step < count);
    hits[i] = 0;
  }
  CHECK_EQ(take_thread_count(), threads);
}

#define EACH(counter, count) for (int counter = 0; counter < (count); counter++)

static void counted(int three, unsigned length) {
  int i, j;
#pragma acc parallel loop
  for (i = 100; 10 <= i; i -= three)
    hit(i);
  check_hits(10, 3, 31);
#pragma acc parallel loop
  for (int k = INT_MIN; k < INT_MAX - (1 << 28); k += 1 << 28)
    hit((k >> 28) + 8);
  check_hits(0, 1, 15);
#pragma acc parallel loop
  for (int *place = hits + 5; place != hits + length; ++place)
    hit(place - hits);
  check_hits(5, 1, 45);
#pragma acc parallel loop
  for (unsigned k = length; k < length; k++)
    hit(k);
  check_hits(0, 1, 0, 0);
  // Two rows are enough for five gangs.
#pragma acc parallel loop collapse(3)
#pragma unroll
  for (i = 0; i < 2; i++)
    for (j = 0; // A comment.
         j < three; j++)
      EACH(k, 7) {
        if (k < 0)
          continue;
        hit((i * 3 + j) * 7 + k);
      }
  check_hits(0, 1, 42);
}

static void uncounted(int n) {
#pragma acc parallel loop
  for (int i = 0; i + 1 < n && i + 1 < 300; i = i + 2)
    if (i < 0)
      hit(0);
    else
      hit(i);
  check_hits(0, 2, 150);
  std::vector<int> places = {1, 3, 5, 7, 9, 11};
#pragma acc parallel loop
  for (int place : places)
    hit(place);
  check_hits(1, 2, 6);
}

#pragma acc routine gang
static void in_routine(int n) {
#pragma acc loop gang
  for (int i = 0; i < n; i++)
    hit(i);
}

static void gangs() {
#pragma acc parallel
  in_routine(77);
  check_hits(0, 1, 77);
  in_routine(9);
  check_hits(0, 1, 9, 1);
#pragma acc parallel num_gangs(3, 4)
#pragma acc loop gang(dim : 2)
  for (int i = 0; i < 8; i++)
#pragma acc loop gang(dim : 1)
    for (int j = 0; j < 10; j++)
      hit(i * 10 + j);
  check_hits(0, 1, 80);

  int count = 0, owner[60], same = 0;
#pragma acc parallel num_gangs(7) reduction(+ : same)
  {
    int own;
#pragma acc atomic capture
    own = count++;
#pragma acc loop gang(static : 4)
    for (int i = 0; i < 60; i++)
      owner[i] = own;
#pragma acc loop gang(static : 4)
    for (int i = 0; i < 45; i++)
      same += owner[i] == own;
  }
  CHECK(count == 7 && same == 45);
}

int main() {
  counted(3, 50);
  uncounted(1000);
  gangs();
}
