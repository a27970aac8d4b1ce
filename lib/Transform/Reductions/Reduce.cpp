#include "Transform/Reductions/Reduce.h"
#include "IR/Effects.h"
#include "IR/Intrinsics.h"
#include "Plan/Model/Operators.h"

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
                    const ThreadGroup &Sharing) {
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

bool identityReplacesNan(ReductionOperator Op, const Type &Ty) {
  return Ty.isFloating() && (Op == ReductionOperator::Max || Op == ReductionOperator::Min);
}

Stmt *whereUpdated(const Builder &B, const PrivateItem &Item, const Expr *Total, Stmt *Update) {
  using enum ReductionOperator;
  // With a clause, the logical operators turn their target into 0 or 1 even with the identity.
  const bool IsLogical = Item.Op == LogicalAnd || Item.Op == LogicalOr;
  const bool MayBeAbsent = !Item.Length && Item.Object->Ty->isScalar() && isInMemory(*Item.Object);
  // -0.0 + 0 is 0, and a complex infinity times 1 has a NaN in it.
  const bool IsFragile = Item.IsInferred && (Total->Ty->Kind == TypeKind::Complex ||
                                             (Total->Ty->isFloating() && Item.Op == Add));
  if ((!MayBeAbsent && !IsFragile && !identityReplacesNan(Item.Op, *Total->Ty)) ||
      (IsLogical && !Item.IsInferred))
    return Update;
  return B.ifThen(Item.Op == MaxNumber || Item.Op == MinNumber
                      ? B.binary(Operator::Equal, Total, Total)
                      : B.binary(Operator::NotEqual, Total, identityOf(B, Item.Op, Total->Ty)),
                  Update);
}

const Expr *reduceOver(const Builder &B, const ThreadGroup &Group, ReductionOperator Op,
                       const Expr *Value) {
  if (Group.isThread())
    return Value;
  return B.intrinsic(Intrinsic::Reduce, Op, Value->Ty, {Group.handle(B), Value});
}

} // namespace gangway
