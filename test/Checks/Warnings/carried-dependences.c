// A loop that a directive calls parallel gets a warning if its iterations are sure to conflict.
// RUN: %verify %s
struct Grid {
  int n;
  double *cells;
};

static void step(double *u, int at) { u[at] = u[at - 1]; } // expected-warning {{line 38 depend}}

void conflicts(int n, int m, int ld, double *a, double *b, double **rows, struct Grid *grid) {
#pragma acc parallel loop
  for (int i = 1; i < n; i++)
    // expected-warning@+1 {{the parallel loop at line 12 depend on each other: one reads 'a[i - 1]', which another writes as 'a[i]'}}
    a[i] += a[i - 1];
#pragma acc kernels loop independent
  for (unsigned long i = n - 1; i > 0; i--)
    a[i] = a[i - 1]; // expected-warning {{one reads 'a[i - 1]'}}
#pragma acc parallel loop
  for (int i = 0; i < n; i++)
    a[i] = a[n - 1 - i]; // expected-warning {{one reads 'a[n - 1 - i]'}}
#pragma acc parallel loop collapse(2)
  for (int j = 1; j < m; j++)
    for (int i = 0; i < n; i++)
      a[j * ld + i] = a[(j - 1) * ld + i]; // expected-warning {{line 22 depend}}
#pragma acc parallel loop gang
  for (int j = 0; j < m; j++)
#pragma acc loop vector
    for (int i = 1; i < n; i++)
      a[j * n + i] = a[j * n + i - 1]; // expected-warning {{line 28 depend}}
#pragma acc parallel loop present(rows)
  for (int j = 1; j < m; j++)
    for (int i = 0; i < n; i++)
      rows[j][i] = rows[j - 1][i]; // expected-warning {{one reads 'rows[j - 1][i]'}}
#pragma acc parallel loop present(grid)
  for (int i = 1; i < grid->n; i++)
    grid->cells[i] = grid->cells[i - 1]; // expected-warning {{one reads 'grid->cells[i - 1]'}}
#pragma acc parallel loop
  for (int i = 1; i < n; i++)
    step(a, i);
#pragma acc parallel loop
  for (int i = 0; i < n; i++) {
    b[i] += a[i];
    b[i + 1] -= a[i]; // expected-warning {{one reads 'b[i + 1]', which another writes as 'b[i]'}}
  }
#pragma acc parallel loop
  for (int j = 0; j < m; j++)
    for (int i = 0; i < n; i++)
      b[i] += a[j * n + i]; // expected-warning {{several read and write 'b[i]'}}
#pragma acc parallel loop
  for (int j = 0; j < m; j++)
    for (int i = 0; i < n; i++)
      b[i + j] += a[i]; // expected-warning {{several read and write 'b[i + j]'}}
#pragma acc parallel loop
  for (int i = 0; i < n; i++)
    b[0] = a[i]; // expected-warning {{several write}}
}

#pragma acc routine vector
void scan(int n, double *a) {
#pragma acc loop vector
  for (int i = 1; i < n; i++)
    a[i] += a[i - 1]; // expected-warning {{depend on each other}}
}

void mayBeIndependent(int n, int m, int k, int ld, double *a, double *b, int *next) {
#pragma acc parallel loop
  for (int i = 0; i < n; i++)
    a[i] = a[i + k];
#pragma acc parallel loop
  for (int i = 0; i < n / 2; i++)
    a[i] = a[n - 1 - i];
#pragma acc parallel loop
  for (int i = k; i < n; i += 2)
    a[i] = a[i - 1] + a[i + 1];
#pragma acc parallel loop
  for (int i = 0; i < n; i += 2 * k)
    a[i] += a[i + k];
#pragma acc parallel loop collapse(2)
  for (int j = 1; j < m; j++)
    for (int i = 1; i < n; i++)
      if ((i + j) % 2 == k)
        a[j * ld + i] = a[(j - 1) * ld + i] + a[j * ld + i - 1];
#pragma acc parallel loop
  for (int i = 1; i < n; i++)
    if (next[i])
      a[i] = a[i - 1];
#pragma acc parallel loop present(a)
  for (int i = 0; i < n; i++)
    a[next[i]] += a[i];
#pragma acc parallel loop
  for (int j = 0; j < m; j++)
    for (int i = 0; i < n; i++)
      a[j * ld + i * k] += 1;
#pragma acc parallel loop
  for (int j = k + 1; j < n; j++)
    for (int i = k + 1; i < n; i++)
      a[j * n + i] -= a[j * n + k] * a[k * n + i];
#pragma acc parallel loop
  for (int i = 1; i < n; i++)
    a[i * n + k - i] = a[(i - 1) * n + k - i] + a[i * n + k - i - 1];
#pragma acc parallel loop
  for (int j = 0; j < n; j++)
    for (int i = 1; i < n; i++)
      a[j * ld + i * k] += a[j * ld + (i - 1) * k];
#pragma acc parallel loop present(a, next)
  for (int i = next[0]; i < next[1]; i++)
    a[i] += a[i - next[2]] + a[0];
}

void settledByClauses(int n, int m, double *a, double *b) {
#pragma acc parallel loop seq
  for (int i = 1; i < n; i++)
    a[i] += a[i - 1];
#pragma acc parallel loop auto
  for (int i = 1; i < n; i++)
    a[i] += a[i - 1];
#pragma acc parallel loop reduction(+:b[0:n])
  for (int j = 0; j < m; j++)
    for (int i = 0; i < n; i++)
      b[i] += a[j * n + i];
#pragma acc parallel loop
  for (int j = 0; j < m; j++)
    for (int i = 0; i < n; i++) {
#pragma acc atomic
      b[i] += a[j * n + i];
    }
#pragma acc parallel loop private(b[0:2])
  for (int i = 0; i < n; i++) {
    b[0] = a[i];
    a[i] = b[0] * b[0];
  }
#pragma acc parallel loop
  for (int i = 0; i < n; i++) {
    b[0] += a[i];
  }
#pragma acc parallel loop
  for (int i = 0; i < n; i++) {
    b[0] = 1;
    a[i] += b[0];
  }
}

void divided(int n, int k, double *a, double *b) {
#pragma acc parallel loop
  for (int i = 0; i < n; i++)
    a[i % 10]++; // expected-warning {{several read and write 'a[i % 10]'}}
#pragma acc parallel loop
  for (int i = 0; i < n; i++)
    a[i / 2] += b[i]; // expected-warning {{several read and write 'a[i / 2]'}}
#pragma acc parallel loop
  for (int i = 0; i < n; i++)
    a[i] = a[(i + 1) % n]; // expected-warning {{one reads 'a[(i + 1) % n]'}}
#pragma acc parallel loop
  for (int i = 0; i < n; i++)
    a[i] += a[(i - 1 + n) % n]; // expected-warning {{one reads}}

  // Each of these iterations has its own elements, or agrees with the others.
#pragma acc parallel loop
  for (int i = 0; i < n; i++)
    a[(i + k) % n] *= 2;
#pragma acc parallel loop
  for (int i = 0; i < n; i++)
    a[n + i] = a[(i + 1) % n];
#pragma acc parallel loop
  for (int i = 0; i < n; i++)
    a[i / 64 * 66 + i % 64]++;
#pragma acc parallel loop
  for (int i = 0; i < n; i += 2)
    a[i / 2] += b[i];
#pragma acc parallel loop
  for (int i = 0; i < n; i++)
    a[i / 2] = i / 2;
#pragma acc parallel loop
  for (int i = 0; i < 16; i++)
    a[(i + 3) % 16]++;
#pragma acc parallel loop
  for (int i = 0; i < n; i++)
    a[i] = a[i % n] + 1;
}

static double *cell(struct Grid *grid, int i) { return &grid->cells[i]; }

void scalarsAndAccessors(int n, double *a, double *b, struct Grid *grid) {
  double previous = 0, own;
#pragma acc parallel loop
  for (int i = 0; i < n; i++) {
    b[i] = a[i] - previous; // expected-warning {{the value of 'previous' that the one before leaves}}
    previous = a[i];
  }
#pragma acc parallel loop gang firstprivate(previous)
  for (int i = 0; i < n; i++) {
    if (a[i] != previous)
      b[i] = 0;
    previous = a[i];
  }
#pragma acc parallel loop
  for (int i = 0; i < n; i++) {
    own = a[i];
    b[i] = own;
    own = b[i] * 2;
    a[i] = own;
  }
#pragma acc parallel loop
  for (int i = 1; i < n; i++)
    *cell(grid, i) = *cell(grid, i - 1); // expected-warning {{depend on each other}}
}

void onePrivateElement(int n, int m, double *t, double *a) {
#pragma acc parallel loop private(t[m]) // expected-warning {{'t[m]' is one element}}
  for (int i = 0; i < n; i++)
    for (int k = 0; k < m; k++)
      a[i] += t[k];
}

// However long the loop may be, it stays in the planes of the array.
static double planes[5][102][103];
void componentsOfAField(int n) {
#pragma acc parallel loop
  for (int k = 1; k < n; k++)
    for (int j = 1; j < n; j++) {
      planes[0][k][j] += 1;
      planes[1][k][j] += planes[0][k][j];
    }
}
