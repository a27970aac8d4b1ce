#include "Plan/Model/Operators.h"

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
  case ReductionOperator::Max:
  case ReductionOperator::Min:
    return B.builtin(Op == ReductionOperator::Max ? "gangway::lowest" : "gangway::highest", Ty,
                     {B.zero(Ty)});
  }
  llvm_unreachable("every operator has an identity");
}

std::string preludeOperator(ReductionOperator Op) {
  static constexpr const char *Names[] = {"sum",     "product",     "maximum",
                                          "minimum", "bit_and",     "bit_or",
                                          "bit_xor", "logical_and", "logical_or"};
  return std::string("gangway::") + Names[static_cast<unsigned>(Op)];
}

const Expr *accumulate(const Builder &B, ReductionOperator Op, const Expr *Target,
                       const Expr *Value) {
  if (Op == ReductionOperator::Add && Target->Ty == Value->Ty && Value->Ty->Kind != TypeKind::Bool)
    return B.assign(Target, Value, Operator::Add);
  return B.assign(Target,
                  B.builtin(preludeOperator(Op) + "::of", Value->Ty, {B.load(Target), Value}));
}

} // namespace gangway
