// Finds the part that an access lies in. With `struct Cell { int n; double *w[2]; } *cells`, the
// access `cells[i].w[1][j]` goes through pointers at the offsets 0 and `24*i + 16`. Those lead to
// the part `cells[i].w[j]`, with the subscripts 0, `i` and 1 on the way.
#pragma once

#include "Analysis/Parts/RowBounds.h"
#include "IR/Parts.h"

namespace gangway {

class PartPaths {
public:
  struct Path {
    unsigned Part = 0;
    llvm::SmallVector<Polynomial, 4> Rows; ///< As in RowAccess.
    /// False if the way was lost: Part is then the last that is known, and holds the next pointer.
    bool IsComplete = true;
  };

  /// Parts are added to Table as they are met. Roots has the part for each variable.
  PartPaths(ir::PartTable &Table, llvm::DenseMap<const ir::Variable *, unsigned> Roots)
      : Table(Table), Roots(std::move(Roots)) {}

  /// Nothing unless Block is reached from one of the roots.
  std::optional<Path> find(const Base &Block);
  /// The pointer or the container's header that One touches, if it does. Call this for each access
  /// in order, since its lvalue says more about a pointer than the offset alone.
  std::optional<Path> findSlot(const Access &One);

private:
  Path follow(const Base &Holder, Path Way, const Polynomial &Offset, const ir::Expr *Object);

  ir::PartTable &Table;
  const llvm::DenseMap<const ir::Variable *, unsigned> Roots;
  std::vector<std::pair<Base, Path>> Known;
};

} // namespace gangway
