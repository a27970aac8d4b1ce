// Proves that two accesses do meet, where the dependence graph only says that they may. A warning
// needs that. In `for (i = 1; i < n; i++)`, a write to `a[i]` and a read of
//
//   a[i - 1]       meet in different iterations whenever the loop is long enough: a sure conflict
//   a[i + k]       meet only for some values of `k`, which the program may never have
//   a[next[i]]     meet or not as the data has it
//
// isl is exact for linear subscripts. The extent in `a[j * n + i]` gets a value to make them so.
#pragma once

#include "Analysis/Memory/Accesses.h"
#include "Analysis/Symbolic/IntegerSets.h"

namespace gangway {

class ConflictProver {
public:
  /// List has a block as its focus, and has the loops of each access.
  ConflictProver(ir::Module &M, AccessList &List) : B(M), Symbols(List.Symbols), Isl(M, Symbols) {}

  /// Whether nothing but counters and values that the focus does not change decide where the access
  /// goes, or whether it runs. An address may divide them by constants, and Roughly by variables.
  bool hasKnownAddress(const Access &One, bool Roughly = false) const;
  bool isDivided(const Access &One) const {
    return One.Offset.anySymbol([&](SymbolId Id) { return !isKnown(Id); });
  }
  bool hasKnownGuard(const Access &One) const;

  /// Whether some runs of the two meet, in iterations of which When holds, for all values of the
  /// variables that make their loops long. When has the symbols of another iteration for Other.
  /// A part of an address or a guard that is not known is taken to have whatever value makes them
  /// meet. After a fixed number of questions the answer is always false.
  bool surelyMeet(const Access &One, const Access &Other, const Formula &When);

private:
  using Values = llvm::DenseMap<SymbolId, Polynomial>;

  bool isKnown(SymbolId Id) const;
  bool meetGiven(const Access &One, const Access &Other, const Formula &Meet, const Values &Given);
  IslSet withLongLoops(IslSet Known, const Access &One, const Values &Given);
  IslSet whenPossible(const Formula &Condition, const Values &Given);

  ir::Builder B;
  SymbolTable &Symbols;
  Solver Isl;
  unsigned Questions = 0;
};

} // namespace gangway
