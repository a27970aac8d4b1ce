#include <vector>

struct Field {
  double Scale;
  double *Values;
};
struct World {
  int Steps;
  Field *Fields;
  std::vector<int> Counts;
};

#pragma acc routine seq
void advance(World *Whole, int Cell);
#pragma acc routine seq
void scale(double *Values, int Cell);
#pragma acc routine seq
int sumOf(const std::vector<int> &Values);
