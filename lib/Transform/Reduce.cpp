#include "Transform/Reduce.h"

namespace gangway {

using namespace ir;

Extent Extent::asSection(const Builder &B) const {
  if (Length || !Object->Ty->isArray())
    return *this;
  return {Object, B.integer(B.int64(), 0),
          B.integer(B.int64(), static_cast<int64_t>(Object->Ty->Count))};
}

const Expr *Extent::element(const Builder &B, const Expr *Position) const {
  return B.index(Object->Ty->isPointer() ? B.load(Object) : Object,
                 B.binary(Operator::Add, Lower, Position));
}

const Expr *Extent::address(const Builder &B) const {
  return B.addressOf(Length ? element(B, B.integer(B.int64(), 0)) : Object);
}

const Expr *Extent::bytes(const Builder &B) const {
  const Expr *Each = B.integer(B.int64(), static_cast<int64_t>(elementType()->Size));
  return Length ? B.binary(Operator::Multiply, Length, Each) : Each;
}

Stmt *forEachScalar(const Builder &B, llvm::ArrayRef<Extent> Extents, ScalarAction Action,
                    const Team &Sharing) {
  const Extent &First = Extents.front();
  const Type &Ty = *First.Object->Ty;
  llvm::SmallVector<Extent, 3> Parts;
  if (First.Length) {
    const Variable *Position = B.temporary("element", B.int64());
    for (const Extent &Each : Extents)
      Parts.push_back({Each.element(B, B.load(Position))});
    return B.forLoop(B.declare(Position, B.cast(B.int64(), Sharing.rank(B))),
                     B.binary(Operator::Less, B.load(Position), First.Length),
                     B.assign(B.variable(Position), Sharing.size(B), Operator::Add),
                     forEachScalar(B, Parts, Action));
  }
  if (Ty.isArray()) {
    for (const Extent &Each : Extents)
      Parts.push_back(Each.asSection(B));
    return forEachScalar(B, Parts, Action, Sharing);
  }
  Stmt *Result = B.block();
  if (Ty.isRecord()) {
    for (unsigned Number = 0; Number < Ty.Fields.size(); ++Number) {
      Parts.clear();
      for (const Extent &Each : Extents)
        Parts.push_back({B.member(Each.Object, Number)});
      Result->Children.push_back(forEachScalar(B, Parts, Action));
    }
  } else {
    llvm::SmallVector<const Expr *, 3> Scalars;
    for (const Extent &Each : Extents)
      Scalars.push_back(Each.Object);
    Result = Action(Scalars);
  }
  return Sharing.isThread() ? Result : B.ifThen(Sharing.isLeader(B), Result);
}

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

const Expr *reduceOver(const Builder &B, const Team &Group, ReductionOperator Op,
                       const Expr *Value) {
  if (Group.isThread())
    return Value;
  return B.builtin("gangway::reduce<" + preludeOperator(Op) + ">", Value->Ty,
                   {Group.handle(B), Value});
}

} // namespace gangway
