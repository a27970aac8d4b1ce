// What a region reaches through a lambda's references, its `this` or a reference member is copied
// like a variable that the region names.
// RUN: %check-run %s
#include "check.h"

constexpr int N = 32;

template <typename Body> static void forEach(int Count, Body Apply) {
#pragma acc parallel loop
  for (int I = 0; I < Count; I++)
    Apply(I);
}

struct Field {
  double Cells[N] = {};
  double Offset = 4;
  void shift() {
    forEach(N, [this](int I) { Cells[I] += Offset; });
  }
};

struct Scaler {
  double (&Target)[N];
  const double &Factor;
  void operator()(int I) const { Target[I] *= Factor; }
};

template <typename Derived> struct Filler {
  void fill() {
#pragma acc parallel loop
    for (int I = 0; I < N; I++)
      static_cast<Derived *>(this)->Values[I] = First + I;
  }
  int First = 100;

private:
  Filler() = default;
  friend Derived;
};
struct Numbers : Filler<Numbers> {
  int Values[N] = {};
};

static void overwrite(const Field &Constant) {
#pragma acc parallel loop
  for (int I = 0; I < N; I++)
    const_cast<Field &>(Constant).Cells[I] = -1;
}

int main() {
  double A[N] = {}, Step = 3;
  forEach(N, [&](int I) { A[I] = Step * I; });
  CHECK_EQ(A[N - 1], 3 * (N - 1));

  forEach(N, Scaler{A, Step});
  CHECK_EQ(A[2], 18);

  Field F;
  F.shift();
  CHECK_EQ(F.Cells[9], 4);
  overwrite(F);
  CHECK_EQ(F.Cells[9], -1);

  Numbers All;
  All.fill();
  CHECK_EQ(All.Values[N - 1], 100 + N - 1);
}
