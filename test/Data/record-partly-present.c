// A region may use members of a record of which clauses have made only others present.
// RUN: %check-run %s
// RUN: %cc -acc=emulate -gpu=autocompare %s -o %t && env GANGWAY_ACC_COMPARE=stop %t
// RUN: %check-fails %s -DOTHER_NAME 2>&1 | FileCheck %s
#include "check.h"

enum { N = 40 };
struct state {
  int n;
  double x[N];
  double scale;
  double y[N];
  int steps;
};

static void one_member_is_present(void) {
  struct state s = {.n = N, .scale = 2};
#pragma acc data copy(s.x[0:N])
#pragma acc parallel loop
  for (int i = 0; i < s.n; i++)
    s.x[i] = s.scale * i;
  CHECK_EQ(s.x[N - 1], 2 * (N - 1));
}

static void each_member_has_its_own_block(struct state *s) {
#pragma acc enter data copyin(s->x[0:N])
#pragma acc enter data create(s->y[0:N])
#pragma acc parallel loop
  for (int i = 0; i < s->n; i++)
    s->y[i] = s->x[i] + s->scale;
  CHECK_EQ(s->y[3], 0);
#pragma acc exit data copyout(s->y[0:N]) delete(s->x[0:N])
  CHECK_EQ(s->y[3], 12);
}

static void absent_member_is_written(void) {
  struct state s = {.n = N};
#pragma acc data copy(s.x[0:N])
  {
#pragma acc serial
    {
      s.x[0] = 1;
      s.steps = 9;
    }
    CHECK_EQ(s.steps, 9);
    CHECK_EQ(s.x[0], 0);
  }
  CHECK_EQ(s.x[0], 1);
}

int main(void) {
  one_member_is_present();
  struct state s = {.n = N, .x[3] = 7, .scale = 5};
  each_member_has_its_own_block(&s);
  absent_member_is_written();
#ifdef OTHER_NAME
  double *x = s.x;
#pragma acc data copy(s.x[0:N])
  // CHECK: record-partly-present.c:[[@LINE+1]]: error: 's' {{.*}} 'x' leads into it; name all of it
#pragma acc parallel loop
  for (int i = 0; i < s.n; i++)
    s.y[i] = x[i] = s.scale;
#endif
}
