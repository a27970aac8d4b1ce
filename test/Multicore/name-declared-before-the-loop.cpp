// A pointer, reference or lambda from before a loop leads to the original variable, so the loop may
// not give each thread a copy. A lambda inside the loop captures the thread's copy.
// RUN: %cxx -acc=multicore -Minfo=accel %s -o %t 2>&1 | FileCheck %s
// RUN: %t
#include "check.h"

constexpr int N = 4000;
static int in[N], out[N];

// CHECK: needs its own 'scratch', which it reaches through {{.*}} line [[@LINE+5]]
static void through_pointer() {
#pragma acc kernels
  {
    int scratch = 0;
    int *first = &scratch;
    int &second = *first;
    for (int i = 0; i < N; i++) {
      scratch = in[i];
      second += 1;
      out[i] = scratch;
    }
  }
  for (int i = 0; i < N; i++)
    CHECK_EQ(out[i], i + 1);
}

// CHECK: needs its own 'sum', which it reaches through {{.*}} line [[@LINE+5]]
static void through_lambda() {
  long sum = 0;
#pragma acc kernels
  {
    auto add = [&](int value) { sum += value; };
    for (int i = 0; i < N; i++) {
      sum += 1;
      add(in[i]);
    }
  }
  CHECK_EQ(sum, N * (N + 1L) / 2);
}

struct Holder {
  int *to;
};

// CHECK: needs its own 'scratch', which it reaches through {{.*}} line [[@LINE+6]]
static void through_assigned_record() {
#pragma acc kernels
  {
    int scratch = 0;
    Holder holder;
    holder = Holder{&scratch};
    for (int i = 0; i < N; i++) {
      scratch = in[i];
      *holder.to += 2;
      out[i] = scratch;
    }
  }
  for (int i = 0; i < N; i++)
    CHECK_EQ(out[i], i + 2);
}

static void lambdas_in_the_loop(int &sum, const int *values) {
#pragma acc kernels
  for (int i = 0; i < N; i++) {
    [&] { sum += values[i]; }();
    [&sum] { sum += 1; }();
  }
}

int main() {
  for (int i = 0; i < N; i++)
    in[i] = i;
  through_pointer();
  through_lambda();
  through_assigned_record();
  int sum = 0;
  lambdas_in_the_loop(sum, in);
  CHECK_EQ(sum, N * (N + 1) / 2);
}
