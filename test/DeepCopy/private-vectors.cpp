// A private vector that nothing resizes is a private array of the original's length.
// RUN: %check-run %s
// RUN: %cxx -acc=host %s -o %t.host && %t.host
// RUN: %cxx -acc=multicore %s -o %t.multicore && %t.multicore
// RUN: %translate --dump=kernels %s -I%S/../Inputs | FileCheck %s
// CHECK: kernel main_{{.*}}Work_size{{.*}}Work_elements_scratch
#include "check.h"
#include <vector>

constexpr int N = 300;

static void fill(std::vector<int> &Work, int Value) {
  for (int &Each : Work)
    Each = Value;
}

static int total(const std::vector<int> &Work) {
  int Sum = 0;
  for (size_t K = 0; K < Work.size(); K++)
    Sum += Work[K];
  return Sum;
}

static void append(std::vector<int> &List, int Value) { List.push_back(Value); }

int main(int Count, char **) {
  std::vector<int> Work(4 + Count, -1), Result(N);
#pragma acc parallel loop private(Work)
  for (int I = 0; I < N; I++) {
    fill(Work, I);
    Work.back() = 0;
    Result[I] = total(Work);
  }
  CHECK(Result[1] == 4 && Result[N - 1] == 4 * (N - 1) && Work[0] == -1);

#pragma acc parallel loop gang private(Work[0:3])
  for (int I = 0; I < N; I++) {
#pragma acc loop vector
    for (int K = 0; K < 3; K++)
      Work[K] = I + K;
    Result[I] = Work[0] + Work[2];
  }
  CHECK(Result[N - 1] == 2 * N && Work[0] == -1);

  // One that the loop gives a size starts empty, as any other private object is constructed.
#pragma acc serial loop private(Work)
  for (int I = 0; I < 1; I++) {
    append(Work, 9);
    Result[I] = total(Work);
  }
  CHECK_EQ(Result[0], 9);
}
