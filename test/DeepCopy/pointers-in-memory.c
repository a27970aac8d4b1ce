// Rows and member pointers in no clause get the sections that their loops give them.
// RUN: %check-run %s
#include "check.h"

enum { N = 20, M = 12 };

static int *filled(int count, int value) {
  int *all = malloc((count + 1) * sizeof *all);
  for (int i = 0; i <= count; i++)
    all[i] = value;
  return all;
}

static void stencil(int n, int m, int **from, int **to) {
#pragma acc parallel loop collapse(2)
  for (int i = 1; i < n - 1; i++)
    for (int j = 1; j < m - 1; j++)
      to[i][j] = from[i - 1][j] + from[i + 1][j] + from[i][j - 1] + from[i][j + 1];
}

static void rows(void) {
  int *from[N], *to[N], *block = filled(N * M, 0);
  for (int i = 0; i < N; i++) {
    from[i] = filled(M, i);
    to[i] = block + i * M;
  }
  // No loop reaches these.
  to[0] = NULL;
  to[N - 1] = (int *)8;
  stencil(N, M, from, to);
  for (int i = 1; i < N - 1; i++)
    for (int j = 0; j < M; j++)
      CHECK_EQ(to[i][j], j == 0 || j == M - 1 ? 0 : 4 * i);
}

static void ragged(void) {
  int *length = filled(N, 0), **row = malloc(N * sizeof *row);
  for (int i = 0; i < N; i++)
    row[i] = filled(length[i] = i % 7, 1);
#pragma acc parallel loop
  for (int i = 0; i < N; i++)
    for (int j = 0; j < length[i]; j++)
      row[i][j] += j;
  CHECK(row[6][5] == 6 && row[6][6] == 1 && row[7][0] == 1);

  // The device has the only true lengths.
#pragma acc data create(length[0:N])
  {
#pragma acc parallel loop
    for (int i = 0; i < N; i++)
      length[i] = i % 7 + 1;
#pragma acc parallel loop
    for (int i = 0; i < N; i++)
      for (int j = 0; j < length[i]; j++)
        row[i][j] = -1;
  }
  CHECK(row[6][6] == -1 && row[7][0] == -1);
}

static void threeLevels(void) {
  int ***cube = malloc(3 * sizeof *cube);
  for (int k = 0; k < 3; k++) {
    cube[k] = malloc(4 * sizeof **cube);
    for (int i = 0; i < 4; i++)
      cube[k][i] = filled(5, k);
  }
#pragma acc kernels
  for (int k = 0; k < 3; k++)
    for (int i = 0; i < 4; i++)
      for (int j = 0; j < 5; j++)
        cube[k][i][j] += 10 * i + 100 * j;
  CHECK(cube[2][3][4] == 432 && cube[2][3][5] == 2);
}

struct Grid {
  int rows, columns;
  int *cells, *never, *faces[2];
  struct Grid *coarse;
};

static int *cell(const struct Grid *grid, int i, int j) {
  return &grid->cells[i * grid->columns + j];
}

static void members(struct Grid *grid, int *sums) {
#pragma acc parallel loop
  for (int i = 0; i < grid->rows; i++) {
    int sum = grid->faces[0][i] + grid->faces[1][i + 1];
    for (int j = 0; j < grid->columns; j++)
      sum += *cell(grid, i, j) += *cell(grid->coarse, i / 2, j / 2);
    sums[i] = sum;
  }
}

static void records(void) {
  struct Grid coarse = {N / 2, M / 2, filled(N * M / 4, 3)};
  struct Grid fine = {N, M, filled(N * M, 1), (int *)8, {filled(N, 10), filled(N, 20)}, &coarse};
  int *sums = filled(N, 0);
  members(&fine, sums);
  CHECK(sums[N - 1] == 30 + 4 * M && sums[N] == 0 && fine.cells[N * M - 1] == 4);
  // The record is present, and keeps the host's pointers once the region is over.
#pragma acc data copy(fine)
  for (int round = 0; round < 2; round++)
    members(&fine, sums);
  CHECK(sums[0] == 30 + 10 * M && fine.coarse == &coarse && fine.cells[0] == 10);
}

struct Particle {
  int count, total;
  int *history;
};

static void arrayOfRecords(void) {
  struct Particle *all = malloc(N * sizeof *all);
  for (int i = 0; i < N; i++)
    all[i] = (struct Particle){i, 0, i ? filled(i, 2) : NULL};
#pragma acc parallel loop
  for (int i = 0; i < N; i++)
    for (int k = 0; k < all[i].count; k++)
      all[i].total += all[i].history[k]++;
  CHECK(all[N - 1].total == 2 * (N - 1) && all[N - 1].history[N - 2] == 3);
}

struct Pair {
  int *first, *second;
};

static void twoNames(void) {
  int *data = filled(2 * N, 1);
  struct Pair same = {data, data}, shifted = {data, data + 1};
#pragma acc parallel loop
  for (int i = 0; i < N / 2; i++)
    same.first[i] = same.second[N + i] + 1;
  CHECK(data[0] == 2 && data[N] == 1);
#pragma acc kernels
  for (int i = 0; i < N; i++)
    shifted.second[i] = shifted.first[i] + 1;
  CHECK_EQ(data[N], N + 2);
  // Nothing bounds `data` here, but it leads into what `same.first` does.
#pragma acc serial
  for (int i = 0; i < N; i++)
    data[same.first[i] % 2] = 0;
  CHECK_EQ(data[0] + data[1], 0);
}

// The section of `first` is only a piece of the array that `second` goes through.
static void beyondTheOtherName(void) {
  int *data = filled(2 * N, 1), *to = filled(N, 0);
  const struct Pair same = {data, data}, *pair = &same;
  for (int i = 0; i < N; i++)
    to[i] = 2 * N - 1 - i;
#pragma acc parallel loop
  for (int i = 0; i < N; i++)
    pair->second[to[i]] = pair->first[i] + i;
  CHECK(data[2 * N - 1] == 1 && data[N] == N);
}

static void createdPointers(void) {
  int *row[2] = {filled(M, 1), filled(M, 2)};
#pragma acc data create(row)
#pragma acc parallel loop
  for (int j = 0; j < M; j++)
    row[0][j] += row[1][j];
  CHECK_EQ(row[0][M - 1], 3);
}

static void underCondition(void) {
  int *inside = filled(N, 1);
  struct Pair pair = {filled(N, 1), filled(N, 0)};
  inside[0] = 0;
#pragma acc parallel loop async(1)
  for (int i = 0; i < N; i++)
    if (inside[i])
      pair.second[i - 1] = pair.first[i - 1] + i;
#pragma acc wait
  CHECK(pair.second[0] == 2 && pair.second[N - 2] == N && pair.second[N - 1] == 0);
  free(pair.first);
  free(pair.second);
}

int main(void) {
  rows();
  ragged();
  threeLevels();
  records();
  arrayOfRecords();
  twoNames();
  beyondTheOtherName();
  createdPointers();
  underCondition();
}
