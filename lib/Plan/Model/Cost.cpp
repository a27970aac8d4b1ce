#include "Plan/Model/Cost.h"

#include "IR/Walk.h"

namespace gangway {

using namespace ir;

namespace {

unsigned instructionsIn(const Expr &Value, bool InSubscript) {
  bool IsArithmetic = Value.Op == Operator::Add || Value.Op == Operator::Subtract ||
                      Value.Op == Operator::Multiply || Value.Kind == ExprKind::Cast;
  bool IsFree = Value.Operands.empty() || loadedVariable(Value) ||
                (IsArithmetic && InSubscript && Value.Ty->isInteger());
  unsigned Count = Value.Kind == ExprKind::Builtin ? target::LibraryCallInstructions
                   : Value.Kind == ExprKind::Index ? 2
                   : IsFree                        ? 0
                                                   : 1;
  for (auto [Number, Operand] : llvm::enumerate(Value.Operands))
    Count +=
        instructionsIn(*Operand, InSubscript || (Value.Kind == ExprKind::Index && Number == 1));
  return Count;
}

} // namespace

double transactionCost(Stride Step) {
  switch (Step) {
  case Stride::Invariant:
    return target::BroadcastCost;
  case Stride::Unit:
    return 1;
  case Stride::Small:
    return target::StridedCost;
  case Stride::Large:
  case Stride::Irregular:
    return target::ScatteredCost;
  }
  llvm_unreachable("every stride has a cost");
}

double tripsAtDepth(unsigned Depth) {
  return std::pow(target::AssumedTrips, std::min(Depth, target::DeepestWeighedLoop));
}

unsigned instructionsIn(const Stmt &Code) {
  unsigned Count = 0;
  forEachStmt(Code, [&](const Stmt &Each) {
    for (const Expr *Part : expressionsOf(Each))
      Count += instructionsIn(*Part, /*InSubscript=*/false);
  });
  return Count;
}

} // namespace gangway
