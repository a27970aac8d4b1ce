/* The layouts of a program's types, for the parts of the runtime that work on its values. A file
 * has one table, whose rows name each other by number. Like abi.h, this only ever grows. */
#ifndef GANGWAY_TYPES_H
#define GANGWAY_TYPES_H

#include "abi.h"

enum gangway_type_kind {
  GANGWAY_TYPE_OPAQUE = 0, /* A union, a function, or what is not complete. */
  GANGWAY_TYPE_BOOL = 1,
  GANGWAY_TYPE_SIGNED = 2,
  GANGWAY_TYPE_UNSIGNED = 3,
  GANGWAY_TYPE_REAL = 4,
  GANGWAY_TYPE_COMPLEX = 5, /* Of `part`. */
  GANGWAY_TYPE_POINTER = 6, /* To `part`. */
  GANGWAY_TYPE_ARRAY = 7,   /* Of `part`. */
  GANGWAY_TYPE_RECORD = 8,  /* Has `count` members, from row `part` on. Bit-fields are left out. */
  GANGWAY_TYPE_MEMBER = 9   /* Of type `part`; `size` is its offset. */
};

typedef struct gangway_type {
  unsigned kind;
  unsigned part, count;
  gangway_size size;
  const char *name; /* Of a member. */
} gangway_type;

#endif
