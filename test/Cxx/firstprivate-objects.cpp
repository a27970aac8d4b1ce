// A firstprivate object is copied byte for byte, which is reported where it would show.
// RUN: %verify %s
#include <vector>

struct Counted {
  int copies;
  Counted(const Counted &other) : copies(other.copies + 1) {}
};

void run(Counted counted, std::vector<int> values, int *a) {
  // expected-warning@+1 {{'counted' is copied to the device byte for byte}}
#pragma acc parallel loop firstprivate(counted, values) copyout(a[0:4])
  for (int i = 0; i < 4; i++)
    a[i] = counted.copies + values[i];
  // expected-error@+1 {{copies of 'values' would share the elements of a std::vector}}
#pragma acc parallel firstprivate(values)
  values[0]++;
}
