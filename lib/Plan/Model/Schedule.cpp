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

void LaunchConditions::add(const LaunchConditions &More) {
  llvm::append_range(MustNotOverlap, More.MustNotOverlap);
  llvm::append_range(Assumptions, More.Assumptions);
  Aligned.insert_range(More.Aligned);
  InBounds.insert_range(More.InBounds);
  Flags.insert_range(More.Flags);
}

bool Schedule::privatizes(const Variable &Var) const {
  return any([&](const LoopPlan &Loop) {
    return llvm::any_of(Loop.Privates,
                        [&](const PrivatePlan &Each) { return Each.Item.Object->Var == &Var; });
  });
}

const Expr *divideRoundingUp(const Builder &B, const Expr *Count, const Expr *Size) {
  const Expr *Slack = B.binary(Operator::Subtract, Size, B.integer(Size->Ty, 1));
  return constantValue(*Size) == 1
             ? Count
             : B.binary(Operator::Divide, B.binary(Operator::Add, Count, Slack), Size);
}

} // namespace gangway
