#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>

int main(void) {
  int values[10];
#pragma acc parallel loop copyout(values)
  for (int i = 0; i < 10; i++)
    values[i] = i;
  if (fork() == 0)
    exit(0);
  wait(NULL);
}
