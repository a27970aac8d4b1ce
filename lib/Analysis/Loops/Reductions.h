// Recognises reductions that no clause states: `s += x`, `e = fmax(e, x)`, `if (x < m) m = x`.
#pragma once

#include "Analysis/Memory/Uses.h"

namespace gangway {

/// An update such as `m = m > x ? m : x` of a floating `m`. It takes a NaN in `x`, and then forgets
/// that NaN and all before it at the next update, so the order of the updates matters.
struct ForgetfulUpdate {
  const ir::Expr *Choice = nullptr;
  const ir::Expr *Running = nullptr, *Candidate = nullptr; ///< The two sides of its comparison.
};

struct InferredReduction {
  ir::ReductionOperator Op = ir::ReductionOperator::Add;
  /// The right sides of updates such as `all = all && a[i] > 0`. In order, they are not evaluated
  /// once the result is known. In another order, any of them may be.
  std::vector<const ir::Expr *> ShortCircuited;
  std::vector<ForgetfulUpdate> Forgetful;
  bool MixesNanRules = false; ///< Some updates keep a NaN that the object holds, and others do not.
};

/// Succeeds if Code updates Object at least once, all its updates use one operator, and it neither
/// reads Object for anything else nor takes its address. Object is an lvalue: a variable, or a path
/// such as `s->x` or `sum[j]`. With SiblingsDiffer, the caller knows that `sum[k]` is another
/// element.
std::optional<InferredReduction> inferReduction(UseAnalysis &Use, const ir::Expr &Object,
                                                const ir::Stmt &Code, bool SiblingsDiffer = false);

} // namespace gangway
