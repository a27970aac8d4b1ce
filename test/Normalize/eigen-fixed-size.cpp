// REQUIRES: eigen
// RUN: %check-run %s %eigen -DEIGEN_DONT_VECTORIZE
#include "check.h"
#include <Eigen/Core>
#include <Eigen/Geometry>
#include <Eigen/LU>

static double compute(double x) {
  Eigen::Matrix3d m;
  m << 2, x, 0, 1, 3, 1, 0, x, 4;
  Eigen::Vector3d v(1, x, 2);
  Eigen::Vector3d w = m.inverse() * v + 2 * v.cross(m.col(0));
  return w.norm() + (m * m.transpose()).trace() + m.determinant() + w.dot(v);
}

int main() {
  double device[4];
#pragma acc parallel loop copyout(device)
  for (int i = 0; i < 4; ++i)
    device[i] = compute(0.25 * i);
  for (int i = 0; i < 4; ++i)
    CHECK(std::abs(device[i] - compute(0.25 * i)) < 1e-12);
}
