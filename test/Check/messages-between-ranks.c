// A halo exchange with no updates around it, through a library that the checker cannot see into.
// RUN: %cc -shared -fPIC %S/Inputs/exchange.c -o %t.so
// RUN: %cc -acc=emulate -O1 %s %t.so -o %t && not %t 2>&1 | %expect-findings
enum { N = 64 };
void MPI_Sendrecv(const double *sent, int count, double *received);

int main(void) {
  static double rows[2][N];
#pragma acc data copyin(rows)
  {
#pragma acc parallel loop
    for (int i = 0; i < N; i++)
      rows[0][i] = i + 2;
    // CHECK: ranks.c:[[@LINE+2]]: error: the host reads byte 0 of 'rows', whose newer value
    // CHECK-COUNT-2: note:
    MPI_Sendrecv(rows[0], N, rows[1]);
#pragma acc parallel loop
    for (int i = 0; i < N; i++)
      // CHECK: ranks.c:[[@LINE+2]]: error: {{.*}} of 'rows', whose device copy is older
      // CHECK: note: the host has changed it
      rows[0][i] = rows[1][i];
  }
}
