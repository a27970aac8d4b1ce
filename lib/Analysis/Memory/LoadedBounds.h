// Bounds of parts that come from the program's data. The loops of a sparse product,
//
//   for (int i = 0; i < a->n; i++)
//     for (int k = a->row[i]; k < a->row[i + 1]; k++) y[i] += a->value[k];
//
// use `a->value` from the least element of `a->row[0:a->n]` to below the greatest of
// `a->row[1:a->n]`. The host reads those before the region starts, so they are only right if the
// region does not change them. Where a store under another name might, the launcher tests that.
#pragma once

#include "Analysis/Memory/Accesses.h"

namespace gangway {

/// The least and the greatest value of a load. Each is a call of `minval` or `maxval`, whose
/// operands are the address of the first integer, their number, and the bytes from each to the
/// next.
struct LoadExtremes {
  const ir::Expr *Least, *Greatest;
};

/// Nothing unless the load stays in one array, where the loops bound it.
std::optional<LoadExtremes> extremesOf(ir::Module &M, AccessList &List,
                                       const AccessList::Load &Load);

class BoundWatcher {
public:
  /// Supplied holds the variables that the host has.
  BoundWatcher(ir::Module &M, AccessList &Of, const AliasOracle &Oracle, VariableSet Supplied)
      : B(M), List(Of), Aliases(Oracle), OnHost(std::move(Supplied)) {}

  /// A bool that holds if nothing that the region writes meets an integer that Bounds load. It
  /// is null if there is nothing to test. For a store with no bounds, such as `out[to[i]]`, it
  /// has a call of `misses`, whose operands are as those of gangway_walk_misses.
  const ir::Expr *staysUnchanged(llvm::ArrayRef<const ir::Expr *> Bounds);

private:
  /// Addresses, as signed integers. Without End, it is all the data that Begin points into.
  struct Span {
    const ir::Expr *Begin, *End;
  };

  /// Without Bytes, it is the span of the lvalue First alone.
  Span spanAt(const ir::Expr &First, const ir::Expr *Bytes = nullptr) const;
  bool mayFlow(const Reference &Write, const ir::Expr &Loaded) const;
  bool mayChange(const Access &Write, const ir::Expr &Loaded) const;
  std::optional<Span> spanOf(const Access &Write);
  std::vector<Span> spansThatMayChange(const ir::Expr &Loaded);
  const ir::Expr *liesApart(const Span &Written, const Span &Read) const;

  ir::Builder B;
  AccessList &List;
  const AliasOracle &Aliases;
  const VariableSet OnHost;
  llvm::DenseMap<const Access *, std::optional<Span>> Spans;
};

} // namespace gangway
