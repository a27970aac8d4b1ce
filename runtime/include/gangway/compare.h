/* -gpu=autocompare: the host runs a region again, on the data that the device started from, and the
 * results are compared. The program goes on with the device's. Like abi.h, this only ever grows. */
#ifndef GANGWAY_COMPARE_H
#define GANGWAY_COMPARE_H

#include "types.h"

#ifdef __cplusplus
extern "C" {
#endif

enum gangway_variable_role {
  GANGWAY_VARIABLE_OBJECT = 1, /* Kernels use its device copy, if it has one, and may change it. */
  GANGWAY_VARIABLE_VALUE = 2,  /* They get the host's value, with its pointers translated. */
  GANGWAY_VARIABLE_SCRATCH = 3 /* Only the host's version of the region touches it. */
};

typedef struct gangway_variable {
  const char *name;
  unsigned role;
  unsigned type;
  void *host;
  gangway_size bytes;
  int item; /* For a pointer, the item that finds its data; or -1. */
} gangway_variable;

enum gangway_comparison_flags {
  GANGWAY_COMPARE_PRINTS = 1, /* The host's output is to be discarded. */
  GANGWAY_COMPARE_UNSEEN = 2  /* Code of another file may use any data that is present. */
};

typedef struct gangway_comparison {
  const gangway_type *types;
  const gangway_variable *variables;
  unsigned variable_count;
  unsigned flags;
  const char *obstacle; /* Why the region cannot be compared; or null. */
} gangway_comparison;

/* In this order: before the launcher; in it, before and after its kernels; and after it. */
void gangway_compare_begin(const gangway_comparison *comparison);
void gangway_compare_inputs(const gangway_item *items);
void gangway_compare_outputs(void);
/* If this returns 1, the host's memory holds the device's inputs, and its version must run. */
int gangway_compare_replay(void);
/* After the host's version: reports differences, and puts the host's memory back. It does nothing
 * if that was no replay. */
void gangway_compare_end(void);

#ifdef __cplusplus
}
#endif

#endif
