#include "Plan/Schedule.h"

#include "IR/Walk.h"

namespace gangway {

using namespace ir;

const ReductionPlan *findReduction(llvm::ArrayRef<ReductionPlan> List, const Expr &Object) {
  const auto *Found =
      llvm::find_if(List, [&](const ReductionPlan &R) { return equal(*R.Item.Object, Object); });
  return Found == List.end() ? nullptr : Found;
}

bool sameReduction(const PrivateItem &Left, const PrivateItem &Right) {
  return Left.Op == Right.Op && Left.Text == Right.Text && equal(*Left.Object, *Right.Object);
}

const Expr *divideRoundingUp(const Builder &B, const Expr *Count, const Expr *Size) {
  const Expr *Slack = B.binary(Operator::Subtract, Size, B.integer(Size->Ty, 1));
  return constantValue(*Size) == 1
             ? Count
             : B.binary(Operator::Divide, B.binary(Operator::Add, Count, Slack), Size);
}

} // namespace gangway
