// Pieces for writing a planned nest anew, as an ordinary nest that the scheduler then plans.
#pragma once

#include "Plan/Model/Schedule.h"

namespace gangway {

/// A copy of Code, a part of a nest, without directives and with New instead of the Old body.
ir::Stmt *withBody(ir::Module &M, const ir::Stmt &Code, const ir::Stmt *Old, ir::Stmt *New);

/// The clauses of an independent loop with these privates. Text is what comments call it.
ir::LoopClauses *independentLoop(ir::Module &M, const Location &Where, llvm::StringRef Text,
                                 llvm::ArrayRef<PrivatePlan> Privates);

} // namespace gangway
