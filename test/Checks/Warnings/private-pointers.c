// A private pointer has no value, and its array is not private.
// RUN: %verify %s
void unset(int n, double *a, double *scratch) {
  // expected-warning@+1 {{'private(scratch)' makes a pointer with no value, not a private array; write 'private(scratch[0:length])'}}
#pragma acc parallel loop private(scratch)
  for (int i = 0; i < n; i++) {
    scratch[0] = a[i]; // expected-note {{the pointer is used here before it is assigned}}
    scratch = a;
  }
#pragma acc parallel private(scratch) // expected-warning {{makes a pointer with no value}}
  {
#pragma acc loop
    for (int i = 0; i < n; i++)
      a[i] = *scratch++; // expected-note {{used here}} expected-warning 0-1 {{carries a value}}
  }
}

#pragma acc routine vector
void inRoutine(int n, double *a) {
#pragma acc loop vector private(a) // expected-warning {{makes a pointer with no value}}
  for (int i = 0; i < n; i++)
    a[i] = 0; // expected-note {{used here}}
}

static void pick(double **row, double *a) { *row = a; }

void assigned(int n, double *a, double *row, double *unused) {
#pragma acc parallel loop private(row, unused) present(a)
  for (int i = 0; i < n; i++) {
    row = a + i;
    *row = 0;
  }
#pragma acc parallel loop private(row) present(a)
  for (int i = 0; i < n; i++) {
    pick(&row, a + i);
    *row = 0;
  }
#pragma acc parallel loop private(row) present(a)
  for (row = a; row < a + n; row++)
    *row = 0;
#pragma acc parallel loop private(row[0:1])
  for (int i = 0; i < n; i++) {
    row[0] = i;
    a[i] = row[0];
  }
}
