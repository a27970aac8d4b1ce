// Which kernels wait for the previous one themselves, so that the runtime may start them early; see
// gangway/kernel/start.cuh.
#pragma once

#include "IR/Walk.h"

#include "llvm/ADT/STLExtras.h"

namespace gangway::ir {

/// Loads through a restrict parameter that is only read take the read-only path, which that wait
/// does not order.
inline bool awaitsPreviousKernel(const Function &F) {
  const auto IsStoredThrough = [&](const Variable *Parameter) {
    return anyExpr(*F.Body, [&](const Expr &E) {
      return E.Kind == ExprKind::Assign && E.operand().Kind == ExprKind::Index &&
             loadedVariable(E.operand().operand()) == Parameter;
    });
  };
  return F.IsKernel && llvm::all_of(F.Parameters, [&](const Variable *Parameter) {
           return !Parameter->IsExclusive || IsStoredThrough(Parameter);
         });
}

} // namespace gangway::ir
