// A clause on a section behind several pointers is enough for any region that goes that way.
// RUN: %check-run %s %S/Inputs/world.cpp
#include "Inputs/world.h"
#include "check.h"

constexpr int N = 30;

static void inOtherFile(World *Whole) {
#pragma acc parallel loop
  for (int I = 0; I < N; I++)
    advance(Whole, I);
}

static void saidToBePresent(World *Whole) {
#pragma acc parallel loop present(Whole)
  for (int I = 0; I < N; I++)
    Whole->Fields[1].Values[I] += Whole->Fields[1].Scale;
#pragma acc parallel loop present(Whole[0:1])
  for (int I = 0; I < N; I++)
    scale(Whole->Fields[1].Values, I);
#pragma acc parallel loop default(present)
  for (int I = 0; I < N; I++)
    Whole->Fields[1].Values[I] += Whole->Steps;
}

// The host may go on with the records while a region runs.
static void asynchronously(Field *One) {
#pragma acc enter data copyin(One->Values[0:N])
  for (One->Scale = 1; One->Scale < 4; One->Scale++) {
#pragma acc parallel loop present(One) async(1)
    for (int I = 0; I < N; I++)
      One->Values[I] += One->Scale;
#pragma acc parallel loop present(One[0:1]) async(1)
    for (int I = 0; I < N; I++)
      One->Values[I] += One->Scale;
  }
#pragma acc exit data copyout(One->Values[0:N]) wait(1)
}

int main() {
  std::vector<double> Values(N);
  Field Fields[2] = {{0, nullptr}, {1, Values.data()}};
  World Only{0, Fields, std::vector<int>(N)}, *Whole = &Only;
#pragma acc enter data copyin(Whole->Fields[1].Values[0:N])
  inOtherFile(Whole);
  // The records are not present, so the host's are the true ones.
  Fields[1].Scale = 10;
  inOtherFile(Whole);
  CHECK(Only.Steps == 2 && Only.Counts[N - 1] == 2 && Values[0] == 0);
  saidToBePresent(Whole);
#pragma acc exit data copyout(Whole->Fields[1].Values[0:N])
  CHECK(Values[N - 1] == 44 && Only.Fields == Fields && Fields[1].Values == Values.data());

#pragma acc parallel loop copy(Whole->Fields[1].Values[0:N])
  for (int I = 0; I < N; I++)
    advance(&Only, I);
  CHECK(Values[N - 1] == 54 && Only.Steps == 3);

  asynchronously(&Fields[1]);
  CHECK(Fields[1].Scale == 4 && Values[0] == 66);

  int Sum = 0;
#pragma acc serial copyout(Sum)
  Sum = sumOf(Only.Counts);
  CHECK_EQ(Sum, 3 * N);
}
