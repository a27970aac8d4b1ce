// Sequential loops whose elements are kept in registers give what they give in memory.
// RUN: %check-run %s
// RUN: %cc -acc=gpu -fsyntax-only -Minfo=accel %s 2>&1 | FileCheck %s --implicit-check-not=Keeping
#include "both-ways.h"

static void solve(int lines, int n, int along, int across, const double *d, double *c, double *x) {
#pragma acc parallel loop if (on)
  for (int j = 0; j < lines; j++) {
    int first = j * across;
    x[first] = d[first];
    // CHECK: [[@LINE+2]], Keeping elements of c,d,x in registers, for 16 trips at a time
    // CHECK-NEXT: Moving rows of c,d,x through shared memory
    for (int i = 1; i < n; i++) {
      int at = first + i * along;
      c[at] = d[at] - c[at - along];
      x[at] = c[at] + x[at - along];
    }
    // CHECK: [[@LINE+1]], Keeping elements of c,x in registers
    for (int i = n - 2; i >= 0; i--) {
      int at = first + i * along;
      x[at] -= c[at] + x[at + along];
    }
  }
}

// Each trip updates the next two rows, in planes of one array, and the counter is used afterwards.
static void eliminate(int n, int lines, double m[3][n][lines], double *last) {
  int i, next, part;
#pragma acc parallel loop private(i, next, part) if (on)
  for (int j = 0; j < lines; j++) {
    // CHECK: [[@LINE+1]], Keeping elements of m in registers
    for (i = 0; i < n - 2; i++) {
      next = i + 1;
      for (part = 1; part < 3; part++) {
        m[part][next][j] -= m[part][i][j] + m[0][next][j];
        m[part][i + 2][j] += m[0][i][j];
      }
    }
    last[j] = i;
  }
}

// The ends of a row have no neighbours to load.
static void guarded(int lines, int n, const float *d, float *x) {
#pragma acc parallel loop if (on)
  for (int j = 0; j < lines; j++)
    // CHECK: [[@LINE+1]], Keeping elements of d,x in registers
    for (int i = 0; i < n; i++)
      x[j * n + i] = d[j * n + i] + (i > 1 ? x[j * n + i - 2] : 1) -
                     (i + 1 < n ? x[j * n + i + 1] + d[j * n + i + 1] : 0);
}

// Lanes make different numbers of trips, with a step.
static void ragged(int lines, int n, const int *d, int *x) {
#pragma acc parallel loop if (on)
  for (int j = 0; j < lines; j++) {
    int *row = x + j * n;
    // CHECK: [[@LINE+1]], Keeping elements of d,row in registers
    for (int i = 3; i < n - j % 11; i += 3)
      row[i] += row[i - 3] - d[i];
  }
}

// A store that may not happen stays in memory, and so does what an index may reach.
static void uncertain(int lines, int n, const int *d, int *x, int *y) {
#pragma acc parallel loop if (on)
  for (int j = 0; j < lines; j++)
    // CHECK: [[@LINE+1]], Keeping elements of d in registers
    for (int i = 2; i < n - 2; i++) {
      if (x[j * n + i - 1] > x[j * n + i])
        x[j * n + i] = x[j * n + i - 1];
      y[j * n + i] += y[j * n + i + d[j * n + i]];
    }
}

// The two walks meet if the distance is short.
static void shifted(int lines, int n, int distance, long *x) {
#pragma acc parallel loop if (on)
  for (int j = 0; j < lines; j++)
#pragma acc loop seq
    // CHECK: [[@LINE+1]], Keeping elements of x in registers
    for (int i = 0; i < n; i++)
      x[(i + distance) * lines + j] += x[i * lines + j];
}

// Another lane cannot reach a thread's own array.
static void own_array(int lines, const double *d, double *x) {
  double kept[90];
#pragma acc parallel loop private(kept) if (on)
  for (int j = 0; j < lines; j++) {
    kept[0] = 0;
    // CHECK: [[@LINE+1]], Keeping elements of d in registers
    for (int i = 1; i < 90; i++)
      kept[i] = kept[i - 1] + d[j * 90 + i];
    // CHECK: [[@LINE+1]], Keeping elements of x in registers
    for (int i = 88; i >= 0; i--)
      x[j * 90 + i] = kept[i] + x[j * 90 + i + 1];
  }
}

// The first header leaves its counter as it finds it, and the second counter wraps around.
static void odd_headers(int lines, int end, const int *d, int *x) {
#pragma acc parallel loop if (on)
  for (int j = 0; j < lines; j++) {
    int i = 1;
    // CHECK: [[@LINE+1]], Keeping elements of d,x in registers
    for (; i < end; i++)
      x[j * 300 + i] = x[j * 300 + i - 1] + d[j * 300 + i];
    for (unsigned char at = 203; at != end; at++)
      x[j * 300 + at] = x[j * 300 + at + 1] + d[j * 300 + at] + i;
  }
}

int main(void) {
  const int lengths[] = {1, 2, 3, 9, 10, 37};
  for (int k = 0; k < 6; k++) {
    const int n = lengths[k], lines = 150, cells = n * lines;
    BOTH_WAYS(double, cells, solve(lines, n, 1, n, a, b, c));
    BOTH_WAYS(double, cells, solve(lines, n, lines, 1, a, b, c));
    BOTH_WAYS(double, cells, solve(lines, n, 0, 1, a, b, c));
    BOTH_WAYS(double, cells, solve(lines, n, 1, n, a, a, c));
    BOTH_WAYS(double, 3 * cells, eliminate(n, lines, (void *)a, b));
    BOTH_WAYS(float, cells, guarded(lines, n, a, b));
    BOTH_WAYS(int, cells, ragged(lines, n, a, b));
    BOTH_WAYS(int, cells, uncertain(lines, n, a, b, c));
    for (int distance = n > 2 ? n - 2 : 0; distance < n + 2; distance++)
      BOTH_WAYS(long, (n + distance) * lines, shifted(lines, n, distance, a));
  }
  BOTH_WAYS(int, 300 * 40, odd_headers(40, 20, a, b));
  BOTH_WAYS(double, 90 * 70, own_array(70, a, b));
}
