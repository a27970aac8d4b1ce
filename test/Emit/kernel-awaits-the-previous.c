// A kernel that may be started early waits before it loads anything, and the runtime is told so. One
// that may use the read-only path is never started early.
// RUN: rm -rf %t && mkdir %t && cd %t && %cc -acc=gpu -gpu=cc80,keep -O2 -c %s
// RUN: not grep griddepcontrol kernel-awaits-the-previous.gpu.sm_80.ptx
// RUN: %cc -acc=gpu -gpu=cc90,keep -O2 -c %s
// RUN: FileCheck %s --check-prefix=HOST < kernel-awaits-the-previous.host.c
// RUN: FileCheck %s --check-prefix=SM90 < kernel-awaits-the-previous.gpu.sm_90.ptx
// HOST: gangway_code = {"twice_{{[0-9]+}}_gpu", GANGWAY_KERNEL_AWAITS_PREVIOUS
// HOST: gangway_code = {"copy_{{[0-9]+}}_gpu", 0}
// SM90-NOT: ld.global
// SM90: griddepcontrol.wait
// SM90-NOT: ld.global.nc
// SM90: .entry copy_
// SM90-NOT: griddepcontrol
void twice(int n, float *values) {
#pragma acc parallel loop present(values[0:n])
  for (int i = 0; i < n; i++)
    values[i] *= 2;
}

void copy(int n, float *restrict to, const float *restrict from) {
#pragma acc parallel loop present(to[0:n], from[0:n])
  for (int i = 0; i < n; i++)
    to[i] = from[i];
}
