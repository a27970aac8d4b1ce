// A class's vectors work beside `this`, in either order, and with no clause of their own.
// RUN: %check-run %s
#include "check.h"
#include <utility>
#include <vector>

constexpr int N = 64;
enum class Order { ThisFirst, ThisLast, Together, StorageByHand, OnlyThis, OnlyVectors, Nothing };

class Heat {
public:
  explicit Heat(Order How) : How(How) {
    if (How == Order::ThisFirst || How == Order::StorageByHand || How == Order::OnlyThis) {
#pragma acc enter data copyin(this)
    }
    // The device's copy of the object is older than the vectors' storage.
    Now.assign(N, 1);
    Next.assign(N, 0);
    if (How == Order::Together) {
#pragma acc enter data copyin(Now, this, Next)
    } else if (How == Order::StorageByHand) {
#pragma acc enter data copyin(Now.data()[0:N], Next.data()[0:N])
    } else if (hasPresentVectors()) {
#pragma acc enter data copyin(Now) create(Next)
    }
    if (How == Order::ThisLast) {
#pragma acc enter data copyin(this)
    }
  }

  void step() {
#pragma acc parallel loop
    for (size_t I = 0; I < Now.size(); I++)
      Next[I] = Now[I] + Gain;
    std::swap(Now, Next);
  }

  int finish() {
    CHECK(Now[N - 1] <= 1 || !hasPresentVectors());
#pragma acc update self(this[0:1]) if_present
#pragma acc exit data copyout(Now) delete(Next)
#pragma acc exit data copyout(this)
    CHECK_EQ(Now.size(), N);
    return Now[N - 1];
  }

private:
  bool hasPresentVectors() const { return How != Order::OnlyThis && How != Order::Nothing; }

  Order How;
  int Gain = 2;
  std::vector<int> Now, Next;
};

struct Inner {
  std::vector<double> Values = std::vector<double>(N, 1);
  double &at(int I) { return Values[I]; }
};
struct Outer {
  Inner Parts[3];
  Inner *Other = nullptr;
  std::vector<double> Unused = std::vector<double>(N);
};

static void deeper() {
  Inner Lone;
  Outer Whole;
  Whole.Other = &Lone;
#pragma acc parallel loop collapse(2) copyin(Whole)
  for (int P = 0; P < 3; P++)
    for (int I = 0; I < N; I++)
      Whole.Parts[P].at(I) = Whole.Other->at(I) + P;
  CHECK(Whole.Parts[0].at(1) == 1 && Whole.Parts[2].at(N - 1) == 3);
}

template <typename Body> static void forAll(Body Each) {
#pragma acc parallel loop
  for (int I = 0; I < N; I++)
    Each(I);
}

static void lambdas() {
  std::vector<int> In(N, 2), Out(N);
  forAll([&](int I) { Out[I] = In[I] * I; });
  CHECK_EQ(Out[N - 1], 2 * (N - 1));
  forAll([In, &Out](int I) { Out[I] += In.back(); });
  CHECK_EQ(Out[N - 1], 2 * N);
}

template <typename Derived> struct Filler {
  void fill() {
#pragma acc parallel loop
    for (int I = 0; I < N; I++)
      static_cast<Derived *>(this)->Values[I] = I;
  }
};
struct Filled : Filler<Filled> {
  std::vector<int> Values = std::vector<int>(N);
};

static void castToDerived() {
  Filled Object;
  Object.fill();
  CHECK_EQ(Object.Values.back(), N - 1);
}

// Copying an object back leaves the host's vectors as they are.
static void hostKeepsLog() {
  struct {
    int Total = 0;
    std::vector<int> Log;
  } Run;
#pragma acc data copy(Run)
  for (int Step = 0; Step < 3; Step++) {
    Run.Log.push_back(Step);
#pragma acc serial
    Run.Total += 2;
#pragma acc update self(Run)
  }
  CHECK(Run.Total == 6 && Run.Log.size() == 3 && Run.Log[2] == 2);
}

static std::vector<int> Table;
static int lookUp(int I) { return I < 0 ? lookUp(-I) : Table[I]; }

static void global() {
  Table.assign(N, 5);
  int Sum = 0;
#pragma acc parallel loop reduction(+ : Sum)
  for (int I = 0; I < N; I++)
    Sum += lookUp(-I);
  CHECK_EQ(Sum, 5 * N);
}

int main() {
  for (int How = 0; How <= static_cast<int>(Order::Nothing); How++) {
    Heat Rod(static_cast<Order>(How));
    for (int Step = 0; Step < 5; Step++)
      Rod.step();
    CHECK_EQ(Rod.finish(), 11);
  }
  deeper();
  lambdas();
  castToDerived();
  hostKeepsLog();
  global();
}
