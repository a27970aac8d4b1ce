// Objects with virtual functions come back from the device fit for virtual calls.
// RUN: %check-run %s
// RUN: %verify %s -DREFUSED
#include "check.h"
#include <new>

struct Shape {
  int side = 0;
  Shape() = default;
  explicit Shape(int side) : side(side) {}
  virtual int area() const { return side * side; }
};

static int area(const Shape *shape) { return shape->area(); }

int main() {
  Shape *shapes = new Shape[4];
#pragma acc parallel loop copyout(shapes[0:2])
  for (int i = 0; i < 2; i++)
    shapes[i] = i ? Shape(3) : Shape();
#pragma acc enter data create(shapes[2:2])
#pragma acc parallel loop present(shapes[2:2])
  for (int i = 2; i < 4; i++)
    shapes[i] = Shape(i);
#pragma acc exit data copyout(shapes[2:2])
  CHECK(area(shapes) == 0 && area(shapes + 1) == 9 && area(shapes + 2) == 4);

#ifdef REFUSED
#pragma acc serial copy(shapes[0:1])
  new (shapes) Shape(); // expected-error {{placement 'new' for 'Shape', which has virtual functions}}
  // expected-error@+1 {{has virtual functions, so it cannot start as zeros}}
#pragma acc enter data create(zero: shapes[0:1])
#endif
}
