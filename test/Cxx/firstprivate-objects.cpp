// The firstprivate objects that cannot be copied as C++ would copy them.
// RUN: %verify %s
#include <vector>

struct Counted {
  int copies;
  Counted(const Counted &other) : copies(other.copies + 1) {}
};

struct Pair {
  int x, y;
  Pair(const Pair &other) : x(other.x), y(other.y) {}
};

void run(Counted counted, Counted *many, Pair *pairs, std::vector<int> values, int *a) {
#pragma acc parallel loop firstprivate(counted, values, pairs[0:4]) copyout(a[0:4])
  for (int i = 0; i < 4; i++)
    a[i] = counted.copies + values[i] + pairs[i].y;
  // expected-error@+1 {{'many[0:4]' has a copy constructor of its own}}
#pragma acc parallel firstprivate(many[0:4]) copyout(a[0:4])
  a[0] = many[0].copies;
  // expected-error@+1 {{copies of 'values' would share the elements of a std::vector}}
#pragma acc parallel firstprivate(values)
  values[0]++;
}
