// Bounds of parts that come from the program's data. The loops of a sparse product,
//
//   for (int i = 0; i < a->n; i++)
//     for (int k = a->row[i]; k < a->row[i + 1]; k++) y[i] += a->value[k];
//
// use `a->value` from the least element of `a->row[0:a->n]` to below the greatest of
// `a->row[1:a->n]`. The host reads those before the region starts, so they are only right if the
// region does not change them; see BoundWatcher.h.
#pragma once

#include "Analysis/Memory/Accesses.h"

namespace gangway {

/// The elements that an access touches in a whole region, where neighbours lie Stride bytes apart.
struct TouchedElements {
  const ir::Expr *First, *Count; ///< First is an lvalue.
  int64_t Stride;
};

/// Nothing unless the access stays in one array, where the loops bound it.
std::optional<TouchedElements> elementsOf(ir::Module &M, AccessList &List, const Access &One);

/// The least and the greatest value of a load. Each is a call of `minval` or `maxval`, whose
/// operands are the address of the first integer, their number, and the bytes from each to the
/// next.
struct LoadExtremes {
  const ir::Expr *Least, *Greatest;
};

/// Nothing unless elementsOf knows what the load reads.
std::optional<LoadExtremes> extremesOf(ir::Module &M, AccessList &List,
                                       const AccessList::Load &Load);

} // namespace gangway
