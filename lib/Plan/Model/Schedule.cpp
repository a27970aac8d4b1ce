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

bool LaunchConditions::imply(const LaunchConditions &Others) const {
  const auto IsTested = [&](const auto &Pair) {
    return llvm::is_contained(MustNotOverlap, Pair) ||
           llvm::is_contained(MustNotOverlap, std::pair(Pair.second, Pair.first));
  };
  const auto IsAssumed = [&](const Expr *Wanted) {
    return llvm::any_of(Assumptions, [&](const Expr *Own) { return equal(*Own, *Wanted); });
  };
  return llvm::all_of(Others.MustNotOverlap, IsTested) &&
         llvm::all_of(Others.Assumptions, IsAssumed) && Others.Aligned.empty() &&
         Others.InBounds.empty() && Others.Flags.empty() &&
         llvm::all_of(Others.Pure, [&](const Function *Each) { return Pure.contains(Each); });
}

void LaunchConditions::add(const LaunchConditions &More) {
  llvm::append_range(MustNotOverlap, More.MustNotOverlap);
  for (const Expr *New : More.Assumptions)
    if (llvm::none_of(Assumptions, [&](const Expr *Known) { return equal(*Known, *New); }))
      Assumptions.push_back(New);
  Aligned.insert_range(More.Aligned);
  InBounds.insert_range(More.InBounds);
  Flags.insert_range(More.Flags);
  Pure.insert_range(More.Pure);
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
