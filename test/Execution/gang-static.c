// gang(static:) deals chunks to gangs in turn, and two like loops deal them alike.
// RUN: %check-run %s
#include "check.h"

int main(void) {
  enum { N = 100, GANGS = 4, CHUNK = 3 };
  int owner[N], chunk = CHUNK, first[N], second[N], tickets = 0;
#pragma acc parallel num_gangs(GANGS) copy(tickets)
  {
    int me;
#pragma acc atomic capture
    me = tickets++;
#pragma acc loop gang(static:chunk)
    for (int i = 0; i < N; i++)
      owner[i] = me;
#pragma acc loop gang(static:*)
    for (int i = 0; i < N; i++)
      first[i] = me;
#pragma acc loop gang(static:*)
    for (int i = 0; i < N; i++)
      second[i] = me;
  }
  CHECK_EQ(tickets, GANGS);
  for (int i = 0; i < N; i++) {
    CHECK_EQ(first[i], second[i]);
    for (int j = 0; j < N; j++)
      CHECK_EQ(owner[i] == owner[j], i / CHUNK % GANGS == j / CHUNK % GANGS);
  }
}
