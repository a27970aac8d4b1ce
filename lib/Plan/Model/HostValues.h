// Rewrites expressions of a region so that its launcher can work them out on the host.
//
//   { int last = n - 1; for (int i = 0; i < last; i++) ... }
//
// has the trip count `max(n - 1, 0)`, in terms of the captured `n` alone.
#pragma once

#include "Analysis/Memory/Uses.h"
#include "IR/Builder.h"

namespace gangway {

class HostValues {
public:
  /// ByValue holds the captured variables whose host value is the one that kernels see, and Aliased
  /// those that may change under another name.
  HostValues(ir::Module &M, const ir::Region &Region, const Uses &InRegion, VariableSet ByValue,
             const VariableSet &Aliased = VariableSet());

  /// Adds the counter of a loop that the launcher runs.
  void addCounter(const ir::Variable *Counter) { Counters.insert(Counter); }
  /// Adds a variable that the plan declares, and that keeps its first Value.
  void define(const ir::Variable *Var, const ir::Expr *Value) { Definitions[Var] = Value; }
  /// Lets estimates take Value for Counter.
  void assume(const ir::Variable *Counter, const ir::Expr *Value) { Typical[Counter] = Value; }

  /// What the device would get for Value; null if the host cannot be sure.
  const ir::Expr *exact(const ir::Expr &Value) const { return translate(Value, Trust::Exact); }
  /// The same, for a launcher that reads the device's copy of each variable that has one.
  const ir::Expr *current(const ir::Expr &Value) const { return translate(Value, Trust::Current); }
  /// Value on entry to the region, by the host's copy of the data; null if there is no such thing.
  const ir::Expr *onEntry(const ir::Expr &Value) const { return translate(Value, Trust::Entry); }
  /// Likely to be near Value, which is all that a launch shape needs; or null.
  const ir::Expr *estimate(const ir::Expr &Value) const { return translate(Value, Trust::Guess); }

private:
  enum class Trust { Exact, Current, Entry, Guess };
  const ir::Expr *translate(const ir::Expr &Value, Trust Level) const;
  const ir::Expr *loadOf(const ir::Expr &Load, Trust Level) const;

  ir::Builder B;
  VariableSet Captured, Written, ByValue, Counters;
  VariableSet Steady; ///< The captured variables that keep their value all through the region.
  llvm::DenseMap<const ir::Variable *, const ir::Expr *> Definitions, Typical;
};

} // namespace gangway
