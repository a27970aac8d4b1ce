#include "Analysis/Memory/AccessTypes.h"

#include "IR/Walk.h"

namespace gangway {
using namespace ir;

namespace {

/// The lvalue of which Object is a member or an element; null if it is reached through a pointer.
const Expr *enclosing(const Expr &Object) {
  const bool IsPart = Object.Kind == ExprKind::Member || Object.Kind == ExprKind::Index;
  return IsPart && Object.operand().isLValue() ? &Object.operand() : nullptr;
}

bool isInUnion(const Expr &Object) {
  const Expr *Outer = enclosing(Object);
  return Outer && (Outer->Ty->IsUnion || isInUnion(*Outer));
}

/// The members on the way to Object, from the inside out. Neighbouring bit-fields are one memory
/// location, so a bit-field stands for the record that holds it.
llvm::SmallVector<const Expr *, 2> membersOf(const Expr &Object) {
  llvm::SmallVector<const Expr *, 2> Members;
  for (const Expr *Part = &Object; Part; Part = enclosing(*Part))
    if (Part->Kind == ExprKind::Member && !isBitField(*Part))
      Members.push_back(Part);
  return Members;
}

bool areDisjoint(const Field &One, const Field &Other) {
  const auto EndsBefore = [](const Field &First, const Field &Second) {
    return First.BitOffset < Second.BitOffset &&
           First.BitOffset + (First.Ty->Size * 8) <= Second.BitOffset;
  };
  return EndsBefore(One, Other) || EndsBefore(Other, One);
}

bool areAlike(const Expr *One, const Expr *Other) {
  if (!One || !Other)
    return One == Other;
  const auto IsSameMember = [](const Expr *Left, const Expr *Right) {
    return fieldOf(*Left) == fieldOf(*Right);
  };
  return One->Ty == Other->Ty && fieldOf(*One) == fieldOf(*Other) &&
         llvm::equal(membersOf(*One), membersOf(*Other), IsSameMember);
}

} // namespace

const Field *fieldOf(const Expr &Object) {
  return Object.Kind == ExprKind::Member ? &Object.operand().Ty->Fields[Object.Value] : nullptr;
}

bool isTypedScalar(const Expr &Object) {
  const bool IsCharacter = Object.Ty->Kind == TypeKind::Integer && Object.Ty->Size == 1;
  return Object.Ty->isScalar() && !IsCharacter && !isBitField(Object) && !isInUnion(Object);
}

bool areIncompatible(const Expr &One, const Expr &Other) {
  const auto Part = [](const Type *Ty) { return Ty->Kind == TypeKind::Complex ? Ty->Element : Ty; };
  const Type *Left = Part(One.Ty), *Right = Part(Other.Ty);
  return isTypedScalar(One) && isTypedScalar(Other) &&
         (Left->Kind != Right->Kind || Left->Size != Right->Size);
}

bool areDistinctMembers(const Expr &One, const Expr &Other) {
  if (isInUnion(One) || isInUnion(Other))
    return false;
  // An array of complex numbers is also one of reals, and may start at any of them.
  const auto IsOneObject = [](const Expr &Whole) {
    return Whole.Ty->isRecord() || containingVariable(Whole);
  };
  for (const Expr *Left : membersOf(One))
    for (const Expr *Right : membersOf(Other))
      if (Left->operand().Ty == Right->operand().Ty && IsOneObject(Left->operand()) &&
          IsOneObject(Right->operand()) && areDisjoint(*fieldOf(*Left), *fieldOf(*Right)))
        return true;
  return false;
}

bool holdsArrayOf(const Type &Whole, const Expr &Object) {
  for (const Expr *Part = &Object; Whole.isArray() && Part; Part = enclosing(*Part))
    if (Part->Ty == Whole.Element)
      return true;
  return (Whole.isArray() && holdsArrayOf(*Whole.Element, Object)) ||
         llvm::any_of(Whole.Fields,
                      [&](const Field &Each) { return holdsArrayOf(*Each.Ty, Object); });
}

bool areAlike(const Reference &One, const Reference &Other) {
  return One.Where == Other.Where && areAlike(One.Object, Other.Object);
}

References withoutRepeats(const References &All) {
  References Kept;
  llvm::SmallDenseMap<Place, llvm::SmallVector<const Expr *, 2>> Seen;
  for (const Reference &Each : All) {
    llvm::SmallVector<const Expr *, 2> &Objects = Seen[Each.Where];
    if (llvm::none_of(Objects, [&](const Expr *Old) { return areAlike(Old, Each.Object); })) {
      Objects.push_back(Each.Object);
      Kept.insert(Each);
    }
  }
  return Kept;
}

} // namespace gangway
