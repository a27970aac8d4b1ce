// Many short rows take a few transfers, and what lies between them is left alone.
// RUN: %check-run %s
// RUN: env NVCOMPILER_ACC_NOTIFY=2 %t.emulate 2>&1 | grep -c 'CUDA data' | FileCheck %s
// CHECK: {{^[1-9]$}}
#include "check.h"
#include <vector>

constexpr int Rows = 500, Columns = 5;

struct Line {
  short Values[Columns];
  short Between;
};

int main() {
  std::vector<Line> Store(Rows, {{1, 2, 3, 4, 5}, -1});
  std::vector<short *> Table;
  Table.reserve(Rows);
  for (Line &Each : Store)
    Table.push_back(Each.Values);
#pragma acc parallel loop
  for (int I = 0; I < Rows; I++)
    for (int J = 0; J < Columns; J++)
      Table[I][J] = static_cast<short>(Table[I][J] + I);
  for (int I = 0; I < Rows; I++)
    CHECK(Store[I].Values[0] == I + 1 && Store[I].Values[4] == I + 5 && Store[I].Between == -1);
}
