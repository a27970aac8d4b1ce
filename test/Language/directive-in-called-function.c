// RUN: %verify %s
static void refresh(int *a) {
  // expected-error@+1 {{cannot be in device code}}
#pragma acc update self(a[0 : 4])
}

void run(int *a) {
#pragma acc serial copy(a[0 : 4])
  refresh(a); // expected-note {{in 'refresh', called here}}
}
