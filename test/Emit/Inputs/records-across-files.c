struct hidden {
  double distance;
};
struct position {
  double x;
  char tag;
};

#pragma acc routine seq
struct position shift(struct position p, struct hidden *by) {
  return (struct position){p.x + by->distance, p.tag + 1};
}
