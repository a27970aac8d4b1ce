#include "world.h"

void advance(World *Whole, int Cell) {
  Whole->Fields[1].Values[Cell] += Whole->Fields[1].Scale;
  Whole->Counts[Cell]++;
  if (Cell == 0)
    Whole->Steps++;
}

void scale(double *Values, int Cell) { Values[Cell] *= 2; }

int sumOf(const std::vector<int> &Values) {
  int Sum = 0;
  for (const int Each : Values)
    Sum += Each;
  return Sum;
}
