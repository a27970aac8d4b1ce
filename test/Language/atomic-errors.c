// RUN: %verify %s
struct flags {
  int bits : 3;
};

void forms(int x, int y, int v, struct flags f) {
#pragma acc parallel copy(x, y, v, f)
  {
#pragma acc atomic
    x %= 3;        // expected-error {{'atomic update' takes}}
#pragma acc atomic
    x = x * 2 + y; // expected-error {{'atomic update' takes}}
#pragma acc atomic
    x = x + 2 * y;
#pragma acc atomic read
    v = x + 1; // expected-error {{'atomic read' takes the form 'v = x'}}
#pragma acc atomic write
    x += 1;    // expected-error {{'atomic write' takes the form 'x = expr'}}
#pragma acc atomic capture
    {          // expected-error {{'atomic capture' takes}}
      v = y;
      x++;
    }
#pragma acc atomic
    f.bits++; // expected-error {{cannot work on a bit-field}}
  }
}
