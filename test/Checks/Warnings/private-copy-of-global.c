// A function never sees a region's private copy of a global, so making one earns a warning.
// RUN: %verify %s

int scale, counter;
double work[4];
static int scaled(int i) { return i * scale; }
static int position(void) { return counter; }
static double ends(void) { return work[0] + work[3]; }

void hidden(double *out) {
#pragma acc serial
  {
    // expected-warning@+1 {{works on a private copy of 'scale', but a function that it calls uses the global}}
    scale = 3;
    out[0] = scaled(1);
  }
#pragma acc parallel loop
  // expected-warning@+1 {{private copy of 'counter'}}
  for (counter = 0; counter < 9; counter++)
    out[counter] = position();
  // expected-warning@+1 {{private copy of 'work'}}
#pragma acc parallel loop private(work)
  for (int i = 0; i < 9; i++) {
    work[0] = work[3] = i;
    out[i] = ends();
  }
}

void seen(double *out) {
#pragma acc serial copy(scale)
  {
    scale = 3;
    out[0] = scaled(1);
  }
#pragma acc parallel loop
  for (counter = 0; counter < 9; counter++)
    out[counter] = scaled(counter) + scale;
}
