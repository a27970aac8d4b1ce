// RUN: %verify %s -o %t
int first, second;

template <int *Where> void clear() {
  // expected-error@+1 {{cannot tell 'clear<&second>' from the other instantiations of this directive; build it with gangway-c++}}
#pragma acc serial
  *Where = 0; // expected-warning 2 {{is lost}}
}

int main() {
  clear<&first>();
  clear<&second>();
}
