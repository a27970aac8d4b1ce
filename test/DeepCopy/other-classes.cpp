// Classes that keep their elements behind a pointer need no clause either, on any target.
// RUN: %check-run %s
// RUN: %cxx -acc=emulate -gpu=autocompare %s -o %t && env GANGWAY_ACC_COMPARE=stop %t
// RUN: %cxx -acc=emulate -gpu=mem:managed %s -o %t && %t
// RUN: %cxx -acc=emulate -O1 -g %s -o %t && env GANGWAY_ACC_CHECK=1 %t
// RUN: %cxx -acc=multicore %s -o %t && %t
#include "check.h"
#include <array>
#include <complex>
#include <memory>
#include <string>
#include <vector>

constexpr int N = 24;

template <typename T> class Matrix {
public:
  Matrix(int Rows, int Columns) : Rows(Rows), Columns(Columns), Data(new T[Rows * Columns]()) {}
  T &operator()(int I, int J) { return Data[(I * Columns) + J]; }
  const T &operator()(int I, int J) const { return Data[(I * Columns) + J]; }
  const int Rows, Columns;

private:
  std::unique_ptr<T[]> Data;
};

static void transpose(const Matrix<int> &From, Matrix<int> &To) {
#pragma acc parallel loop collapse(2)
  for (int I = 0; I < From.Rows; I++)
    for (int J = 0; J < From.Columns; J++)
      To(J, I) = From(I, J);
}

static void smartPointers() {
  Matrix<int> Wide(3, N), Tall(N, 3);
  Wide(2, N - 1) = 7;
  transpose(Wide, Tall);
  CHECK_EQ(Tall(N - 1, 2), 7);

  const auto Shared = std::make_shared<std::vector<int>>(N, 1);
  std::vector<std::unique_ptr<Matrix<int>>> Blocks;
  for (int K = 1; K <= 3; K++)
    Blocks.push_back(std::make_unique<Matrix<int>>(K, 2));
#pragma acc parallel loop
  for (int K = 0; K < 3; K++)
    for (int I = 0; I < Blocks[K]->Rows; I++)
      (*Blocks[K])(I, 1) = (*Shared)[I] + K;
  CHECK_EQ((*Blocks[2])(2, 1), 3);
}

static void strings() {
  for (std::string Text : {std::string("short"), std::string(100, 's')}) {
#pragma acc parallel loop
    for (size_t I = 0; I < Text.size(); I++)
      Text[I] = static_cast<char>(Text[I] - 'a' + 'A');
    CHECK(Text.front() == 'S' && Text.back() < 'a');
  }
}

struct Samples : std::vector<std::complex<double>> {
  using vector::vector;
};

static void otherElements() {
  Samples Wave(N, {1, 2});
  std::vector<std::array<float, 3>> Points(N);
  std::vector<double> Storage(2UL * N);
  const std::vector<double *> Halves{Storage.data(), Storage.data() + N};
  const auto Begin = Wave.begin();
#pragma acc data copy(Points[0:N][0:3])
#pragma acc parallel loop
  for (int I = 0; I < N; I++) {
    Begin[I] *= 2;
    Points[I][2] = static_cast<float>(Wave[I].imag());
    Halves[1][I] = I;
  }
  CHECK(Wave[0].real() == 2 && Points[N - 1][2] == 4 && Storage.back() == N - 1);
}

static void oneRowAtATime() {
  std::vector<std::vector<int>> Rows(4, std::vector<int>(N));
  for (int R = 0; R < 4; R++) {
#pragma acc parallel loop async(R)
    for (int I = 0; I < N; I++)
      Rows[R][I] = R + I;
  }
#pragma acc wait
  for (int R = 0; R < 4; R++)
    CHECK_EQ(Rows[R][N - 1], R + N - 1);
#pragma acc parallel loop copy(Rows[2][1:5])
  for (int I = 1; I < 6; I++)
    Rows[2][I] = 0;
  CHECK(Rows[2][5] == 0 && Rows[2][6] == 8);
}

static void sameVectorTwice(std::vector<int> &One, const std::vector<int> &Other, int *Raw) {
#pragma acc kernels
  for (size_t I = 1; I < One.size(); I++)
    One[I] = Other[I - 1] + Raw[I];
}

static void changedHeader() {
  std::vector<int> One(N, 1), Other(2, 2);
#pragma acc serial
  {
    One.pop_back();
    One.swap(Other);
    One[0] = 5;
  }
  CHECK(One.size() == 2 && One[0] == 5 && Other.size() == N - 1);
}

int main() {
  smartPointers();
  strings();
  otherElements();
  oneRowAtATime();
  std::vector<int> Ones(N, 1);
  sameVectorTwice(Ones, Ones, Ones.data());
  CHECK_EQ(Ones[N - 1], N);
  changedHeader();
}
