// A program that asks where it runs gets the sizes and the levels that it states, so each index
// names a slot that no other thread has.
// RUN: %check-run %s
// RUN: %cc -acc=multicore %s -I%S/../Inputs -o %t && %t
#include "check.h"
#include <openacc.h>

enum { GANGS = 3, WORKERS = 4, LANES = 32, N = 2000 };
int __pgi_workeridx(void);

static int gang(void) { return __pgi_gangidx(); }

static void check_total(const int *slots, int count) {
  for (int k = 1; k < count; k++)
    CHECK(slots[k] <= slots[0]);
  int total = 0;
  for (int k = 0; k < count; k++)
    total += slots[k];
  CHECK_EQ(total, N);
}

// As libraries of teams do, this takes iteration i to be that of lane i % lanes in gang i / lanes.
static void check_teams(int lanes) {
  int misplaced = 0, total = 0;
#pragma acc parallel loop gang vector num_gangs(GANGS) vector_length(lanes) reduction(+:misplaced, total)
  for (int i = 0; i < GANGS * lanes; i++) {
    misplaced += gang() != i / lanes || __pgi_vectoridx() != i % lanes;
    total++;
  }
  CHECK_EQ(total, GANGS * lanes);
  CHECK(misplaced == 0 || acc_get_device_type() == acc_device_host);
}

int main(void) {
  for (int lanes = 1; lanes < 200; lanes = 2 * lanes + 1)
    check_teams(lanes);
  int gangs[GANGS] = {0}, workers[GANGS * WORKERS] = {0}, lanes[GANGS * LANES] = {0};
#pragma acc parallel loop gang num_gangs(GANGS)
  for (int i = 0; i < N; i++)
    gangs[gang()]++;
  check_total(gangs, GANGS);
  CHECK(gangs[GANGS - 1] > 0);

#pragma acc parallel loop gang worker num_gangs(GANGS) num_workers(WORKERS)
  for (int i = 0; i < N; i++)
    workers[gang() * WORKERS + __pgi_workeridx()]++;
  check_total(workers, GANGS * WORKERS);

#pragma acc parallel loop gang num_gangs(GANGS) vector_length(LANES)
  for (int i = 0; i < N / 100; i++) {
    const int first = gang() * LANES + __pgi_vectoridx();
#pragma acc loop vector
    for (int j = 0; j < 100; j++)
      lanes[first + __pgi_vectoridx()]++;
  }
  check_total(lanes, GANGS * LANES);
  CHECK_EQ(lanes[LANES - 1] > 0, acc_get_device_type() != acc_device_host);
}
