// Recognises counted loops: `for (i = first; i < limit; i += step)` and its relatives.
#pragma once

#include "Analysis/Memory/Uses.h"
#include "IR/Builder.h"
#include "llvm/Support/Error.h"

namespace gangway {

/// All expressions are free of side effects and mean what they would just before the loop.
struct LoopShape {
  const ir::Variable *Counter = nullptr; ///< An integer or a pointer.
  const ir::Expr *First = nullptr;       ///< Of Counter's type.
  const ir::Expr *Step = nullptr;        ///< Signed, 64 bits; in elements for a pointer.
  /// Unsigned, 64 bits: 0 for an empty loop, and right up to the limits of Counter's type.
  const ir::Expr *TripCount = nullptr;
  /// Set when the loop is just `for (Counter = First; Counter < Limit; ++Counter)`, with Limit of
  /// Counter's type.
  const ir::Expr *Limit = nullptr;
  uint64_t MostTrips = UINT64_MAX; ///< What types and constants allow.

  /// The loop goes on while `Moving Relation Bound`, where Moving is Counter with conversions and
  /// offsets. Relation is NotEqual only if the direction is not known, or Counter may wrap around.
  const ir::Expr *Moving = nullptr;
  ir::Operator Relation = ir::Operator::None;
  const ir::Expr *Bound = nullptr; ///< An integer or a pointer.

  bool EndsWhenEqual = false; ///< The source tests with `!=`, whatever Relation is.
  bool MayEndEarly = false;   ///< Only analyzeLoopHeader gives such a shape.
  /// If it is not null, a bool without which all of this is wrong, because the counter wraps around
  /// before the test fails, or is too great for the `float` that it is compared as.
  const ir::Expr *Requires = nullptr;

  /// Counter's value in iteration number Iteration, an integer of any type, without overflow.
  const ir::Expr *valueAt(const ir::Builder &B, const ir::Expr *Iteration) const;
};

/// Fails, with words that complete "the loop is not counted: ...", if Loop has another form, if
/// its body assigns to the counter or to a scalar that the bounds use, or if it can be left by
/// break, goto or return. Bounds may load from memory; that is for the dependence test to judge.
llvm::Expected<LoopShape> analyzeLoopShape(ir::Module &M, UseAnalysis &Use, const ir::Stmt &Loop);

/// The same, but the shape may have a condition in Requires, which the caller must see to.
llvm::Expected<LoopShape> analyzeConditionalShape(ir::Module &M, UseAnalysis &Use,
                                                  const ir::Stmt &Loop);

/// Likewise, but Loop may also be left early: its trips are the first few of those in the shape.
std::optional<LoopShape> analyzeLoopHeader(ir::Module &M, UseAnalysis &Use, const ir::Stmt &Loop);

} // namespace gangway
