// What MPI receives into device memory counts as written there.
// RUN: %cc -shared -fPIC %S/Inputs/exchange.c -o %t.so
// RUN: %cc -acc=emulate -O1 %s %t.so -o %t && not %t 2>&1 | %expect-findings
enum { N = 64 };
void MPI_Sendrecv(const double *sent, int count, double *received);

static double edge[N], halo[N], copied[N];
static volatile double seen;

int main(void) {
#pragma acc enter data create(edge, halo) copyin(copied)
#pragma acc parallel loop async(4)
  for (int i = 0; i < N; i++)
    edge[i] = i;
#pragma acc host_data use_device(edge, halo)
  // CHECK: messages.c:[[@LINE+2]]: error: MPI sends byte 0 of 'edge', which unfinished async work writes
  // CHECK: messages.c:[[@LINE-5]]: note: that work was started here; add 'wait(4)' before the call
  MPI_Sendrecv(edge, N, halo);
#pragma acc wait
#pragma acc parallel loop
  for (int i = 0; i < N; i++)
    edge[i] = halo[i];

#pragma acc host_data use_device(edge, copied)
  MPI_Sendrecv(edge, N / 2, copied);
  seen = copied[N - 1];
  // CHECK: messages.c:[[@LINE+3]]: error: the host reads byte 8 of 'copied', whose newer value
  // CHECK: messages.c:[[@LINE-3]]: note:
  // CHECK: note: add 'update self(copied)'
  seen = copied[1];
}
