// RUN: %verify %s
void f(int n, int *p) {
  // expected-error@+1 {{clause 'if' may appear only once}}
#pragma acc parallel if (n) if (p)
  // expected-error@+1 {{clause 'seq' cannot be combined with 'gang'}}
#pragma acc loop gang seq
  // expected-error@+1 {{clause 'independent' cannot be combined with 'auto'}}
#pragma acc loop auto independent
  // expected-error@+1 {{clause 'write' cannot be combined with 'read'}}
#pragma acc atomic read write
  // expected-error@+1 {{the 'enter data' directive needs a clause: 'attach' or 'copyin' or 'create'}}
#pragma acc enter data async
  // expected-error@+1 {{clause 'copy' must come before 'device_type'}}
#pragma acc parallel device_type(nvidia) copy(n)
  // expected-error@+1 {{clause 'num_gangs' takes one argument on 'kernels'}}
#pragma acc kernels num_gangs(2, 2)
  // expected-error@+1 {{clause 'num_gangs' takes at most three arguments}}
#pragma acc parallel num_gangs(2, 2, 2, 2)
  // expected-error@+1 {{takes pointers, not the section 'p[0 : n]'}}
#pragma acc enter data attach(p[0 : n])
  // expected-error@+1 {{takes the 'capture' modifier only on a data or compute construct}}
#pragma acc enter data copyin(capture : n)
  // expected-error@+1 {{takes one device type on the 'set' directive}}
#pragma acc set device_type(host, nvidia)
}
