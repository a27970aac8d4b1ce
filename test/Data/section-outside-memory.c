// Host memory that cannot be copied is named with its directive, whatever its size and whichever
// thread meets it. The emulated device and the mock driver stage data in different ways.
// RUN: %cc -acc=emulate %s -o %t.emulated && %cc -acc=gpu -gpu=cc90 %s -o %t.gpu
// DEFINE: %{case} =
// DEFINE: %{run} = bash -ec 'for bytes in 8 40000 200000 600000 9000000; do for queue in -1 1; do \
// DEFINE:   for program in %t.emulated "env LD_LIBRARY_PATH=%build-dir/test/runtime/driver %t.gpu" "$@"; do \
// DEFINE:     $program %{case} $bytes $queue 2>&1 | FileCheck %s --check-prefix=%{case}; \
// DEFINE:   done; done; done' each
// REDEFINE: %{case} = WILD
// RUN: %{run} %if gpu %{ %t.gpu %}
// REDEFINE: %{case} = HOLE
// RUN: %{run} %if gpu %{ %t.gpu %}
// REDEFINE: %{case} = FREED
// RUN: %{run} %if gpu %{ %t.gpu %}
// REDEFINE: %{case} = CONSTANT
// RUN: %{run} %if gpu %{ %t.gpu %}
// REDEFINE: %{case} = ROWS
// RUN: %{run} %if gpu %{ %t.gpu %}
// REDEFINE: %{case} = ROUTINE
// RUN: %{run} %if gpu %{ %t.gpu %}
#include <openacc.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>

int main(int count, char **words) {
  const long n = strtol(words[2], NULL, 10);
  const int queue = (int)strtol(words[3], NULL, 10);
  char *a = mmap(0, n, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  char *middle = a + n / 2 / 4096 * 4096;
  if (!strcmp(words[1], "WILD")) {
    a = (char *)(queue < 0 ? 80 : 0x0123456789abcdef);
    // WILD: memory.c:[[@LINE+1]]: error: 'a[0:n]' {{.*}} reaches outside the program's memory
#pragma acc enter data copyin(a[0:n]) async(queue)
  } else if (!strcmp(words[1], "HOLE")) {
    mprotect(middle, 1, PROT_NONE);
    // HOLE: memory.c:[[@LINE+1]]: error: 'a[0:n]' {{.*}} reaches outside the program's memory
#pragma acc enter data copyin(a[0:n]) async(queue)
  } else if (!strcmp(words[1], "FREED")) {
#pragma acc enter data copyin(a[0:n])
    mprotect(middle, 1, PROT_NONE);
    // FREED: memory.c:[[@LINE+1]]: error: 'a[0:n]' {{.*}} or has been freed
#pragma acc exit data copyout(a[0:n]) async(queue)
  } else if (!strcmp(words[1], "CONSTANT")) {
    mprotect(middle, 1, PROT_READ);
    // CONSTANT: memory.c:[[@LINE+1]]: error: 'a[0:n]' {{.*}} reaches into read-only memory
#pragma acc data copy(a[0:n]) async(queue)
    ;
  } else if (!strcmp(words[1], "ROWS")) {
    char **rows = (char **)a;
    mprotect(middle, 1, PROT_NONE);
    // ROWS: memory.c:[[@LINE+1]]: error: 'rows[0:n/8][0:1]' {{.*}} reaches outside the program's
#pragma acc update device(rows[0:n / 8][0:1]) async(queue)
  } else {
    mprotect(middle, 1, PROT_READ);
    // ROUTINE: acc_memcpy_from_device_async: error: 'data_host_dest' {{.*}} read-only memory
    acc_memcpy_from_device_async(a, acc_malloc(n), n, queue);
  }
  acc_wait_all();
}
