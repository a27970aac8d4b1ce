// The interface of library.c, whose functions and data the tests reach only from device code.
extern int offsets[4];
#pragma acc declare create(offsets)

#pragma acc routine seq
int shifted(int i);

#pragma acc routine vector
int sum_shifted(int n);

// Has a region on the same line, in a function of the same name, as every file that includes this.
static inline int run_here(int value) {
  int result;
#pragma acc serial copyout(result)
  result = value + FILE_NUMBER;
  return result;
}
