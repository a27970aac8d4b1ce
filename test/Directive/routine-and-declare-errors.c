// RUN: %verify %s
int square(int x);
// expected-error@+1 {{no function is named 'sqaure'; did you mean 'square'?}}
#pragma acc routine(sqaure) seq
// expected-note@+1 {{the earlier directive is here}}
#pragma acc routine(square) seq
// expected-error@+1 {{the 'routine' directives of 'square' give it different levels}}
#pragma acc routine(square) vector
// expected-error@+1 {{clause 'vector' cannot be combined with 'gang'}}
#pragma acc routine(square) gang vector
// expected-error@+1 {{a 'routine' directive with no name must be followed by a function}}
#pragma acc routine seq
int table[8], *pointer;
// expected-error@+1 {{the gang dimension must be 1, 2 or 3}}
#pragma acc routine gang(dim : 4)
void spread(void);

// expected-error@+1 {{clause 'copyout' is allowed on 'declare' only inside a function}}
#pragma acc declare copyout(table)
// expected-error@+1 {{takes sections only of arrays of known size}}
#pragma acc declare create(pointer[0 : 8])
// expected-error@+1 {{must be constants within the array}}
#pragma acc declare create(table[4 : 8])
#pragma acc declare create(table)
// expected-error@+1 {{'table' is already declared with clause 'create'}}
#pragma acc declare link(table)
