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

const Expr *NestedLoop::lead(const Builder &B, const Expr *Trips) const {
  if (Lead == 0)
    return B.integer(Trips->Ty, 0);
  return B.conditional(
      B.binary(Operator::GreaterEqual, Trips, B.integer(Trips->Ty, ShortestAlignedRow)),
      B.integer(Trips->Ty, Lead), B.integer(Trips->Ty, 0));
}

const Expr *NestedLoop::spans(const Builder &B, const Expr *Trips) const {
  if (Lead == 0)
    return divideRoundingUp(B, Trips, B.integer(Trips->Ty, int64_t(Batch) * Width));
  const Expr *Warp = B.integer(Trips->Ty, 32);
  const Expr *Warps =
      divideRoundingUp(B, B.binary(Operator::Add, Trips, B.integer(Trips->Ty, Lead)), Warp);
  return B.conditional(
      B.binary(Operator::GreaterEqual, Trips, B.integer(Trips->Ty, ShortestAlignedRow)),
      B.binary(Operator::Multiply, Warps, Warp), Trips);
}

const Expr *divideRoundingUp(const Builder &B, const Expr *Count, const Expr *Size) {
  const Expr *Slack = B.binary(Operator::Subtract, Size, B.integer(Size->Ty, 1));
  return constantValue(*Size) == 1
             ? Count
             : B.binary(Operator::Divide, B.binary(Operator::Add, Count, Slack), Size);
}

} // namespace gangway
