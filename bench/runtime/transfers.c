/* The time of an upload, a kernel and a download, at each power of two from 1 MiB.
 *
 * usage: transfers LABEL LARGEST_MIB [async]
 *
 * It is built once for each memory mode. Each row is the label, the MiB and the microseconds. */
#include "../harness.h"
#include <openacc.h>

static size_t n;
static int *values, queue, trips;

static void round_trip(void) {
#pragma acc update device(values[0:n]) async(queue)
#pragma acc parallel loop present(values[0:n]) async(queue)
  for (size_t i = 0; i < n; i++)
    values[i] += 1;
#pragma acc update self(values[0:n]) async(queue)
#pragma acc wait
  trips++;
}

static int is_right(void) {
  for (size_t i = 0; i < n; i++)
    if (values[i] != (int)(i % 251) + trips)
      return 0;
  return 1;
}

int main(int argc, char **argv) {
  if (argc < 3) {
    fprintf(stderr, "usage: %s LABEL LARGEST_MIB [async]\n", argv[0]);
    return 2;
  }
  const size_t largest = strtoul(argv[2], NULL, 10);
  queue = argc > 3 ? 1 : acc_async_sync;
  values = malloc(largest << 20);
  if (!values) {
    fprintf(stderr, "%s: no memory for %zu MiB\n", argv[1], largest);
    return 1;
  }
  for (size_t mib = 1; mib <= largest; mib *= 2) {
    double us;
    n = (mib << 20) / sizeof *values;
    for (size_t i = 0; i < n; i++)
      values[i] = (int)(i % 251);
    trips = 0;
#pragma acc data create(values[0:n])
    us = time_us(round_trip, mib < 64 ? (int)(64 / mib) : 1);
    if (!is_right()) {
      fprintf(stderr, "%s: WRONG at %zu MiB\n", argv[1], mib);
      return 1;
    }
    printf("%s %zu %.1f\n", argv[1], mib, us);
  }
}
