// What the routines of openacc.h say about their arguments.
#pragma once

#include "core/Failure.h"

namespace gangway::runtime {

/// A routine has no variable's name to give in errors and reports.
constexpr const char *Unnamed = "data_arg";

inline void checkNotNull(const void *Pointer, const char *Parameter) {
  if (!Pointer)
    fail(Error::InvalidNullPointer, format("'%s' is a null pointer", Parameter));
}

} // namespace gangway::runtime
