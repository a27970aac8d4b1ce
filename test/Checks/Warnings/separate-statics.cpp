// A function that hands out its static variable hands out another one on the device.
// RUN: %verify %s
struct Settings {
  double Rate = 2;
};

static Settings &settings() {
  static Settings Only; // expected-note {{it is a static variable of the function}}
  return Only;
}

static int *counters() {
  static int OfDevice[4];
  return OfDevice;
}

static const double *weights() {
  static double Table[] = {1, 2, 1};
  return Table;
}

static int next(int Which) { return counters()[Which]++; }

double run() {
  // expected-warning@+1 {{this call gives the host's 'Only', while device code has a separate one}}
  settings().Rate = weights()[1];
  double Result = 0;
#pragma acc serial copy(Result)
  Result = settings().Rate * weights()[0] + next(0) + counters()[1];
  return Result + settings().Rate;
}
