// What directives and clauses mean in the IR, whatever language their expressions are in.
#pragma once

#include "Directive/Directive.h"
#include "IR/Construct.h"
#include "llvm/ADT/STLFunctionalExtras.h"

namespace gangway {

/// Nothing for the directives that are only part of device code.
std::optional<ir::ConstructKind> constructKindOf(DirectiveKind Kind);

/// Nothing unless it is a data clause.
std::optional<ir::DataAction> actionOf(ClauseKind Kind);

/// Has the host work out an expression where the directive stands.
using InputMaker = llvm::function_ref<ir::Input(const ClauseExpr &)>;

/// Fills in the queues, the device and the flags of Result.
void readControlClauses(const Directive &Written, InputMaker InputFor, ir::Construct &Result);

struct LoopArguments {
  llvm::function_ref<const ir::Expr *(const ClauseExpr &)> Value;
  /// Reports that What must be a constant from 1 to Most, if it is not.
  llvm::function_ref<unsigned(const ClauseExpr &, llvm::StringRef What, unsigned Most)> Constant;
};

/// Fills in all of Acc but its private and reduction items.
void readLoopClauses(const Directive &Written, const LoopArguments &Lower, ir::LoopClauses &Acc);

} // namespace gangway
