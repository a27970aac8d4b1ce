// Sharing that the standard asks for, and that the program surely did not mean, earns a warning.
// RUN: %verify %s

struct Point {
  double X, Y;
};

void scratch(int N, double *A) {
  double Row[3];
  Point At;
#pragma acc parallel loop
  for (int I = 0; I < N; I++) {
    for (int K = 0; K < 3; K++)
      Row[K] = A[I] * K; // expected-warning {{parallel loop at line 12 share 'Row', and each overwrites it}}
    A[I] = Row[1] + Row[2];
  }
#pragma acc kernels loop independent
  for (int I = 0; I < N; I++) {
    At.X = I; // expected-warning {{share 'At.X'}}
    A[I] = At.X;
  }
}

void meant(int N, double *A) {
  double Row[3], Table[99][3];
#pragma acc parallel loop private(Row)
  for (int I = 0; I < N; I++) {
    Row[0] = A[I];
    A[I] = Row[0];
  }
#pragma acc parallel loop
  for (int I = 0; I < N; I++) {
    const int Line = I % 99;
    Table[Line][0] = A[I];
    Row[1] = N;
    if (I == 7)
      Row[2] = A[I];
    A[I] = Table[Line][0] + Row[1]; // expected-warning {{several read and write 'Table[Line][0]'}}
  }
}

struct Solver {
  double Term, Cells[9];
  double twice() const { return 2 * Term; } // expected-note {{the method uses it here}}
  static double twice(double Value) { return 2 * Value; }
  void step() {
    // expected-warning@+1 {{a method that is called here uses the member 'Term' itself}}
#pragma acc parallel loop private(Term)
    for (int I = 0; I < 9; I++)
      Term = I, Cells[I] = twice();
#pragma acc parallel loop private(Term)
    for (int I = 0; I < 9; I++)
      Term = I, Cells[I] = twice(Term);
  }
};

void lambdas(double *A) {
  Solver().step();
  double Term = 0;
  auto Twice = [&] { return 2 * Term; };
#pragma acc parallel loop
  for (int I = 0; I < 9; I++) {
    Term = I; // expected-warning {{private copy of 'Term', but a lambda that it calls refers to the original}}
    A[I] = Twice();
  }
}
