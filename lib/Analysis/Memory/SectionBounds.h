// Bounds the accesses to one array. Those of
//
//   for (int i = 1; i < n; ++i) b[i] = a[i - 1] + a[i + k];
//
// to `a` give a section from min(0, k + 1) to max(n - 2, n - 1 + k), if n > 1.
#pragma once

#include "Analysis/Memory/Accesses.h"
#include "Analysis/Memory/Sections.h"

namespace gangway {

/// Returns nothing if one of the accesses has no bound.
std::optional<InferredSection> boundSection(ir::Module &M, SymbolTable &Symbols,
                                            llvm::ArrayRef<const Access *> Accesses,
                                            uint64_t ElementSize);

} // namespace gangway
