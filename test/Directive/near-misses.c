// RUN: %verify %s
void first(void), second(void), bound(void);
#pragma acc routine(bound) bind(first)  // expected-note {{the earlier clause is here}}
#pragma acc routine(bound) bind(second) // expected-error {{'bound' is already bound to 'first'}}

void f(int n, double *p) {
#pragma openacc parallel // expected-warning {{'#pragma openacc' is ignored; did you mean 'acc'?}}
#pragma acc parallel for // expected-error {{unknown clause 'for'; did you mean 'loop'?}}
#pragma acc data enter   // expected-error {{did you mean 'enter data'?}}
#pragma acc end parallel // expected-error {{in C and C++ a construct ends with its statement}}
#pragma acc parallel {   // expected-error {{put '{' on the next line}}
#pragma acc update self(p[0:n:2]) // expected-error {{a section is '[lower:length]', with no stride}}
#pragma acc set device_type(nvida) // expected-warning {{did you mean 'nvidia'?}}
  // expected-error@+1 {{'nvidia' is already in a 'device_type' clause}}
#pragma acc update self(n) device_type(nvidia) async device_type(radeon, nvidia) wait
  // expected-warning@+1 {{clauses 'gang' and 'num_gangs' both give a size}}
#pragma acc kernels loop num_gangs(2) gang(4) device_type(xeonphi) vector
  for (int i = 0; i < n; i++)
    p[i] = 0;
}
