// A file that does not use OpenACC gives the object that it would give without -acc.
// RUN: %cc -O2 -acc -c %s -o %t.on.o && %cc -O2 -c %s -o %t.off.o && cmp %t.on.o %t.off.o

// One directive, however well hidden, is enough.
// RUN: %cc -acc=host -c %s -o %t.o '-DMAYBE=_Pragma("acc wait")' && llvm-nm %t.o | grep gangway_

#ifndef MAYBE
#define MAYBE
#endif

int accumulate(int a, int b) {
  MAYBE
  return a + b;
}
