// Infers the part of an array that a region touches, from its subscripts, bounds and guards.
#pragma once

#include "Analysis/Uses.h"

namespace gangway {

struct InferredSection {
  /// Signed 64-bit counts of the pointer's element type. They use only constants and the values
  /// that captured variables have at entry, so the host can work them out. They hold every access,
  /// and reach no further than the first and last element that the code may touch; Length is not
  /// positive if there is none.
  const ir::Expr *Lower = nullptr;
  const ir::Expr *Length = nullptr;
};

/// Pointer is a captured variable. Returns nothing if an access through it cannot be bounded, or if
/// it escapes.
std::optional<InferredSection> inferSection(ir::Module &M, UseAnalysis &Use,
                                            const ir::Region &Region, const ir::Variable &Pointer);

/// Whether Region goes through Pointer whenever its loops are not empty, under no other condition.
bool isAlwaysDereferenced(const ir::Region &Region, const ir::Variable &Pointer);

} // namespace gangway
