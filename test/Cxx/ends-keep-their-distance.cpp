// A size that is the difference of two member pointers is right however much of the data is present.
// RUN: %check-run %s
// RUN: %cxx -acc=emulate -gpu=autocompare %s -o %t && env GANGWAY_ACC_COMPARE=stop %t
#include "check.h"
#include <vector>

constexpr int N = 20;

struct Range {
  int *End, *Begin;
  long size() const { return End - Begin; }
};

static void partOfVector() {
  std::vector<int> Values(N);
  Values.reserve(3UL * N);
  int *Data = Values.data();
#pragma acc parallel loop copy(Data[0:N / 2])
  for (int I = 0; I < N / 2; I++)
    Values[I] = static_cast<int>(Values.size() + Values.capacity());
  CHECK_EQ(Values[0], 4 * N);
}

static void fill(Range *Part) {
#pragma acc parallel loop
  for (int I = 0; I < N; I++)
    Part->Begin[I] += static_cast<int>(Part->size());
}

static void endIsInAnotherBlock() {
  int Cells[2 * N] = {};
  Range Part{Cells + N, Cells};
#pragma acc enter data copyin(Cells[N:N])
#pragma acc enter data copyin(Cells[0:N])
#pragma acc parallel loop
  for (int I = 0; I < Part.size(); I++)
    Part.Begin[I] = 1;
  fill(&Part);
#pragma acc exit data copyout(Cells[0:N])
#pragma acc exit data copyout(Cells[N:N])
  CHECK_EQ(Cells[N - 1], 1 + N);
}

// Each of these pointers is followed, so each has its own block.
static void distanceBetweenTwoArrays() {
  int From[N] = {5}, To[N] = {};
  const Range Both{To, From};
#pragma acc parallel loop copy(From, To)
  for (int I = 0; I < N; I++)
    Both.End[I] = Both.Begin[I] + (Both.size() != 0 ? 1 : 0);
  CHECK_EQ(To[0], 6);
}

int main() {
  distanceBetweenTwoArrays();
  partOfVector();
  endIsInAnotherBlock();
}
