// OpenMP's timers, for programs that use nothing else of it:
//
//   double start = omp_get_wtime();
//
// Those then run where LLVM's OpenMP runtime is not installed.
#include <ctime>

namespace {

double secondsFrom(int (*Query)(clockid_t, timespec *)) {
  timespec Time{};
  Query(CLOCK_MONOTONIC, &Time);
  return static_cast<double>(Time.tv_sec) + (1e-9 * static_cast<double>(Time.tv_nsec));
}

} // namespace

// NOLINTBEGIN(readability-identifier-naming): OpenMP's names.
extern "C" double omp_get_wtime() { return secondsFrom(clock_gettime); }
extern "C" double omp_get_wtick() { return secondsFrom(clock_getres); }
// NOLINTEND(readability-identifier-naming)
