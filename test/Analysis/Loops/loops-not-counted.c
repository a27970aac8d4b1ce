// RUN: %translate --dump=plan %s | FileCheck %s --implicit-check-not="Testing at launch"
void loops(int n, unsigned u, int *a) {
#pragma acc kernels copy(a[0 : n])
  // CHECK: {{ }}[[@LINE+1]]: {{.*}}it can be left by the break at line [[@LINE+3]]
  for (int i = 0; i < n; ++i)
    if (a[i]++ < 0)
      break;
#pragma acc kernels copy(a[0 : n])
  // CHECK: {{ }}[[@LINE+1]]: {{.*}}its body changes 'i'
  for (int i = 0; i < n; ++i)
    a[i++] = 0;
#pragma acc kernels copy(a[0 : n])
  // CHECK: {{ }}[[@LINE+1]]: {{.*}}its body changes 'n'
  for (int i = 0; i < n; ++i)
    a[i] = n--;
#pragma acc kernels copy(a[0 : u])
  // CHECK: {{ }}[[@LINE+1]]: {{.*}}its step moves 'i' away from the bound
  for (unsigned i = 5; i < u; --i)
    a[i] = 0;
#pragma acc kernels copy(a[0 : u])
  // CHECK: {{ }}[[@LINE+1]]: {{.*}}its step does not add a fixed integer to 'i'
  for (unsigned i = 1; i < u; i *= 2)
    a[i] = 0;
}
