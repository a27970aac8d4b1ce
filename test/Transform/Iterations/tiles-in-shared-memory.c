// Tiles with ragged edges fetch nothing outside the arrays, and give the serial results.
// RUN: %check-run %s -Minfo=accel 2>&1 | FileCheck %s
#include "check.h"

static int *numbers(int count) {
  int *values = malloc(count * sizeof *values);
  for (int at = 0; at < count; at++)
    values[at] = at * 7 % 23 - 9;
  return values;
}

// CHECK-LABEL: multiply:
// CHECK: Cached references to a,b in shared memory, for tiles of 64x128 iterations
static void multiply(int rows, int columns, int depth) {
  int *a = numbers(rows * depth), *b = numbers(depth * columns), *c = numbers(rows * columns), k;
#pragma acc parallel loop tile(16, 16) copyin(a[0:rows * depth], b[0:depth * columns]) copy(c[0:rows * columns])
  for (int i = 0; i < rows; i++)
    for (int j = 0; j < columns; j++) {
      c[i * columns + j] = i;
#pragma acc loop seq
      for (k = 0; k < depth; k++)
        c[i * columns + j] += a[i * depth + k] * b[k * columns + j];
    }
  for (int at = 0; at < rows * columns; at++) {
    int sum = at / columns;
    for (k = 0; k < depth; k++)
      sum += a[at / columns * depth + k] * b[k * columns + at % columns];
    CHECK_EQ(c[at], sum);
  }
  free(a), free(b), free(c);
}

// The section leaves out the two corners that no iteration loads.
// CHECK-LABEL: relax:
// CHECK: Cached references to u in shared memory
static void relax(int rows, int columns) {
  int n = rows * columns, *u = numbers(n), *v = numbers(n), sum = 0, expected = 0;
#pragma acc parallel loop collapse(2) copyin(u[1:n - 2]) copy(v[0:n]) reduction(+:sum)
  for (int j = 1; j < rows - 1; j++)
    for (int i = 1; i < columns - 1; i++) {
#pragma acc cache(u[(j - 1) * columns + i:2 * columns + 1])
      int at = j * columns + i;
      v[at] = u[at - 1] + 2 * u[at + 1] + 3 * u[at - columns] + 4 * u[at + columns];
      sum += v[at];
    }
  for (int at = 0; at < n; at++) {
    int inside = at > columns && at < n - columns && at % columns && (at + 1) % columns;
    CHECK_EQ(v[at], inside ? u[at - 1] + 2 * u[at + 1] + 3 * u[at - columns] + 4 * u[at + columns]
                           : u[at]);
    expected += inside ? v[at] : 0;
  }
  CHECK_EQ(sum, expected);
  free(u), free(v);
}

// CHECK-LABEL: smooth:
// CHECK-DAG: Cached references to x in shared memory, for tiles of 512 iterations
// CHECK-DAG: References to y are left to the hardware's cache
static void smooth(int n) {
  int *x = numbers(n), *y = numbers(n);
#pragma acc parallel loop vector_length(128) copyin(x[0:n]) copy(y[0:n])
  for (int i = 3; i < n - 3; i++) {
#pragma acc cache(x[i - 3:7], y[i])
    int sum = 0;
    for (int a = -3; a <= 3; a++)
      sum += (a + 4) * x[i + a];
    y[i] += sum;
  }
  for (int i = 3; i < n - 3; i++) {
    int sum = x[i];
    for (int a = -3; a <= 3; a++)
      sum += (a + 4) * x[i + a];
    CHECK_EQ(y[i], sum);
  }
  free(x), free(y);
}

// CHECK-LABEL: transpose:
// CHECK: Cached references to from in shared memory
static void transpose(int rows, int columns) {
  int n = rows * columns, *from = numbers(n), *to = numbers(n);
#pragma acc kernels copyin(from[0:n]) copyout(to[0:n])
  for (int j = 0; j < rows; j++)
    for (int i = 0; i < columns; i++)
      to[i * rows + j] = from[j * columns + i];
  for (int at = 0; at < n; at++)
    CHECK_EQ(to[at % columns * rows + at / columns], from[at]);
  free(from), free(to);
}

// CHECK-LABEL: attract:
// CHECK: Cached references to place,mass in shared memory, for tiles of 256 iterations
static void attract(int n, int sources) {
  int *place = numbers(n), *mass = numbers(sources), *pull = numbers(n);
#pragma acc parallel loop copyin(place[0:n], mass[0:sources]) copyout(pull[0:n])
  for (int i = 0; i < n; i++) {
    int sum = 0;
    for (int j = 0; j < sources; j++)
      sum += (place[j] - place[i]) * mass[j];
    pull[i] = sum;
  }
  for (int i = 0; i < n; i++) {
    int sum = 0;
    for (int j = 0; j < sources; j++)
      sum += (place[j] - place[i]) * mass[j];
    CHECK_EQ(pull[i], sum);
  }
  free(place), free(mass), free(pull);
}

// Each iteration reaches the array in two ways, so neither may go through a tile.
// CHECK-LABEL: mirror:
// CHECK-NOT: Cached references
static void mirror(int side) {
  int *a = numbers(side * side), *old = numbers(side * side);
#pragma acc parallel loop collapse(2) copy(a[0:side * side])
  for (int j = 0; j < side / 2; j++)
    for (int i = side / 2; i < side; i++) {
      a[i * side + j] += 1;
      a[j * side + i] += a[side * i + j];
    }
  for (int j = 0; j < side / 2; j++)
    for (int i = side / 2; i < side; i++)
      CHECK_EQ(a[j * side + i], old[j * side + i] + old[i * side + j] + 1);
  free(a), free(old);
}

// Whichever array the lanes cross is written back from its tile.
// CHECK-LABEL: exchange:
// CHECK: Cached references to {{from|to}} in shared memory
static void exchange(int rows, int columns) {
  int n = rows * columns, *from = numbers(n), *to = numbers(n), *old = numbers(n);
#pragma acc parallel loop collapse(2) copy(from[0:n], to[0:n])
  for (int j = 0; j < rows; j++)
    for (int i = 0; i < columns; i++) {
      int kept = to[i * rows + j];
      to[i * rows + j] += from[j * columns + i];
      from[j * columns + i] = kept;
    }
  for (int at = 0; at < n; at++) {
    int across = at % columns * rows + at / columns;
    CHECK_EQ(to[across], old[across] + old[at]);
    CHECK_EQ(from[at], old[across]);
  }
  free(from), free(to), free(old);
}

// A tile that is only stored to is not fetched.
// CHECK-LABEL: fill:
// CHECK: Cached references to {{down|along}} in shared memory
static void fill(int rows, int columns) {
  int n = rows * columns, *down = numbers(n), *along = numbers(n);
#pragma acc parallel loop collapse(2) copyout(down[0:n], along[0:n])
  for (int j = 0; j < rows; j++)
    for (int i = 0; i < columns; i++) {
      down[i * rows + j] = j * columns + i;
      along[j * columns + i] = down[i * rows + j] + 1;
    }
  for (int at = 0; at < n; at++) {
    CHECK_EQ(down[at % columns * rows + at / columns], at);
    CHECK_EQ(along[at], at + 1);
  }
  free(down), free(along);
}

// The element has two spellings, and its address is not that of the tile.
// CHECK-LABEL: point:
// CHECK: Cached references to
static void point(int rows, int columns) {
  int n = rows * columns, *a = numbers(n), *b = numbers(n), *c = numbers(n);
#pragma acc parallel loop tile(32, 32) copy(a[0:n], b[0:n], c[0:n])
  for (int i = 0; i < rows; i++)
    for (int j = 0; j < columns; j++) {
      int *p = &b[j * rows + i];
      *p = a[i * columns + j]++;
      c[i * columns + j] = p[0];
    }
  for (int at = 0; at < n; at++)
    CHECK_EQ(c[at], a[at] - 1);
#pragma acc parallel loop tile(32, 32) copy(a[0:n], b[0:n], c[0:n])
  for (int i = 0; i < rows; i++)
    for (int j = 0; j < columns; j++) {
      b[j * rows + i] = a[i * columns + j]++;
      c[i * columns + j] = (char *)&b[j * rows + i] - (char *)b;
    }
  for (int at = 0; at < n; at++)
    CHECK_EQ(c[at], (at % columns * rows + at / columns) * (int)sizeof *b);
  free(a), free(b), free(c);
}

int main(void) {
  multiply(70, 131, 19);
  multiply(2, 2, 0);
  multiply(1, 5, 3);
  relax(37, 131);
  relax(4, 4);
  smooth(1100);
  transpose(451, 500);
  exchange(451, 500);
  fill(417, 390);
  mirror(700);
  point(40, 70);
  attract(24601, 259);
}
