#include "Plan/Model/Schedule.h"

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

const Expr *isLongRow(const Builder &B, const Expr *Trips) {
  return B.binary(Operator::GreaterEqual, Trips, B.integer(Trips->Ty, ShortestAlignedRow));
}

const Expr *NestedLoop::lead(const Builder &B, const Expr *Trips) const {
  const Expr *None = B.integer(Trips->Ty, 0);
  return Lead == 0 ? None : B.conditional(isLongRow(B, Trips), B.integer(Trips->Ty, Lead), None);
}

const Expr *NestedLoop::spans(const Builder &B, const Expr *Trips) const {
  if (Lead == 0)
    return divideRoundingUp(B, Trips, B.integer(Trips->Ty, int64_t(Batch) * Width));
  const Expr *Warp = B.integer(Trips->Ty, 32);
  const Expr *Warps =
      divideRoundingUp(B, B.binary(Operator::Add, Trips, B.integer(Trips->Ty, Lead)), Warp);
  return B.conditional(isLongRow(B, Trips), B.binary(Operator::Multiply, Warps, Warp), Trips);
}

Tiling::Layout Tiling::layoutOf(const LoopPlan &Loop, const Stage &Each) const {
  Layout Result;
  for (unsigned Axis : {X, Y, Chunk}) {
    if (!Each.Uses[Axis])
      continue;
    Result.Axes.push_back(Axis);
    const NestedLoop *Member = Axis == Chunk ? nullptr : &Loop.Nest[Members[Axis]];
    Result.Extents[Axis] =
        Member ? int64_t(Member->Batch) * Member->Width + Each.Reach[Axis].span() : ChunkTrips;
  }
  // A thread reads its neighbours along Y 16 bytes at a time, so those rows must stay aligned.
  unsigned Innermost = Result.Axes.front();
  uint64_t Padding = Innermost == Each.FetchedAlong ? 0 : Innermost == Y ? 16 : 4;
  Result.Pitch = Result.Extents[Innermost] + llvm::divideCeil(Padding, Each.Origin->Ty->Size);
  return Result;
}

const Expr *divideRoundingUp(const Builder &B, const Expr *Count, const Expr *Size) {
  const Expr *Slack = B.binary(Operator::Subtract, Size, B.integer(Size->Ty, 1));
  return constantValue(*Size) == 1
             ? Count
             : B.binary(Operator::Divide, B.binary(Operator::Add, Count, Slack), Size);
}

} // namespace gangway
