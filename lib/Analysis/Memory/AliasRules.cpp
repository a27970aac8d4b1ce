#include "Analysis/Memory/AliasRules.h"

#include "Analysis/Memory/AccessTypes.h"
#include "IR/SafePointers.h"
#include "IR/Walk.h"

namespace gangway {
using namespace ir;
using Copied = Variable::Copied;

namespace {

/// A region and the functions that it calls have a Variable each for one global.
const void *identityOf(const Variable *Var) { return Var && Var->Identity ? Var->Identity : Var; }

/// Whether the place is a variable's own storage, which no other variable's overlaps.
bool isNamedObject(const Place &Where) {
  return Where.Root && Where.Hops == 0 && !Where.Root->IsReference;
}

bool isPointee(const Place &Where) {
  return Where.Root && Where.Hops == 1 && Where.Root->Ty->isPointer();
}

bool isInContainer(const Place &Where) { return Where.Via && Where.Via->Owns; }

bool isOutsideContainers(const Place &Where) {
  return isNamedObject(Where) && !Where.Root->IsOwned;
}

bool isRestrictRow(const Place &Where) {
  return Where.Root && Where.Root->RestrictRows && Where.Hops > 1 &&
         Where.Root->Ty->Element->isPointer() && [&] {
           const Type *Element = Where.Root->Ty;
           while (Element->isPointer())
             Element = Element->Element;
           return !holdsPointer(*Element);
         }();
}

unsigned soleHopsOf(const Place &Where) {
  return isRestrictRow(Where) ? Where.Hops - 1 : Where.SoleHops;
}

/// Whether the names leave it open that they are of one place.
bool mayBeOnePlace(const Place &One, const Place &Other) {
  return identityOf(One.Root) == identityOf(Other.Root) && One.Hops == Other.Hops &&
         (!One.Via || !Other.Via || One.Via == Other.Via);
}

/// Whether the code plainly reaches one block in both places. A program that then uses two types
/// is punning, and gets what it means.
bool isPlainlyOneBlock(const Place &One, const Place &Other) {
  return One.Root && One == Other && One.Hops < Place::ManyHops;
}

/// Allocated memory takes the type of what is stored in it, so that a loop may turn floats into
/// ints in place. A variable, a member and a pointer stay what they are.
bool keepsItsType(const Place &Where, const Expr &Object) {
  return (Where.Root && Where.Hops == 0) || fieldOf(Object) || Object.Ty->isPointer();
}

/// The reference `first`, if Node is `(&first)[i]` or `&first + i`.
const Variable *steppedReference(const Expr &Node) {
  const bool Steps =
      Node.Kind == ExprKind::Index || (Node.Kind == ExprKind::Binary && Node.Ty->isPointer());
  const Variable *Var =
      Steps && Node.operand().Kind == ExprKind::AddressOf ? Node.operand().operand().Var : nullptr;
  return Var && Var->IsReference ? Var : nullptr;
}

} // namespace

AliasOracle::Rules::Rules(FunctionSummaries &Functions, const Stmt &Scope, const AliasFacts &Given)
    : M(Functions.M), Walk(Functions, PointsTo::Detail::Full), Facts(Given) {
  Walk.collect(Scope);
  for (const Global &Each : M.Globals) {
    Globals[Each.Var] = &Each;
    Mentioned.insert(Each.Var);
  }
  for (const Variable *Var : Walk.Found.Rest.Declared)
    if (!Globals.contains(Var))
      Declared.insert(Var);
  Mentioned.insert_range(Declared);
  forEachExpr(Scope, [&](const Expr &Node) {
    Mentioned.insert(Node.Var);
    if (const Variable *Var = steppedReference(Node))
      Unmeasured.insert(Var);
  });
  for (const Reference &Each : Walk.Found.Written)
    if (Each.Where.Hops == 0)
      Stored.insert(Each.Where.Root);

  Places LetOut;
  for (const auto &[Holder, Targets] : Walk.Found.Holds) {
    const bool IsStandIn = Holder.Hops != 0 && Declared.contains(Holder.Root) && !isLocal(Holder);
    if (isLocal(Holder) || IsStandIn)
      continue;
    LetOut.insert_range(Targets);
    Redirects |= !Holder.isAnywhere();
  }
  for (const Place &Each : Walk.reachableFrom(LetOut))
    Escaped.insert(Each.coarse());
  Redirects |= llvm::any_of(Walk.Found.Written, [](const Reference &Each) {
    return Each.Where.isAnywhere() && (!Each.Object || holdsPointer(*Each.Object->Ty));
  });
}

bool AliasOracle::Rules::isOwnVariable(const Variable *Var) const {
  return Declared.contains(Var) || Facts.Parameters.contains(Var) ||
         Facts.OwnCopies.contains(Var) || (Var->Temporary && !Mentioned.contains(Var));
}

bool AliasOracle::Rules::isLocal(const Place &Where) const {
  if (Where.Hops == 0)
    return !Where.Root || isOwnVariable(Where.Root);
  return Where.Hops == 1 && Walk.Allocated.contains(Where.Root);
}

std::optional<Place> AliasOracle::Rules::settle(const Place &Found) const {
  if (!Found.Root || Found.Hops == 0 || isLocal(Found))
    return Found;
  if (!Mentioned.contains(Found.Root))
    return Place::anywhere();
  if (!Declared.contains(Found.Root))
    return Found;
  const Place Holder{Found.Root, Walk.Allocated.contains(Found.Root) ? 1U : 0U};
  return Escaped.contains(Holder) ? std::optional(Place::anywhere()) : std::nullopt;
}

Block AliasOracle::Rules::describe(const Place &Where) const {
  Block Result{.Where = Where,
               .IsLocal = isLocal(Where),
               .IsUnaliased =
                   isLocal(Where) || (Where.Hops == 0 && Facts.Unaliased.contains(Where.Root)),
               .HasEscaped = Escaped.contains(Where.coarse()),
               .IsIndirect = Where.Hops != 0 && !isLocal(Where)};
  const Variable *Root = Where.Root;
  if (!Root || Result.IsLocal)
    return Result;
  if (Where.Hops == 0 && Unmeasured.contains(Root)) {
    Result.IsUnaliased = false;
    return Result;
  }
  if (isPointee(Where))
    Result.IsIndirect = Redirects && (!describe({Root}).IsUnaliased || Escaped.contains({Root}));
  // The launcher knows only what the region captures.
  Result.IsTestable = !Globals.contains(Root) && !Facts.Parameters.contains(Root) &&
                      (isPointee(Where) ? !Result.IsIndirect && !Stored.contains(Root)
                                        : Where.Hops == 0 && !Root->Ty->isPointer());
  findRestrict(Result);
  return Result;
}

void AliasOracle::Rules::findRestrict(Block &Described) const {
  const Place &Where = Described.Where;
  const Variable &Root = *Where.Root;
  Described.Copies =
      Facts.Parameters.contains(&Root) || Root.IsExclusive ? Copied::Nowhere : Root.Copies;
  if (isPointee(Where)) {
    if (((Root.Restrict && trustsPromises()) || Root.IsExclusive) && !Described.IsIndirect)
      Described.Restrict = identityOf(&Root);
  } else if (!trustsPromises()) {
    return;
  } else if (isRestrictRow(Where) || (Where.Via && Where.Via->Restrict)) {
    // Many pointers share a field, and all rows share a name.
    Described.Restrict = Where.Via ? static_cast<const void *>(Where.Via) : this;
    // Whoever can reach the pointer may have copied it.
    Described.Copies = std::max(Described.Copies, Copied::ToMemory);
  }
  if (Described.HasEscaped)
    Described.Copies = std::max(Described.Copies, Copied::ToMemory);
}

/// Whether the pointer to Plain may have been worked out from the restrict pointer to Restricted.
bool AliasOracle::Rules::mayBeDerived(const Block &Plain, const Block &Restricted) const {
  if (isNamedObject(Plain.Where) || isInContainer(Plain.Where))
    return false;
  const Variable *Root = Plain.Where.Root;
  if (!Root)
    return Restricted.Copies != Copied::Nowhere;
  if (Plain.IsIndirect || Root->Identity)
    return Restricted.Copies >= Copied::ToMemory;
  if (Root->IsParameter || Facts.Parameters.contains(Root))
    return Restricted.Copies == Copied::ToParameters;
  return Restricted.Copies != Copied::Nowhere;
}

bool AliasOracle::Rules::areSameOrApart(const Block &One, const Block &Other) const {
  const bool AreRestrict = One.Restrict && One.Restrict == Other.Restrict && !isPointee(One.Where);
  return !Redirects && (AreRestrict || (isInContainer(One.Where) && isInContainer(Other.Where)));
}

bool AliasOracle::Rules::hasSeparateRows(const Place &Where) const {
  // A pointer variable is one pointer, but a record or an array may hold two that are equal.
  const unsigned Lone = Where.Root->Ty->isPointer() ? 1 : 0;
  return (M.SafePointers == SafeAll && trustsPromises()) ||
         (!Redirects && soleHopsOf(Where) + Lone >= Where.Hops);
}

/// Blocks that each have a sole pointer are the same only if those pointers are one object.
AliasAnswer AliasOracle::Rules::relateHolders(const Block &One, const Block &Other) const {
  if (One.Where.Hops == Place::ManyHops || Other.Where.Hops == Place::ManyHops)
    return {};
  // No container owns the one that owns it.
  if (One.Where.Root == Other.Where.Root && One.Where.Hops != Other.Where.Hops &&
      soleHopsOf(One.Where) == One.Where.Hops && soleHopsOf(Other.Where) == Other.Where.Hops)
    return AliasAnswer::no();
  const unsigned Peeled = std::min(soleHopsOf(One.Where), soleHopsOf(Other.Where));
  const auto HolderOf = [&](const Place &Where) { return Place{Where.Root, Where.Hops - Peeled}; };
  const Block Left = describe(HolderOf(One.Where)), Right = describe(HolderOf(Other.Where));
  // A copy of a record holds the same pointers as the original does.
  return Left.IsLocal || Right.IsLocal ? AliasAnswer() : relateBlocks(Left, Right);
}

/// Whether -Msafeptr covers the pair.
bool AliasOracle::Rules::arePromisedApart(const Block &One, const Block &Other) const {
  const Place &Left = One.Where, &Right = Other.Where;
  if (!trustsPromises() || !Left.Root || !Right.Root || One.HasEscaped || Other.HasEscaped ||
      Left.Hops + Right.Hops == 0)
    return false;
  const auto ClassOf = [&](const Block &Each) -> unsigned {
    const Variable &Root = *Each.Where.Root;
    if (Root.IsReference || Root.Temporary || (Each.Where.Hops != 0 && !isPointee(Each.Where)))
      return 0;
    if (Root.IsParameter || Facts.Parameters.contains(&Root))
      return SafeArguments;
    return Root.IsStatic ? SafeStatics : Root.Identity ? SafeGlobals : SafeLocals;
  };
  return M.SafePointers == SafeAll || (M.SafePointers & ClassOf(One) & ClassOf(Other)) != 0;
}

AliasAnswer AliasOracle::Rules::relateBlocks(const Block &One, const Block &Other) const {
  const Place &Left = One.Where, &Right = Other.Where;
  if (mayBeOnePlace(Left, Right))
    return {};
  if (One.IsUnaliased || Other.IsUnaliased) {
    const auto MayLeadTo = [](const Block &Pointed, const Block &Target) {
      return Pointed.IsIndirect && Target.HasEscaped;
    };
    return MayLeadTo(One, Other) || MayLeadTo(Other, One) ? AliasAnswer() : AliasAnswer::no();
  }
  if (isNamedObject(Left) && isNamedObject(Right))
    return AliasAnswer::no();
  if (arePromisedApart(One, Other))
    return AliasAnswer::no();

  if (areSameOrApart(One, Other))
    return relateHolders(One, Other);
  if (One.Restrict && Other.Restrict)
    return One.Restrict != Other.Restrict ? AliasAnswer::no() : AliasAnswer();
  if ((One.Restrict && !mayBeDerived(Other, One)) || (Other.Restrict && !mayBeDerived(One, Other)))
    return AliasAnswer::no();
  if ((isInContainer(Left) && isOutsideContainers(Right)) ||
      (isInContainer(Right) && isOutsideContainers(Left)))
    return AliasAnswer::no();

  if (One.IsTestable && Other.IsTestable && Left.Root != Right.Root)
    return AliasAnswer::noIfApart(*Left.Root, *Right.Root);
  return {};
}

AliasAnswer AliasOracle::Rules::relate(const Block &One, const Expr *Object, const Block &Other,
                                       const Expr *OtherObject, Order When) const {
  // One of the two accesses is a write, and nothing writes to a constant.
  for (const Place &Where : {One.Where, Other.Where})
    if (const Global *Named = Globals.lookup(Where.Root); Named && Named->IsConst && !Where.Hops)
      return AliasAnswer::no();
  AliasAnswer Answer = relateBlocks(One, Other);
  if (Answer.isNo() || !Object || !OtherObject)
    return Answer;

  const Variable *Whole = containingVariable(*Object);
  const bool AreInOneVariable = Whole && Whole == containingVariable(*OtherObject);
  if ((AreInOneVariable || !M.TypesMayAlias) && areDistinctMembers(*Object, *OtherObject))
    return AliasAnswer::no();
  if (M.TypesMayAlias || isPlainlyOneBlock(One.Where, Other.Where) ||
      !areIncompatible(*Object, *OtherObject))
    return Answer;
  if (When == Order::WriteThenRead || keepsItsType(One.Where, *Object) ||
      keepsItsType(Other.Where, *OtherObject) || isInContainer(One.Where) ||
      isInContainer(Other.Where))
    return AliasAnswer::no();
  return Answer;
}

} // namespace gangway
