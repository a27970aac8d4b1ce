// RUN: %verify %s
int leave(int *a, int n) {
  for (int round = 0; round < 3; round++) {
#pragma acc serial copy(a[0 : n])
    {
      for (int i = 0; i < n; i++)
        if (a[i])
          break;
      if (a[0])
        break; // expected-error {{'break' cannot leave a compute region}}
      if (a[1])
        continue; // expected-error {{'continue' cannot leave a compute region}}
      if (a[2])
        goto out; // expected-error {{'goto' cannot leave a compute region}}
      if (a[3])
        return 1; // expected-error {{'return' cannot leave a compute region}}
    }
  }
out:
  return 0;
}
