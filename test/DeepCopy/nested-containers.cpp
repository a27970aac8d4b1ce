// Containers within containers move with the outermost, in a clause or in none.
// RUN: %check-run %s -std=c++20
#include "check.h"
#include <array>
#include <openacc.h>
#include <span>
#include <utility>
#include <valarray>
#include <vector>

constexpr int N = 40;
using Matrix = std::vector<std::vector<int>>;

static Matrix triangle() {
  Matrix Rows(N);
  for (int I = 0; I < N; I++)
    Rows[I].assign(I, I);
  return Rows;
}

static void addColumn(Matrix &Rows) {
#pragma acc parallel loop
  for (size_t I = 0; I < Rows.size(); I++)
    for (size_t J = 0; J < Rows[I].size(); J++)
      Rows[I][J] += static_cast<int>(J);
}

static void vectorOfVectors() {
  Matrix Rows = triangle();
  addColumn(Rows);
  CHECK_EQ(Rows[9][8], 17);
#pragma acc data copy(Rows)
  {
    addColumn(Rows);
    addColumn(Rows);
    CHECK_EQ(Rows[9][8], 17);
#pragma acc update self(Rows[9])
    CHECK(Rows[9][8] == 33 && Rows[10][8] == 18);
  }
  CHECK_EQ(Rows[10][8], 34);

#pragma acc enter data copyin(Rows[0:N][0:N])
  addColumn(Rows);
  std::swap(Rows[9], Rows[20]);
  addColumn(Rows);
#pragma acc exit data copyout(Rows)
  CHECK(Rows[20][8] == 49 && Rows[9][19] == 115);
  CHECK(!acc_is_present(Rows[9].data(), 1) && !acc_is_present(Rows.data(), 1));
}

static void rowByRow() {
  Matrix Rows = triangle();
#pragma acc enter data create(Rows[0:N])
  for (int I = 0; I < N; I++) {
#pragma acc enter data copyin(Rows[I][0:I])
  }
  addColumn(Rows);
  for (int I = 0; I < N; I++) {
#pragma acc exit data copyout(Rows[I][0:I])
  }
#pragma acc exit data delete(Rows[0:N])
  CHECK(Rows[9][8] == 17 && !acc_is_present(Rows[9].data(), 1));
}

static void sizedLate() {
  Matrix Rows(3);
#pragma acc enter data copyin(Rows)
  Rows[2].resize(N);
#pragma acc data copy(Rows)
  {
    addColumn(Rows);
#pragma acc update self(Rows)
    CHECK_EQ(Rows[2][5], 5);
  }
#pragma acc exit data delete(Rows)
}

static void createdOnDevice() {
  Matrix Rows = triangle();
#pragma acc parallel loop copyout(Rows)
  for (int I = 0; I < N; I++)
    for (int &Each : Rows[I])
      Each = -I;
  CHECK(Rows[0].empty() && Rows[N - 1].size() == N - 1 && Rows[N - 1][0] == 1 - N);
}

struct Cell {
  int Total = 0;
  std::vector<int> Neighbours{1, 2, 3};
  std::vector<Cell> Children;
};

static int sumOf(const Cell &Top) {
  int Sum = Top.Neighbours.back();
  for (const Cell &Each : Top.Children)
    Sum += sumOf(Each);
  return Sum;
}

static void records() {
  std::vector<Cell> Cells(N);
  Cells[5].Children.resize(2);
  Cells[5].Children[1].Children.resize(1);
  for (int Round = 1; Round <= 2; Round++) {
#pragma acc data copy(Cells) if (Round == 2)
#pragma acc parallel loop
    for (int I = 0; I < N; I++)
      Cells[I].Total += sumOf(Cells[I]);
    CHECK(Cells[4].Total == 3 * Round && Cells[5].Total == 12 * Round);
  }
}

static void arraysOfVectors() {
  std::vector<int> Plain[3];
  std::array<std::vector<int>, 3> Wrapped;
  for (int K = 0; K < 3; K++) {
    Plain[K].assign(N, K);
    Wrapped[K].resize(N);
  }
#pragma acc data copyin(Plain) copyout(Wrapped[0:3][0:N])
  {
    CHECK(acc_is_present(Plain[2].data(), N * sizeof(int)));
#pragma acc parallel loop collapse(2)
    for (int K = 0; K < 3; K++)
      for (int I = 0; I < N; I++)
        Wrapped[K][I] = Plain[K][I] + I;
  }
  CHECK_EQ(Wrapped[2][5], 7);
}

static void shift(std::span<const double> From, std::span<double> To) {
#pragma acc parallel loop
  for (size_t I = 0; I < To.size(); I++)
    To[I] = From[I] + 1;
}

static void spansAndValarrays() {
  static const double Constants[4] = {1, 2, 3, 4};
  std::vector<double> Store(2UL * N, 1);
  const std::span<double> All(Store);
  shift(All.first(N), All.last(N));
  shift(Constants, All.first<4>());
  CHECK(Store[3] == 5 && Store[4] == 1 && Store[N] == 2);

  std::valarray<double> Field(0.5, N);
  std::span<double, 4> Four = All.first<4>();
#pragma acc data copy(Field) copyin(Four)
  {
#pragma acc kernels
    for (size_t I = 0; I < Field.size(); I++)
      Field[I] += Four[I % 4];
    CHECK_EQ(Field[3], 0.5);
  }
#pragma acc parallel loop
  for (size_t I = 0; I < Field.size(); I++)
    Field[I] *= 2;
  CHECK_EQ(Field[7], 11);

  // The windows overlap, so they share a block.
  std::vector<std::span<double>> Windows{All.subspan(4, 8), All.subspan(10, 8), All.subspan(16, 8)};
#pragma acc serial copy(Windows)
  for (const std::span<double> &Each : Windows)
    for (double &Value : Each)
      Value += 1;
  CHECK(Store[9] == 2 && Store[10] == 3 && Store[17] == 3 && Store[23] == 2 && Store[24] == 1);
}

int main() {
  vectorOfVectors();
  rowByRow();
  sizedLate();
  createdOnDevice();
  records();
  arraysOfVectors();
  spansAndValarrays();
}
