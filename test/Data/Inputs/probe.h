// Reads and writes the device's copy of an int that is present, without moving anything else.
static inline int on_device(const int *p) {
  int value;
#pragma acc serial present(p[0:1]) copyout(value)
  value = *p;
  return value;
}

static inline void set_on_device(int *p, int value) {
#pragma acc serial present(p[0:1])
  *p = value;
}
