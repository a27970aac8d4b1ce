// RUN: %verify %s
#pragma acc routine worker
void by_workers(int *row);

#pragma acc routine vector
void by_lanes(int *row) {
  // expected-error@+1 {{a 'worker' loop cannot be in a 'vector' routine}}
#pragma acc loop worker
  for (int i = 0; i < 64; i++)
    row[i] = 0;
}

void nests(int (*a)[64], int n) {
#pragma acc parallel loop vector present(a[0:n])
  for (int j = 0; j < n; j++)
    // expected-error@+1 {{a 'gang' loop cannot be inside a 'vector' loop}}
#pragma acc loop gang
    for (int i = 0; i < 64; i++)
      a[j][i] = 0;

#pragma acc parallel loop gang worker present(a[0:n])
  for (int j = 0; j < n; j++)
    by_workers(a[j]); // expected-error {{is a 'worker' routine, so it cannot be called inside}}

#pragma acc parallel loop gang present(a[0:n])
  for (int j = 0; j < n; j++)
    by_workers(a[j]);

    // expected-error@+1 {{'collapse' needs 2 nested 'for' loops}}
#pragma acc parallel loop collapse(2) present(a[0:n])
  for (int j = 0; j < n; j++)
    a[j][0] = 0;

#pragma acc parallel loop present(a[0:n])
  for (int j = 1; j < n; j *= 2) // expected-error {{cannot be shared out}}
    a[j][0] = 0;
}
