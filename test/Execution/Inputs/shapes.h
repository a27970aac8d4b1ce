// Calls check(gangs, workers, lanes) with launch shapes from one thread to a full block.
static void for_each_shape(void (*check)(int gangs, int workers, int lanes)) {
  check(1, 1, 1);
  check(2, 1, 128);
  check(3, 4, 32);
  check(2, 3, 64);
  check(4, 5, 1);
  check(2, 6, 8);
  check(1, 8, 128);
}
