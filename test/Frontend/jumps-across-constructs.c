// RUN: %verify %s -acc=strict
int f(int n, int *a) {
#pragma acc data copy(a[0 : n])
  if (n)
    return 1; // expected-error {{'return' cannot jump out of the 'data' construct}}

  while (n--) {
    // expected-note@+1 2 {{the construct starts here}}
#pragma acc host_data use_device(a)
    {
      for (int i = 0; i < n; i++)
        if (i > 2)
          break;
      if (n == 1)
        break;  // expected-error {{'break' cannot jump out of the 'host_data' construct}}
      continue; // expected-error {{'continue' cannot jump out of the 'host_data' construct}}
    }
  }

  goto inside; // expected-error {{'goto' cannot jump into the 'data' construct}}
  switch (n) {
  case 0:;
    // expected-note@+1 2 {{the construct starts here}}
#pragma acc data copy(n)
    {
    inside:
    case 1: // expected-error {{'switch' cannot jump into the 'data' construct}}
      n++;
    }
  }
  return 0;
}

void g(int n, int *a) {
  void *target = &&after;
  // expected-note@+1 {{the construct starts here}}
#pragma acc data copy(n)
  goto *target; // expected-error {{'goto' cannot jump out of the 'data' construct}}
after:
#pragma acc serial copy(a[0 : n])
{
  goto within; // expected-error {{'goto' cannot jump into the 'loop' construct}}
  // expected-note@+1 {{the construct starts here}}
#pragma acc loop seq
  for (int i = 0; i < n; i++) {
  within:
    if (a[0]++)
      goto done;
  }
done:;
}
}
