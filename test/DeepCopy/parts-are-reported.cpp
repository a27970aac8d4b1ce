// -Minfo and NOTIFY give each part the user's name, and only what a region may write comes back.
// RUN: %cxx -acc=emulate -Minfo=accel %s -o %t 2>&1 | FileCheck %s --implicit-check-not=_M_
// RUN: env NVCOMPILER_ACC_NOTIFY=2 %t 2>&1 | FileCheck %s --check-prefix=MOVED \
// RUN:   --implicit-check-not=download --implicit-check-not=_M_ --implicit-check-not=Unused
#include <vector>

struct Solver {
  std::vector<double> In = std::vector<double>(8), Out = std::vector<double>(8);
  std::vector<double> Unused = std::vector<double>(8);
  std::vector<std::vector<int>> Rows{std::vector<int>(8), std::vector<int>(8)};
  double *Weights = In.data();

  void run(float *Copy) {
    // CHECK-DAG: Generating implicit copyin(this->In) [if not already present]
    // CHECK-DAG: Generating implicit copy(this->Out) [if not already present]
    // CHECK-DAG: Generating implicit copyin(this->Rows) [if not already present]
    // CHECK-DAG: Generating implicit copyin(this->Rows[i]) [if not already present]
    // CHECK-DAG: Generating implicit copyin(this->Weights[:this->In.size()]) [if not already
    // CHECK-DAG: Generating implicit copy(Copy[:this->In.size()]) [if not already present]
#pragma acc parallel loop
    for (std::size_t I = 0; I < In.size(); I++)
      Copy[I] = static_cast<float>(Out[I] = In[I] * Weights[I] + Rows[1][I]);
  }
};

int main() {
  // MOVED-DAG: upload CUDA data {{.*}} variable=this->Rows[i] bytes=32
  // MOVED-DAG: upload CUDA data {{.*}} variable=this->Out bytes=64
  // MOVED-DAG: download CUDA data {{.*}} variable=this->Out bytes=64
  // MOVED-DAG: download CUDA data {{.*}} variable=Copy bytes=32
  std::vector<float> Copy(8);
  Solver().run(Copy.data());
}
