// Small questions about the form of expressions and statements, shared by the analyses.
#pragma once

#include "IR/Module.h"

namespace gangway {

/// Node without the conversions around it.
const ir::Expr &stripCasts(const ir::Expr &Node);
/// Whether every value of the arithmetic type From is also one of To.
bool preservesValues(const ir::Type &From, const ir::Type &To);

bool isOrdering(ir::Operator Op);
/// The comparison that means the same with its operands exchanged: `>` for `<`.
ir::Operator mirrored(ir::Operator Op);
/// The comparison that holds of integers when Op does not: `>=` for `<`.
ir::Operator negated(ir::Operator Op);

/// Those of Value's operands that are evaluated whenever it is.
llvm::ArrayRef<const ir::Expr *> sureOperands(const ir::Expr &Value);
bool names(const ir::Expr &Code, const ir::Variable &Var);
bool isVariable(const ir::Expr &Node, const ir::Variable &Var);

/// The variable that the step of a For assigns to, if that is all that the step does.
const ir::Variable *steppedVariable(const ir::Stmt &Loop);
/// Whether Loop has a private clause that names the whole of Var, or a section of it.
bool hasPrivateClause(const ir::Stmt &Loop, const ir::Variable &Var);

/// Loops with one gang(static:) argument must give the same iterations to the same gangs.
bool hasStaticSchedule(const ir::LoopClauses &Acc);

/// The Break, Continue, Goto or Return by which control may leave Code other than at its end.
/// A Continue does not count if Code is the body of the loop in question.
const ir::Stmt *findExit(const ir::Stmt &Code, bool IsLoopBody);

} // namespace gangway
