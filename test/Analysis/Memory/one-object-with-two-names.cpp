// A store under one name is seen under the other: through references, lambdas and pointers into a
// scalar or into a record that is small enough to be passed to a kernel by value.
// RUN: %check-run %s
// RUN: %cxx -acc=multicore -O1 -I %S/../../Inputs %s -o %t.multicore && %t.multicore
#include "check.h"

#include <array>
#include <vector>

constexpr int N = 200;

template <class Array> void shift_up(Array &to, const Array &from) {
#pragma acc kernels
  for (int i = 1; i < N; i++)
    to[i] = from[i - 1] + 1;
}

template <class Array> void check_two_references(Array values) {
  int *elements = values.data();
#pragma acc data copy(elements[0:N])
  shift_up(values, values);
  for (int i = 0; i < N; i++)
    CHECK_EQ(values[i], i);
}

static void double_and_record(int &total, const int &same, int *seen) {
#pragma acc kernels copyout(seen[0:10])
  for (int i = 0; i < 10; i++) {
    total += same;
    seen[i] = same;
  }
}

static void check_scalar_behind_pointer() {
  int level = 0, seen[N];
  int *raise = &level;
#pragma acc kernels copy(level)
  for (int i = 0; i < N; i++) {
    *raise += 2;
    seen[i] = level;
  }
  for (int i = 0; i < N; i++)
    CHECK_EQ(seen[i], 2 * i + 2);
}

static void check_scalar_behind_lambda() {
  int seen[N];
#pragma acc kernels
  {
    int ticket = 0;
    auto take = [&] { return ++ticket; };
    for (int i = 0; i < N; i++) {
      const int mine = take();
      seen[i] = mine + ticket;
    }
  }
  for (int i = 0; i < N; i++)
    CHECK_EQ(seen[i], 2 * i + 2);
}

struct Weights {
  int of[4];
};

static void check_pointer_into_small_record() {
  Weights weights = {{1, 2, 3, 4}};
  int *third = &weights.of[2], before = 0, after = 0;
#pragma acc serial copy(weights, before, after)
  {
    before = weights.of[2];
    *third = 30;
    after = weights.of[2];
  }
  CHECK(before == 3 && after == 30 && weights.of[2] == 30);
}

static void sum_through_lambda(int *__restrict a) {
  auto next = [=](int i) -> int & { return a[i + 1]; };
#pragma acc kernels present(a[0:N])
  for (int i = 0; i < N - 1; i++)
    next(i) += a[i];
}

static void check_restrict_pointer_copied_by_lambda() {
  std::array<int, N> ones;
  ones.fill(1);
#pragma acc data copy(ones)
  sum_through_lambda(ones.data());
  for (int i = 0; i < N; i++)
    CHECK_EQ(ones[i], i + 1);
}

static void add_and_set(unsigned &sum, unsigned &same, int n) {
#pragma acc kernels copy(sum, same)
  for (int i = 0; i < n; i++) {
    sum += 5;
    same = i;
  }
}

static void check_distance_to_small_record() {
  Weights weights = {{1, 2, 3, 4}};
  const int *third = &weights.of[2];
  long distance = 0;
#pragma acc kernels
  distance = third - weights.of;
  CHECK_EQ(distance, 2);
}

int main() {
  unsigned last = 3;
  add_and_set(last, last, N);
  CHECK_EQ(last, N - 1);
  check_distance_to_small_record();
  check_restrict_pointer_copied_by_lambda();
  check_two_references(std::array<int, N>{});
  check_two_references(std::vector<int>(N));
  int total = 1, seen[10];
  double_and_record(total, total, seen);
  CHECK(total == 1024 && seen[0] == 2 && seen[9] == 1024);
  check_scalar_behind_pointer();
  check_scalar_behind_lambda();
  check_pointer_into_small_record();
}
