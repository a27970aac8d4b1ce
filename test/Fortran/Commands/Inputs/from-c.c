// Finds Fortran's array present, and has a routine for Fortran's regions.
void add_in_c(double *x, int n) {
#pragma acc parallel loop present(x[0:n])
  for (int i = 0; i < n; i++)
    x[i] += i;
}

#pragma acc routine seq
double halve(double x) { return x / 2; }
