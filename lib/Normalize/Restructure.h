// Changes of form that let a function's body stand where its call did.
#pragma once

#include "IR/Builder.h"

namespace gangway::normalizing {

/// Makes each return in Block an assignment to Result, which may be null, at the end of a path:
/// `if (c) return a; return b;` becomes `if (c) r = a; else r = b;`. Fails, leaving Block in some
/// other state, if that would take a jump.
bool removeReturns(ir::Module &M, ir::Stmt &Block, const ir::Variable *Result);

/// Whether toExpression takes Code, once it has no returns.
bool isExpressible(const ir::Stmt &Code);

/// What Code does, or null for nothing. Its variables are added, without values, to Declarations.
const ir::Expr *toExpression(ir::Module &M, const ir::Stmt &Code,
                             std::vector<ir::Stmt *> &Declarations);

} // namespace gangway::normalizing
