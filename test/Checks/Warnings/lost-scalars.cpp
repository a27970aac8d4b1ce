// A scalar in no clause is firstprivate, so what a region stores in it never reaches the host.
// RUN: %verify %s
void use(int);
bool failed;

int flag(int n, const int *a) {
  int found = 0, where = -1;
#pragma acc parallel loop
  for (int i = 0; i < n; i++)
    if (a[i] == 7) {
      // expected-warning@+1 {{the value that this gives 'found' is lost, since a scalar in no clause is firstprivate and the host keeps its own; name it in a 'reduction' or 'copy' clause}}
      found = 1;
      where = i; // expected-warning {{'where' is lost}}
    }
  if (found)      // expected-note {{this gets the value from before the region}}
    return where; // expected-note {{from before the region}}
  return 0;
}

void untilDone(int n, int *a) {
  bool changed = true;
  while (changed) { // expected-note {{from before the region}}
    changed = false;
#pragma acc parallel loop
    for (int i = 0; i < n; i++)
      if (a[i] > 0) {
        a[i]--;
        changed = true; // expected-warning {{'changed' is lost}}
      }
  }
}

void otherWays(int n, int *a, int &result) {
  int sum = 0, present = 0;
#pragma acc serial
  for (int i = 0; i < n; i++)
    sum += a[i]; // expected-warning {{name it in a 'copy' clause}}
  use(sum);      // expected-note {{from before the region}}
#pragma acc parallel
  {
    failed = a[0] < 0; // expected-warning {{'failed' is lost}}
    result = a[1];     // expected-warning {{'result' is lost}}
  }
#pragma acc enter data copyin(present)
#pragma acc parallel
  present = 1;                   // expected-warning {{'present' is lost}}
#pragma acc exit data copyout(present) // expected-note {{from before the region}}
}

double alsoUsed(int n, double *a) {
  double norm = 0, scratch = 2.5, kept = 42;
  int left = n;
#pragma acc serial
  {
    norm = a[0] + a[1]; // expected-warning {{'norm' is lost}}
    a[0] /= norm;
    scratch = a[2];
    kept = 1;
    while (--left > 0)
      a[left] *= scratch;
  }
  if (scratch != 2.5 || kept != 42)
    return left;
  return norm; // expected-note {{from before the region}}
}

int reachesHost(int n, int *a) {
  int copied = 0, reduced = 0, inferred = 0, inKernels = 0, stated = 0;
#pragma acc parallel loop copy(copied) reduction(|:reduced) firstprivate(stated)
  for (int i = 0; i < n; i++) {
    if (a[i])
      copied = reduced = stated = 1;
    inferred += a[i];
  }
#pragma acc kernels
  inKernels = a[0];
  return copied + reduced + inferred + inKernels + stated;
}

int temporaries(int n, int steps, int *a) {
  int i, t = 0, unread = 0;
  for (int step = 0; step < steps; step++) {
#pragma acc parallel loop
    for (i = 0; i < n; i++) {
      t = a[i];
      a[i] = t * t;
      unread = 1;
    }
  }
  t = 1;
  return t + i;
}

int testedOnlyToStop(int n, const int *a) {
  int found = 0, repeated = 0, at = 0;
#pragma acc parallel loop
  for (int i = 0; i < n; i++) {
    if (found)
      continue;
    if (a[i] == 7)
      found = 1; // expected-warning {{'found' is lost}}
  }
#pragma acc parallel loop
  for (int i = 0; i < n; i++)
    for (int j = 0; j < i && !repeated; j++)
      if (a[i] == a[j])
        repeated = 1; // expected-warning {{'repeated' is lost}}
#pragma acc serial
  while (a[at])
    at++;                       // expected-warning {{'at' is lost}}
  return found + repeated + at; // expected-note 3 {{from before the region}}
}

int countsDownItsOwnCopy(int steps, int *a) {
#pragma acc serial
  while (steps > 0) {
    a[0]++;
    steps--;
  }
  return steps;
}
