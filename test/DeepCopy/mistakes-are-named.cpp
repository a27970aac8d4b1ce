// What a deep copy cannot do stops the program with the part's name and the remedy.
// RUN: %cxx -acc=emulate %s -o %t
// RUN: not %t moved 2>&1 | FileCheck %s --check-prefix=MOVED
// RUN: not %t grown 2>&1 | FileCheck %s --check-prefix=GROWN
// RUN: not %t freed 2>&1 | FileCheck %s --check-prefix=FREED
// RUN: not %t assigned 2>&1 | FileCheck %s --check-prefix=ASSIGNED
// RUN: not %t row 2>&1 | FileCheck %s --check-prefix=ROW
// RUN: not %t storage 2>&1 | FileCheck %s --check-prefix=STORAGE
// RUN: not %t absent 2>&1 | FileCheck %s --check-prefix=ABSENT
// RUN: not %t outside 2>&1 | FileCheck %s --check-prefix=OUTSIDE
// RUN: not %t swap 2>&1 | FileCheck %s --check-prefix=SWAP
// RUN: not %t unbounded 2>&1 | FileCheck %s --check-prefix=UNBOUNDED
// RUN: not %t optional 2>&1 | FileCheck %s --check-prefix=OPTIONAL
#include <optional>
#include <string>
#include <vector>

static void touch(std::vector<int> &Values) {
#pragma acc parallel loop
  for (int &Each : Values)
    Each++;
}

struct Mesh {
  int *Cells, *Index;
};

int main(int, char **Arguments) {
  const std::string Mistake = Arguments[1];
  std::vector<int> Values(8);
  std::vector<std::vector<int>> Rows(2, Values);
  if (Mistake == "moved") {
#pragma acc enter data copyin(Values)
    Values.push_back(1);
    // MOVED: 'Values' {{.*}} was resized from 8 to 9 elements while it was present on the device; resize it before
    touch(Values);
  } else if (Mistake == "grown") {
    Values.reserve(100);
#pragma acc enter data copyin(Values)
    Values.resize(20);
    // GROWN: cpp:[[@LINE+1]]: {{.*}}'Values' {{.*}} was resized from 8 to 20 elements
#pragma acc update device(Values)
  } else if (Mistake == "freed") {
    // FREED: cpp:[[@LINE+1]]: {{.*}}'Values' {{.*}} was resized from 8 to 1000 elements
#pragma acc data copy(Values)
    Values.resize(1000);
  } else if (Mistake == "assigned") {
    // ASSIGNED: 'Values' {{.*}} was given new storage while it was present
#pragma acc data copy(Values)
    Values = std::vector<int>(8);
  } else if (Mistake == "row") {
#pragma acc enter data copyin(Rows)
    Rows[1].resize(50);
    // ROW: 'Rows[i]' {{.*}} was resized from 8 to 50 elements
#pragma acc exit data copyout(Rows)
  } else if (Mistake == "storage") {
#pragma acc enter data copyin(Values.data()[0:8])
    touch(Values);
    Values.resize(30);
    // STORAGE: 'Values' {{.*}} was resized from 8 to 30 elements
    touch(Values);
  } else if (Mistake == "absent") {
    // ABSENT: 'Values' {{.*}} is not present on the device
#pragma acc serial default(present)
    Values[0] = 1;
  } else if (Mistake == "outside") {
    // OUTSIDE: the section 'Values[4:8]' has the bounds [4:8], which go outside its 8 elements
#pragma acc enter data copyin(Values[4:8])
  } else if (Mistake == "swap") {
    // SWAP: the region may resize, swap or assign the container 'Rows[i]'
#pragma acc serial
    Rows[0].swap(Rows[1]);
  } else if (Mistake == "optional") {
    struct {
      std::optional<std::vector<int>> Weights;
    } Model{Values};
    // OPTIONAL: goes through pointers that it loads from memory: 'Model.Weights'
#pragma acc serial
    Values[0] = Model.Weights ? (*Model.Weights)[1] : 0;
  } else {
    const Mesh Grid{Values.data(), Rows[0].data()}, *Fine = &Grid;
    // UNBOUNDED: the kernel used 'Fine->Cells', {{.*}} add a clause such as copy(Fine->Cells[0:length])
#pragma acc parallel loop
    for (int I = 0; I < 8; I++)
      Fine->Cells[Fine->Index[I]] = I;
  }
}
