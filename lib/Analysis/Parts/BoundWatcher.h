// Finds the stores that may change a loop's bound under another name. In
//
//   for (int i = 0; i < n; i++) { out[i] = 9; rows[i][to[i]] = 9; }
//   for (int j = 0; j < *count; j++) a[j] = 0;
//
// the section `a[0:*count]` is only right if neither store reaches `*count`. The launcher compares
// `out[0:n]` with that address. Only the runtime can tell where the rows lie, so it is asked to
// watch the address; see runtime/parts/WatchedBounds.h.
#pragma once

#include "Analysis/Memory/Accesses.h"
#include "IR/Parts.h"

namespace gangway {

/// The expressions that a parallel loop evaluates to count its iterations, if that loop is all that
/// writes in Body. OpenACC requires the count to be known when the loop starts, so no store may
/// change what they load.
ExprSet findTripCounts(UseAnalysis &Use, const ir::Stmt &Body, bool IsKernels);

class BoundWatcher {
public:
  /// The position of the part that a block is, or else of the last known part on the way to it.
  struct Position {
    unsigned Part;
    bool IsOnTheWay;
  };
  using PartLookup = llvm::function_ref<std::optional<Position>(const Base &)>;

  /// Supplied holds the variables that the host has.
  BoundWatcher(ir::Module &M, AccessList &Of, const AliasOracle &Oracle, VariableSet Supplied,
               const ExprSet &TripCounts, PartLookup Lookup);

  /// Fills in the Holds and the Watches of a part that has bounds.
  void protect(ir::Part &Bounded);

private:
  /// Addresses, as signed integers.
  struct Span {
    const ir::Expr *Begin, *End;
  };
  /// What the stores that may change one load can reach.
  struct Reach {
    std::vector<Span> Spans;
    std::vector<ir::StoreTarget> Targets;
  };

  /// Without Bytes, it is the span of the lvalue First alone.
  Span spanAt(const ir::Expr &First, const ir::Expr *Bytes = nullptr) const;
  std::optional<Span> spanOf(const Access &Write);
  void addBlock(const Base &Block, Reach &Found) const;
  void addBlocksBehind(const Base &Block, Reach &Found) const;
  void addLostStore(const Place &Where, Reach &Found) const;
  Reach reachOfStoresTo(const ir::Expr &Loaded);
  void watch(const ir::Expr &Loaded, const ir::Expr *Bytes, ir::Part &Bounded);
  void watchLoadsIn(const ir::Expr &Value, ir::Part &Bounded);

  ir::Builder B;
  AccessList &List;
  const AliasOracle &Aliases;
  const VariableSet OnHost;
  const PartLookup PartOf;
  std::vector<const ir::Expr *> Fixed; ///< The lvalues that the trip counts load.
  llvm::DenseMap<const Access *, std::optional<Span>> Spans;
  std::vector<Span> Watched; ///< For the part at hand.
};

} // namespace gangway
