// Each gang starts from the host's value, even if the variable is present, and keeps its changes.
// RUN: %check-run %s
#include "check.h"

enum { GANGS = 3, N = 90 };

int main(void) {
  int scalar = 5, implicit = 6, array[N], low = 10, n = 70, wrong = 0;
  int *section = malloc(N * sizeof *section);
  struct {
    char tag;
    double weights[2];
  } record = {'a', {0.5, 1.5}};
#pragma acc enter data create(scalar, implicit, array)
  for (int i = 0; i < N; i++)
    array[i] = i, section[i] = 2 * i;

#pragma acc parallel num_gangs(GANGS) firstprivate(scalar, array, section[low:n], record) reduction(+:wrong)
  {
    scalar++, implicit++, record.tag++;
#pragma acc loop vector
    for (int i = low; i < low + n; i++)
      array[i] += scalar, section[i] += implicit;
    record.weights[1] *= 2;
#pragma acc loop seq
    for (int i = low; i < low + n; i++)
      wrong += array[i] != i + 6 || section[i] != 2 * i + 7;
    wrong += record.tag != 'b' || record.weights[0] != 0.5 || record.weights[1] != 3;
  }
  CHECK_EQ(wrong, 0);
  CHECK(scalar == 5 && implicit == 6 && record.tag == 'a' && record.weights[1] == 1.5);
  for (int i = 0; i < N; i++)
    CHECK(array[i] == i && section[i] == 2 * i);
}
