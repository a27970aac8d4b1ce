// One run reports the mistakes of all stages, fails and writes nothing.
// RUN: %verify %s
// RUN: rm -f %t.o && not %cc -acc=emulate -c %s -o %t.o && test ! -e %t.o
static void pause(void) {
  __asm__("nop"); // expected-error {{device code cannot use 'asm'}}
}

void f(int n, double *p) {
#pragma acc parallel loop gangg // expected-error {{did you mean 'gang'?}}
  for (int i = 0; i < n; i++)
    p[i] = 1;
#pragma acc serial
  pause(); // expected-note {{in 'pause', called here}}
#pragma acc serial
  __asm__("nop"); // expected-error {{device code cannot use 'asm'}}
#pragma acc parallel loop vector
  for (int i = 0; i < n; i++)
#pragma acc loop gang // expected-error {{a 'gang' loop cannot be inside a 'vector' loop}}
    for (int j = 0; j < n; j++)
      pause();
}
