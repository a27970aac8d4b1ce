// REQUIRES: eigen
// RUN: %check-run %s %eigen -DEIGEN_DONT_VECTORIZE
// RUN: not %cxx -acc=emulate -c %s %eigen -o %t.o 2>&1 | FileCheck %s
// CHECK: eigen-matrices.cpp:{{.*}} error: {{.*}}EIGEN_DONT_VECTORIZE
#include "check.h"
#include <Eigen/Core>
#include <Eigen/Geometry>

static double measure(int i) {
  Eigen::Matrix2d turn;
  turn << 0, -1, 1, 0;
  Eigen::Vector2d turned = turn * turn.transpose() * turn * Eigen::Vector2d(i, 1);
  Eigen::Vector3d normal = Eigen::Vector3d(i, 0, 0).cross(Eigen::Vector3d::UnitY());
  return turned.y() + normal.squaredNorm() + turn.inverse().determinant();
}

int main() {
  double got[8];
#pragma acc parallel loop copyout(got)
  for (int i = 0; i < 8; i++)
    got[i] = measure(i);
  for (int i = 0; i < 8; i++)
    CHECK_EQ(got[i], i + i * i + 1);
}
