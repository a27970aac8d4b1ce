// `create` and `copyout` do not bring the host's values.
// RUN: %verify %s
// RUN: %translate --dump=plan -Werror -gpu=managed %s
// RUN: %translate --dump=plan -Werror -gpu=zeroinit %s
#include <vector>

void accumulates(int n, const double *x, double *y, const int *bin) {
#pragma acc parallel loop copyout(y[0:n]) // expected-note {{the clause is here}}
  for (int i = 0; i < n; i++)
    // expected-warning@+1 {{this reads 'y[0:n]' before it has a value on the device, since 'copyout' does not copy the host's; use 'copy', or assign to it first}}
    y[i] += x[i];
#pragma acc kernels copyout(y[0:n]) // expected-note {{here}}
  for (int i = 0; i < n; i++)
    if (x[i] > 0) {
#pragma acc atomic
      y[bin[i]]++; // expected-warning {{before it has a value}}
    }
  double sum = 0;
#pragma acc parallel loop copyout(sum) reduction(+:sum) // expected-note {{here}}
  for (int i = 0; i < n; i++)
    sum += x[i]; // expected-warning {{reads 'sum'}}
}

void relaxes(int n, int steps, double *u, double *next) {
#pragma acc data copyout(u[0:n]) create(next[0:n]) // expected-note {{here}}
  for (int t = 0; t < steps; t++) {
#pragma acc parallel loop
    for (int i = 1; i < n - 1; i++)
      next[i] = u[i - 1] + u[i + 1]; // expected-warning {{reads 'u[0:n]'}}
#pragma acc parallel loop
    for (int i = 1; i < n - 1; i++)
      u[i] = next[i];
  }
}

static void scale(int n, const double *from, double *to) {
#pragma acc parallel loop present(from[0:n], to[0:n])
  for (int i = 0; i < n; i++)
    to[i] = 2 * from[i]; // expected-warning {{since 'create' does not copy the host's; use 'copyin'}}
}

void throughCall(int n, double *in, double *out) {
#pragma acc enter data create(in[0:n], out[0:n]) // expected-note {{here}}
  for (int i = 0; i < n; i++)
    in[i] = i;
  scale(n, in, out);
}

struct Field {
  int n;
  double *values;

  void add(std::vector<double> &totals) {
    double *first = totals.data();
#pragma acc parallel loop create(values[0:n]) copyout(first[0:n]) // expected-note 2 {{here}}
    for (int i = 0; i < n; i++)
      first[i] += values[i]; // expected-warning {{'values[0:n]'}} expected-warning {{'first[0:n]'}}
  }
};

void containers(std::vector<double> &whole, std::vector<double> &written) {
#pragma acc parallel loop copyout(whole, written) // expected-note {{here}}
  for (std::size_t i = 0; i < written.size(); i++)
    written[i] = whole[i]++; // expected-warning {{reads 'whole'}}
}

void fillElsewhere(double *);

void givenValuesFirst(int n, int steps, double beta, double *a, double *b) {
#pragma acc parallel loop copyout(a[0:n]) create(zero:b[0:n])
  for (int i = 0; i < n; i++) {
    a[i] = 0;
    for (int k = 0; k < n; k++)
      a[i] += b[k];
  }
#pragma acc parallel loop copyout(a[0:n])
  for (int i = 0; i < n; i++)
    for (int k = 0; k < n; k++)
      a[i] = (k == 0 ? 0 : a[i]) + k;
#pragma acc serial copyout(a[0:n])
  for (int i = 0; i < n; i++) {
    double sum = 1;
    for (int k = 0; k < i; k++)
      sum += a[k];
    a[i] = sum;
  }
#pragma acc data create(a[0:n])
  {
#pragma acc update device(a[0:n])
#pragma acc serial
    a[0]++;
  }
#pragma acc data create(a[0:n])
  {
    fillElsewhere(a);
#pragma acc serial
    a[0]++;
  }
  double *rest = a + 1;
#pragma acc data create(a[0:n])
  {
#pragma acc serial
    rest[0] = 1;
#pragma acc serial
    a[1]++;
  }
#pragma acc data create(a[0:n])
  for (int t = 0; t < steps; t++) {
    if (t > 0) {
#pragma acc serial
      a[0]++;
    }
#pragma acc serial
    a[0] = t;
  }
#pragma acc data create(a[0:n])
  for (int t = 0; t < steps; t++) {
#pragma acc parallel loop
    for (int i = 0; i < t; i++)
      a[i]++;
#pragma acc serial
    a[t] = 0;
  }
}

void rowsInCopyout(int n, double **row, double **copied) {
  // expected-note@+1 {{the clause is here}}
#pragma acc parallel loop copyout(row[0:n][0:n]) create(copied[0:n])
  for (int i = 0; i < n; i++)
    for (int j = 0; j < n; j++)
      row[i][j] *= copied[i][j]; // expected-warning {{this reads 'row[0:n][0:n]' before it has a value}}
}

static void increment(int n, double *v) {
#pragma acc parallel loop copyout(v[0:n])
  for (int i = 0; i < n; i++)
    v[i]++;
}

void alreadyPresent(int n, double *c, double *d) {
#pragma acc data copy(c[0:n])
  {
    increment(n, c);
#pragma acc serial create(c[0:n])
    c[0]++;
  }
#pragma acc serial copyin(d[0:n]) copyout(d[0:n])
  d[0]++;
}

struct Named {
  double x, speed;
  const char *name;
};

void inEitherArm(int n, const double *x, double *y, Named *all) {
#pragma acc parallel loop copyout(y[0:n]) // expected-note {{here}}
  for (int i = 0; i < n; i++)
    if (x[i] > 0)
      y[i] += x[i]; // expected-warning {{reads 'y[0:n]'}}
    else
      y[i] -= x[i];
#pragma acc parallel loop copyout(all[0:n]) // expected-note {{here}}
  for (int i = 0; i < n; i++)
    all[i].x += all[i].speed; // expected-warning {{reads 'all[0:n]'}}
}
