/* What the C half of a translated Fortran file needs besides host.h. It works out the launchers'
 * inputs from the addresses and bounds that the Fortran half passes. */
#ifndef GANGWAY_FORTRAN_H
#define GANGWAY_FORTRAN_H

#include <gangway/host.h>

/* Stops the program, citing the directive. */
GANGWAY_EXTERN void gangway_f_fail(const char *file, unsigned line, const char *message);

/* Each of these opens a bracket, which the Fortran half closes: a plain one, a data construct, and
 * the stretches of abi.h. `calls` is null for a stretch that stays within its file. */
GANGWAY_EXTERN void gangway_f_open(void);
GANGWAY_EXTERN void gangway_f_open_data(void *handle);
GANGWAY_EXTERN void gangway_f_open_stretch(gangway_calls *calls);
GANGWAY_EXTERN void gangway_f_open_burst(void);
GANGWAY_EXTERN void gangway_f_open_pause(void);

/* These go around a statement that may give a declared allocatable other storage. `inputs` are
 * those of its data item before and after. If they differ, the second calls `release` with the
 * earlier ones and returns 1. */
GANGWAY_EXTERN void gangway_f_open_replacement(void (*release)(const gangway_word *),
                                               const gangway_word *inputs, gangway_size bytes);
GANGWAY_EXTERN int gangway_f_close_replacement(const gangway_word *inputs);

/* Has the end of the innermost bracket put these bytes back as they are now. The host's version of
 * a region works on the program's own variables, even where the device would have copies. */
GANGWAY_EXTERN void gangway_f_keep(char *start, gangway_word bytes);

/* Notes in the innermost bracket how many threads each team of a region is to have. */
GANGWAY_EXTERN void gangway_f_count_threads(gangway_team *teams, gangway_size count);

GANGWAY_HELPER gangway_word gangway_extent(gangway_word lower, gangway_word upper) {
  return upper < lower ? 0 : upper - lower + 1;
}

GANGWAY_HELPER gangway_word gangway_steps(gangway_word first, gangway_word last,
                                          gangway_word step) {
  const gangway_word trips = step != 0 ? (last - first + step) / step : 0;
  return trips > 0 ? trips : 0;
}

/* A word of a descriptor, or 0 if there is no descriptor. */
GANGWAY_HELPER gangway_word gangway_field(gangway_word descriptor, gangway_word offset) {
  return descriptor != 0 ? *(const gangway_word *)(descriptor + offset) : 0;
}

/* Moves the data of a descriptor by `distance` until the innermost bracket ends. */
GANGWAY_HELPER void gangway_redirect(gangway_word descriptor, gangway_word distance) {
  gangway_f_keep((char *)descriptor, sizeof(gangway_word));
  if (descriptor != 0)
    *(gangway_word *)descriptor += distance;
}

/* One step towards an element's address, or 0 if there is no such element. An extent of -1 is not
 * known. */
GANGWAY_HELPER gangway_word gangway_element(gangway_word start, gangway_word offset,
                                            gangway_word extent, gangway_word stride) {
  return start != 0 && (gangway_size)offset < (gangway_size)extent ? start + offset * stride : 0;
}

/* Whether `whole` is a multiple of `part`, and both are positive. */
GANGWAY_HELPER int gangway_divides(gangway_word part, gangway_word whole) {
  return part > 0 && whole > 0 && whole % part == 0;
}

#endif
