// An inferred reduction reaches the host from `parallel` also where its loop, or another reduction
// of that loop, has to run in order.
// RUN: %check-run %s
// RUN: %cc -acc=multicore %s -o %t && env ACC_NUM_CORES=3 %t
// RUN: %cc -acc=host %s -o %t && %t
#include <assert.h>

enum { N = 100 };
static int values[N], *rows[N];

// `*rows[i]` may only be read until the search has ended.
static void beside_a_search(void) {
  int found = 0, sum = 0;
#pragma acc parallel loop copyin(values, rows[0 : N][0 : 1])
  for (int i = 0; i < N; i++) {
    found = found || *rows[i] == 7;
    sum += values[i];
  }
  assert(found == 1 && sum == N * (N - 1) / 2);
}

static void in_an_inner_loop(void) {
  int found = 0, sign = 1;
#pragma acc parallel loop gang copyin(values, rows[0 : N][0 : 1])
  for (int i = 0; i < N; i += 10) {
#pragma acc loop vector
    for (int j = i; j < i + 10; j++) {
      found = found || *rows[j] == 7;
      sign *= values[j] == 33 ? -1 : 1;
    }
  }
  assert(found == 1 && sign == -1);
}

// A flag of 5 stays 5 if no update runs.
static void beside_a_flag(int limit) {
  int flag = 5, count = 0;
#pragma acc parallel loop copyin(values)
  for (int i = 0; i < N; i++) {
    if (values[i] > limit)
      flag = flag && values[i] < N;
    count++;
  }
  assert(flag == (limit < N ? 1 : 5) && count == N);
}

static void beside_a_flag_in_a_collapsed_nest(void) {
  int flag = 5, count = 0;
#pragma acc parallel loop collapse(2) copyin(values)
  for (int i = 0; i < 10; i++)
    for (int j = 0; j < 10; j++) {
      if (values[i] > N)
        flag = flag && values[j];
      count++;
    }
  assert(flag == 5 && count == N);
}

static void beside_another_name(void) {
  int sum = 0, count = 0, seen = 0;
#pragma acc parallel copyin(values) copy(seen)
  {
    const int *other = values[1] ? &sum : values;
#pragma acc loop
    for (int i = 0; i < N; i++) {
      count++;
      if (i == 9) {
        sum += values[i];
        seen = *other;
      }
    }
  }
  assert(seen == 9 && sum == 9 && count == N);
}

int main(void) {
  for (int i = 0; i < N; i++) {
    values[i] = i;
    rows[i] = &values[i];
  }
  beside_a_search();
  in_an_inner_loop();
  beside_a_flag(N);
  beside_a_flag(N / 2);
  beside_a_flag_in_a_collapsed_nest();
  beside_another_name();
}
