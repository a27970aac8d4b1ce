#include "Plan/Model/Operators.h"
#include "IR/Intrinsics.h"

namespace gangway {

using namespace ir;

const Expr *identityOf(const Builder &B, ReductionOperator Op, const Type *Stored) {
  const Type *Ty = B.M.valueType(Stored);
  switch (Op) {
  case ReductionOperator::Add:
  case ReductionOperator::Or:
  case ReductionOperator::Xor:
  case ReductionOperator::LogicalOr:
    return B.cast(Ty, B.integer(B.int32(), 0));
  case ReductionOperator::Multiply:
  case ReductionOperator::LogicalAnd:
    return B.cast(Ty, B.integer(B.int32(), 1));
  case ReductionOperator::And:
    return B.cast(Ty, B.integer(B.int32(), -1));
  case ReductionOperator::MaxNumber:
  case ReductionOperator::MinNumber:
    return B.cast(Ty, B.floating(B.M.floatType(4), std::numeric_limits<double>::quiet_NaN()));
  case ReductionOperator::Max:
  case ReductionOperator::Min:
  case ReductionOperator::MaxOrNan:
  case ReductionOperator::MinOrNan:
    return B.intrinsic(statedOperator(Op) == ReductionOperator::Max ? Intrinsic::Lowest
                                                                    : Intrinsic::Highest,
                       Ty, {B.zero(Ty)});
  }
  llvm_unreachable("every operator has an identity");
}

const Expr *accumulate(const Builder &B, ReductionOperator Op, const Expr *Target,
                       const Expr *Value) {
  if (Op == ReductionOperator::Add && Target->Ty == Value->Ty && Value->Ty->Kind != TypeKind::Bool)
    return B.assign(Target, Value, Operator::Add);
  return B.assign(Target, B.intrinsic(Intrinsic::Combine, Op, Value->Ty, {B.load(Target), Value}));
}

} // namespace gangway
