// Draws the Mandelbrot set in bands. Two queues take turns, so one band is copied back while the
// next is computed.
//
//   gangway-cc -acc -O2 mandelbrot.c -o mandelbrot
//   ./mandelbrot
#include <stdio.h>

enum { WIDTH = 78, HEIGHT = 32, BAND = 8, LIMIT = 200 };

// A function whose body is visible needs no `routine` directive.
static int escape_time(double re, double im) {
  double x = 0, y = 0;
  int steps = 0;
  for (; steps < LIMIT && x * x + y * y < 4; steps++) {
    double next_x = x * x - y * y + re;
    y = 2 * x * y + im;
    x = next_x;
  }
  return steps;
}

int main(void) {
  static char picture[HEIGHT][WIDTH];
#pragma acc data create(picture)
  {
    for (int top = 0; top < HEIGHT; top += BAND) {
#pragma acc parallel loop collapse(2) async(top / BAND % 2)
      for (int row = top; row < top + BAND; row++)
        for (int column = 0; column < WIDTH; column++) {
          int steps = escape_time(-2.1 + 2.8 * column / WIDTH, -1.2 + 2.4 * row / HEIGHT);
          picture[row][column] = steps == LIMIT ? '#' : steps > 6 ? '.' : ' ';
        }
#pragma acc update self(picture[top:BAND]) async(top / BAND % 2)
    }
#pragma acc wait
  }
  for (int row = 0; row < HEIGHT; row++)
    printf("%.*s\n", WIDTH, picture[row]);
}
