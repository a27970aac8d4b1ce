// RUN: %verify %s
// A function may point into a global that has no device copy, but not write through the pointer.
double table[2][2];
int counter;

static void count(void) { counter++; } // expected-error {{declare create(counter)}}

static double reads(int i) {
  double *row = table[i];
  return row[0] + row[1];
}

static void writes(int i) {
  double *row = table[i]; // expected-error {{may write to global 'table'}}
  row[0] = 1;
}

void run(double *result) {
#pragma acc serial copyout(result[0 : 1])
  {
    *result = reads(0);
    writes(1); // expected-note {{in 'writes', called here}}
    count();   // expected-note {{in 'count', called here}}
  }
}
