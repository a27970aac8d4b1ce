// Bounds what a region touches through a pointer that lies in an array, as a function of that
// pointer's subscript. In
//
//   for (int r = 1; r < n; r++)
//     for (int c = 0; c < length[r]; c++) rows[r - 1][c] = 0;
//
// the row `rows[i]` has the section `[0:length[i + 1]]` if `0 <= i < n - 1`, and is otherwise
// empty.
#pragma once

#include "Analysis/Memory/Accesses.h"
#include "Analysis/Memory/Sections.h"

namespace gangway {

struct RowAccess {
  const Access *Of = nullptr;
  /// The subscripts on the way to its block, outermost first. An invalid one is not known.
  llvm::SmallVector<Polynomial, 4> Rows;
};

/// Rows has the variable that stands for each subscript, or null where that can only be 0. With
/// OnlyFirst the section is element 0 alone, wherever the block is touched at all.
std::optional<InferredSection> boundRow(ir::Module &M, AccessList &List,
                                        llvm::ArrayRef<RowAccess> Accesses,
                                        llvm::ArrayRef<const ir::Variable *> Rows, uint64_t Stride,
                                        bool OnlyFirst);

} // namespace gangway
