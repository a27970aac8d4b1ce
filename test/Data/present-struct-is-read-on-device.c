// A struct that is present is read from the device, whatever the host's copy holds by then.
// RUN: %check-run %s
#include "check.h"

struct settings {
  int n, scale, *out;
};

static void fill(const struct settings *s) {
#pragma acc parallel loop
  for (int i = 0; i < s->n; i++)
    s->out[i] += s->scale;
}

static struct settings s;

int main(void) {
  int out[900] = {0};
  s = (struct settings){900, 3, out};
#pragma acc enter data copyin(s, s.out[0:900])
  s.n = 1, s.scale = -1;
  fill(&s);
#pragma acc parallel loop
  for (int i = 0; i < s.n; i++)
    s.out[i] += s.scale;
#pragma acc exit data copyout(s.out[0:900]) delete(s)
  CHECK(out[0] == 6 && out[899] == 6);
}
