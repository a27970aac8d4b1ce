// A std::vector in a data clause stands for its elements, as an array does.
// RUN: %check-run %s
#include "check.h"
#include <openacc.h>
#include <utility>
#include <vector>

constexpr int N = 100;

static void directions() {
  std::vector<int> In(N, 1), Out(N, 2), Both(N, 3), Scratch(N, 4);
#pragma acc data copyin(In) copyout(Out) copy(Both) create(Scratch)
  {
    CHECK(acc_is_present(In.data(), N * sizeof(int)));
#pragma acc parallel loop present(In, Out) default(present)
    for (int I = 0; I < N; I++) {
      Scratch[I] = In[I] + I;
      Out[I] = Scratch[I];
      Both[I] += In[I]++;
    }
    CHECK_EQ(Both[5], 3);
  }
  CHECK(!acc_is_present(In.data(), sizeof(int)));
  CHECK(In[5] == 1 && Out[5] == 6 && Both[5] == 4 && Scratch[5] == 4);
}

static void sections() {
  std::vector<long> Values(N, 1);
#pragma acc parallel loop copy(Values[10:20])
  for (int I = 10; I < 30; I++)
    Values[I] = static_cast<long>(Values.size());
  CHECK(Values[9] == 1 && Values[10] == N && Values[29] == N && Values[30] == 1);
#pragma acc parallel loop copy(Values[90:])
  for (int I = 90; I < N; I++)
    Values[I] = -I;
  CHECK(Values[89] == 1 && Values[N - 1] == 1 - N);
}

static void updates() {
  std::vector<double> Values(N);
#pragma acc enter data create(Values)
  Values.assign(N, 2);
#pragma acc update device(Values)
#pragma acc parallel loop present(Values[:])
  for (double &Each : Values)
    Each *= 3;
#pragma acc update self(Values[0:1])
  CHECK(Values[0] == 6 && Values[1] == 2);
#pragma acc update self(Values)
  CHECK_EQ(Values.back(), 6);
#pragma acc exit data delete(Values)
  CHECK(!acc_is_present(Values.data(), 1));
}

static void twice(double *Data) {
#pragma acc parallel loop copy(Data[0:N])
  for (int I = 0; I < N; I++)
    Data[I] *= 2;
}

static void onDevice() {
  std::vector<double> Values(N, 1);
#pragma acc data copy(Values)
  {
    twice(Values.data());
    CHECK_EQ(Values[0], 1);
    double *Device = nullptr;
#pragma acc host_data use_device(Values)
    {
      Device = Values.data();
      CHECK(Values.size() == N && &Values[3] == Device + 3);
    }
    CHECK(Device == acc_deviceptr(Values.data()));
#pragma acc parallel loop deviceptr(Device)
    for (int I = 0; I < N; I++)
      Device[I] += I;
  }
  CHECK_EQ(Values[7], 9);
}

static void swapsAndMoves() {
  std::vector<int> Now(N, 0), Next(N);
#pragma acc enter data copyin(Now) create(Next)
  for (int Step = 0; Step < 5; Step++) {
#pragma acc parallel loop present(Now, Next)
    for (int I = 0; I < N; I++)
      Next[I] = Now[I] + I;
    std::swap(Now, Next);
  }
  std::vector<int> Kept = std::move(Now);
  Now.clear();
  Next.clear();
  const int *Cleared = Next.data();
#pragma acc exit data copyout(Kept) delete(Now, Next)
  CHECK_EQ(Kept[3], 15);
  CHECK(!acc_is_present(const_cast<int *>(Cleared), 1));
}

template <typename Array> static void addOne(Array &Values) {
#pragma acc parallel loop copy(Values[0:N])
  for (int I = 0; I < N; I++)
    Values[I] += 1;
}

static void oneTemplate() {
  std::vector<float> Vector(N);
  int Array[N] = {};
  int *Pointer = Array;
  addOne(Vector);
  addOne(Array);
  addOne(Pointer);
  CHECK(Vector[N - 1] == 1 && Array[N - 1] == 2);
}

static void emptyAndBits() {
  const std::vector<int> None;
  std::vector<bool> Flags(N);
  Flags[3] = Flags[70] = Flags[N - 1] = true;
  long Sum = 0;
#pragma acc parallel loop copyin(None, Flags) reduction(+ : Sum)
  for (size_t I = 0; I < Flags.size() + None.size(); I++)
    Sum += Flags[I] ? static_cast<long>(I) : 0;
  CHECK_EQ(Sum, 72 + N);
}

int main() {
  directions();
  sections();
  updates();
  onDevice();
  swapsAndMoves();
  oneTemplate();
  emptyAndBits();
}
