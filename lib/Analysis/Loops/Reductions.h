// Recognises reductions that no clause states: `s += x`, `e = fmax(e, x)`, `if (x < m) m = x`.
#pragma once

#include "Analysis/Memory/Uses.h"

namespace gangway {

/// The operator, if Code updates Object at least once, all its updates use that one operator, and
/// it neither reads Object for anything else nor takes its address. Object is an lvalue: a
/// variable, or a path such as `s->x` or `sum[j]`.
std::optional<ir::ReductionOperator> inferReduction(UseAnalysis &Use, const ir::Expr &Object,
                                                    const ir::Stmt &Code);

} // namespace gangway
