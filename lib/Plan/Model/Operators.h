// The operators of reductions, as IR.
#pragma once

#include "IR/Builder.h"

namespace gangway {

const ir::Expr *identityOf(const ir::Builder &B, ir::ReductionOperator Op, const ir::Type *Stored);
/// `Target = Target Op Value`
const ir::Expr *accumulate(const ir::Builder &B, ir::ReductionOperator Op, const ir::Expr *Target,
                           const ir::Expr *Value);

} // namespace gangway
