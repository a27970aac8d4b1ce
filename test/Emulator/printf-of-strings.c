// `%s` prints only what the device may read.
// RUN: %cc -acc=emulate -O1 %s -o %t && %t | FileCheck %s
// RUN: not %t host 2>&1 | FileCheck %s --check-prefix=HOST
// RUN: not %t unterminated 2>&1 | FileCheck %s --check-prefix=END
// RUN: not %t puts 2>&1 | FileCheck %s --check-prefix=PUTS
// RUN: not %t stderr 2>&1 | FileCheck %s --check-prefix=STDERR
// NOLINTFILE
#include <stdio.h>

int main(int argc, char **argv) {
  const char mistake = argc > 1 ? argv[1][0] : 0, *label = "cell";
  unsigned char letters[3] = {'a', 'b', 'c'};
#pragma acc serial copyin(letters)
  {
    char own[] = "own";
    // CHECK: 100% 2.5 own fixed  ab abc 0x{{[0-9a-f]+}}
    printf("100%% %g %s %s %*.*s %.3s %p\n", 2.5, own, "fixed", 3, 2, letters, letters, label);
    // HOST: strings.c:[[@LINE+3]]: kernel {{.*}} prints a string that is outside device memory; name its characters in a data clause
    // HOST: 'label'
    if (mistake == 'h')
      printf("%d %*d %s\n", 1, 2, 3, label);
    // END: strings.c:[[@LINE+2]]: kernel {{.*}} reads 1 byte {{.*}} outside device memory: that is offset
    if (mistake == 'u')
      printf("%s\n", letters);
    // PUTS: strings.c:[[@LINE+2]]: kernel {{.*}} prints a string that is outside device memory
    if (mistake == 'p')
      puts(label);
    // STDERR: strings.c:[[@LINE+2]]: kernel {{.*}} prints a string that is outside device memory
    if (mistake == 's')
      fprintf(stderr, "%s\n", label);
  }
}
