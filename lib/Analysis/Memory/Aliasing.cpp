#include "Analysis/Memory/Aliasing.h"
#include "llvm/ADT/STLExtras.h"

namespace gangway {
using namespace ir;

namespace {

bool isInUnion(const Expr &Object) {
  if (Object.Kind != ExprKind::Member && Object.Kind != ExprKind::Index)
    return false;
  const Expr &Outer = Object.operand();
  return Outer.isLValue() && (Outer.Ty->IsUnion || isInUnion(Outer));
}

/// Whether the access is of one scalar of a known type.
bool isTyped(const Access &One) {
  const Expr &Object = *One.Object;
  return Object.isLValue() && Object.Ty->isScalar() && Object.Ty->Size == One.Size &&
         !isInUnion(Object);
}

/// Whether C forbids reaching one object through both types.
bool areIncompatible(const Access &One, const Access &Other) {
  if (!isTyped(One) || !isTyped(Other))
    return false;
  auto Plain = [](const Type *Ty) { return Ty->Kind == TypeKind::Complex ? Ty->Element : Ty; };
  const Type *Left = Plain(One.Object->Ty), *Right = Plain(Other.Object->Ty);
  auto IsCharacter = [](const Type *Ty) { return Ty->Kind == TypeKind::Integer && Ty->Size == 1; };
  return !IsCharacter(Left) && !IsCharacter(Right) &&
         (Left->Kind != Right->Kind || Left->Size != Right->Size);
}

/// Whether they lie in different fields of one kind of record: `p[i].x` and `q[j].y`.
bool areDistinctFields(const Expr &One, const Expr &Other) {
  auto Outward = [](const Expr *Object) {
    return Object->Kind != ExprKind::Variable && Object->operand().isLValue() ? &Object->operand()
                                                                              : nullptr;
  };
  if (!One.isLValue() || !Other.isLValue() || isInUnion(One) || isInUnion(Other))
    return false;
  for (const Expr *Left = &One; Left; Left = Outward(Left))
    for (const Expr *Right = &Other; Right; Right = Outward(Right))
      if (Left->Kind == ExprKind::Member && Right->Kind == ExprKind::Member &&
          Left->operand().Ty == Right->operand().Ty && Left->Value != Right->Value)
        return true;
  return false;
}

/// Whether Walker steps through an array, which the variable or the field in Lone is not part of.
bool walksPast(const Access &Walker, const Access &Lone, const SymbolTable &Symbols) {
  ExprKind Kind = Lone.Object->Kind;
  return Symbols.varies(Walker.Offset) && Walker.Object->isLValue() &&
         Walker.Object->Kind != ExprKind::Member && Walker.Object->Ty->isScalar() &&
         !Walker.Target.isLost() && Lone.Offset.constant() && isTyped(Lone) &&
         (Kind == ExprKind::Member ||
          (Kind == ExprKind::Variable && !Lone.Object->Var->IsReference));
}

/// Whether a pointer into Pointed is known not to lead into the variable Var.
bool cannotReach(const Base &Pointed, const Variable &Var, const AccessList &List,
                 const DependenceQuery &Query) {
  bool IsLocal = List.OfScope.Declared.contains(&Var) || Query.Unaliased.contains(&Var);
  return IsLocal && (Pointed.isPointee() || !List.OfScope.AddressTaken.contains(&Var));
}

bool areDistinctVariables(const Variable &One, const Variable &Other, const AccessList &List,
                          const DependenceQuery &Query) {
  auto IsLocal = [&](const Variable &Var) {
    return List.OfScope.Declared.contains(&Var) || Query.Unaliased.contains(&Var);
  };
  return &One != &Other &&
         (!(One.IsReference || Other.IsReference) || IsLocal(One) || IsLocal(Other));
}

/// The elements of two containers are the same or wholly apart, as the containers are.
Aliasing aliasingOfContainers(const Base &Left, const Base &Right, const AccessList &List,
                              const DependenceQuery &Query) {
  // What a container in the region holds may be a mere copy of another's pointer.
  auto IsInVariable = [&](const Base &Block) {
    return Block.OwningHops == Block.Hops.size() && !List.OfScope.Declared.contains(Block.Root);
  };
  if (IsInVariable(Left) && IsInVariable(Right)) {
    if (areDistinctVariables(*Left.Root, *Right.Root, List, Query))
      return Aliasing::Never;
    if (Left.Root == Right.Root)
      return Left.Hops.size() == Right.Hops.size() ? Aliasing::SameRows : Aliasing::Never;
  }
  return Aliasing::SameBlock;
}

/// Whether the host can tell the extent of Block from its root.
bool isTestable(const Base &Block, const Uses &Scope) {
  if (!Block.Root || Scope.Declared.contains(Block.Root))
    return false;
  if (Block.isPointee())
    return !Scope.Stored.contains(Block.Root);
  return Block.isVariable() && !Block.Root->Ty->isPointer();
}

} // namespace

Aliasing aliasing(const Access &One, const Access &Other, const AccessList &List,
                  const DependenceQuery &Query) {
  const Base &Left = One.Target, &Right = Other.Target;
  auto Varies = [&](const Polynomial &Hop) { return List.Symbols.varies(Hop); };
  if ((!Left.Root && !Left.isLost()) || (!Right.Root && !Right.isLost()) ||
      areDistinctFields(*One.Object, *Other.Object))
    return Aliasing::Never;
  if (Left == Right && llvm::none_of(Left.Hops, Varies))
    return Aliasing::SameBlock;
  if (Left.isVariable() && Right.isVariable()
          ? areDistinctVariables(*Left.Root, *Right.Root, List, Query)
          : (Left.isVariable() && cannotReach(Right, *Left.Root, List, Query)) ||
                (Right.isVariable() && cannotReach(Left, *Right.Root, List, Query)))
    return Aliasing::Never;

  // A pointer that we have lost track of may be a converted copy of any other.
  if (Left.isLost() || Right.isLost()) {
    bool AreBothRestrict = Left.IsRestrict && Right.IsRestrict && Left != Right;
    return AreBothRestrict || areIncompatible(One, Other) ? Aliasing::Never : Aliasing::Unknown;
  }
  if (areIncompatible(One, Other) || walksPast(One, Other, List.Symbols) ||
      walksPast(Other, One, List.Symbols))
    return Aliasing::Never;
  bool AreAlike = Left.Root == Right.Root && Left.Hops.size() == Right.Hops.size();
  if (Query.PointersNeverAlias || (Left.IsRestrict && Right.IsRestrict))
    return AreAlike ? Aliasing::SameRows : Aliasing::Never;

  if (Left.OwningHops && Right.OwningHops)
    return aliasingOfContainers(Left, Right, List, Query);

  bool IsTestable = isTestable(Left, List.OfScope) && isTestable(Right, List.OfScope);
  if (Left.IsRestrict || Right.IsRestrict) {
    // A plain pointer variable may have been derived from the restrict one: `q = p + 1`.
    const Base &Plain = Left.IsRestrict ? Right : Left;
    if (!Plain.isPointee() || Plain.Root->IsParameter)
      return AreAlike ? Aliasing::SameRows : Aliasing::Never;
  }
  return IsTestable && Left.Root != Right.Root ? Aliasing::Testable : Aliasing::Unknown;
}

bool mayOverwrite(const Access &Write, const Access &Load) {
  if (Write.Target.Hops.size() != Load.Target.Hops.size() ||
      areDistinctFields(*Write.Object, *Load.Object))
    return false;
  if (Write.Target != Load.Target)
    return !areIncompatible(Write, Load);
  std::optional<int64_t> Written = Write.Offset.constant(), Loaded = Load.Offset.constant();
  return !Written || !Loaded ||
         (*Written < *Loaded + static_cast<int64_t>(Load.Size) &&
          *Loaded < *Written + static_cast<int64_t>(Write.Size));
}

} // namespace gangway
