// The runtime's handler for faults in copies leaves every other fault as it was.
// RUN: %cc -acc=emulate %s -o %t
// RUN: not --crash %t
// RUN: not --crash %t sent
// RUN: %t mend | FileCheck %s --check-prefix=MENDED
// RUN: %t mend copy | FileCheck %s --check-prefix=MENDED
// RUN: not %t stay copy 2>&1 | FileCheck %s --check-prefix=NOT-MENDED
// RUN: not --crash %t once | FileCheck %s --check-prefix=ONCE
// RUN: not %t small-stack 2>&1 | FileCheck %s --check-prefix=NAMED

// MENDED: handler
// MENDED-NEXT: went on
// ONCE: handler
// ONCE-NOT: {{.}}
#include <openacc.h>
#include <signal.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

static char *page;
static int mends;

static void handle(int signal, siginfo_t *fault, void *state) {
  write(1, "handler\n", 8);
  if (mends)
    mprotect(page, 1, PROT_READ | PROT_WRITE);
}

static void use_much_stack(char *message) {
  volatile char buffer[1 << 20];
  for (int i = 0; i < 1 << 20; i += 1024)
    buffer[i] = 0;
}

int main(int count, char **words) {
  const char *mode = count > 1 ? words[1] : "";
  page = mmap(0, 4096, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  mends = !strcmp(mode, "mend");
  struct sigaction own = {.sa_sigaction = handle, .sa_flags = SA_SIGINFO | (mends ? 0 : SA_RESETHAND)};
  if (!strcmp(mode, "stay"))
    own.sa_flags = SA_SIGINFO;
  if (mends || !strcmp(mode, "once") || !strcmp(mode, "stay"))
    sigaction(SIGSEGV, &own, 0);
  acc_init(acc_device_nvidia);
  if (!strcmp(mode, "sent"))
    return raise(SIGSEGV);
  if (!strcmp(mode, "small-stack")) {
    char *stack = mmap(0, 1 << 21, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    stack_t small = {.ss_sp = stack + (1 << 20), .ss_size = 1 << 16};
    mprotect(small.ss_sp, small.ss_size, PROT_READ | PROT_WRITE);
    sigaltstack(&small, 0);
    acc_set_error_routine(use_much_stack);
    // NAMED: program.c:[[@LINE+1]]: error: 'page[0:8]'
#pragma acc enter data copyin(page[0:8])
  }
  // NOT-MENDED: handler
  // NOT-MENDED-NEXT: acc_copyin: error: 'data_arg'
  if (count > 2)
    acc_copyin(page, 8);
  *(volatile char *)page = 1;
  write(1, "went on\n", 8);
}
