// RUN: %check-run %s
// A method that runs on the device reads a static member that only its class may name.
#include "check.h"

template <class T> class Stepper {
  static T step;

public:
  static void setStep(T value) { step = value; }
  T advanced(T x) const { return x + step; }
};
template <class T> T Stepper<T>::step = 1;

int main() {
  Stepper<double> stepper;
  stepper.setStep(0.5);
  double got = 0;
#pragma acc serial copyout(got)
  got = stepper.advanced(2);
  CHECK_EQ(got, 2.5);
}
