#include "Analysis/Memory/Aliasing.h"

#include "Analysis/Memory/AccessTypes.h"
#include "Analysis/Memory/AliasRules.h"
#include "llvm/ADT/STLExtras.h"

namespace gangway {
using namespace ir;

namespace {

/// The place of Block, if the pointers that lead there are those that the scope starts with.
std::optional<Place> placeOf(const Base &Block, const AccessList &List) {
  if (!Block.Root || (!Block.isVariable() && List.OfScope.Declared.contains(Block.Root)))
    return std::nullopt;
  return Place{Block.Root, std::min<unsigned>(Block.Hops.size(), Place::ManyHops),
               std::min(Block.SoleHops, Place::ManyHops), Block.Via};
}

/// Null if the access is not simply of an lvalue, as for `memcpy`.
const Expr *lvalueOf(const Access &One) {
  return One.Object->isLValue() && One.Object->Ty->Size == One.Size ? One.Object : nullptr;
}

/// The bytes by which Walker moves from one iteration to the next, if it takes an element of an
/// array in each while Lone is a variable or a member. No array of two or more scalars holds one of
/// those, and a loop with one iteration has no dependences.
std::optional<Polynomial> paceBeside(const Access &Walker, const Access &Lone,
                                     const SymbolTable &Symbols) {
  const Expr *Element = lvalueOf(Walker), *Single = lvalueOf(Lone);
  if (!Element || !Single || !isTypedScalar(*Element) || !isTypedScalar(*Single) ||
      Element->Kind == ExprKind::Member || Walker.Target.isLost() || Walker.IsConditional ||
      !Lone.Offset.constant() ||
      llvm::any_of(Walker.Target.Hops, [&](const Polynomial &Hop) { return Symbols.varies(Hop); }))
    return std::nullopt;
  const bool IsLone = Single->Kind == ExprKind::Member
                          ? Single->operand().Ty->isRecord()
                          : Single->Kind == ExprKind::Variable && !Single->Var->IsReference;
  const Polynomial Pace = Symbols.slope(Walker.Offset);
  // The test of a write against itself shows that it moves.
  if (IsLone && Walker.IsWrite)
    return Pace == 0 ? std::nullopt : std::optional<Polynomial>(1);
  return IsLone && Pace != 0 && !Symbols.isSlopeRough(Walker.Offset) && Symbols.isKnownAtEntry(Pace)
             ? std::optional(Pace)
             : std::nullopt;
}

/// Whether Marked goes through a restrict pointer that the scope declares, and Other surely does
/// not go through a copy of that.
bool isRestrictedAgainst(const Base &Marked, const Base &Other, const AccessList &List) {
  return Marked.Restrict && Marked.Restrict != Other.Restrict &&
         (Other.Restrict || (placeOf(Other, List) && (Other.isVariable() || Other.isPointee())));
}

} // namespace

References referencesOf(const Access &One, const AccessList &List, const AliasOracle &Aliases) {
  References Found;
  if (const std::optional<Place> Where = placeOf(One.Target, List)) {
    Found.insert({*Where, lvalueOf(One)});
  } else if (!One.Call && lvalueOf(One)) {
    Found = Aliases.referencesTo(*One.Object);
  } else {
    const Footprint Whole = Aliases.footprintOf(One.Call ? *One.Call : *One.Object);
    for (const Reference &Each : One.IsWrite ? Whole.Writes : Whole.Reads)
      Found.insert({Each.Where, lvalueOf(One)});
  }
  return Found;
}

AccessRelation relateAccesses(const Access &One, const Access &Other, const AccessList &List,
                              const AliasOracle &Aliases) {
  const Base &Left = One.Target, &Right = Other.Target;
  if (Left == Base{} || Right == Base{})
    return {AliasAnswer::no()};
  const auto Varies = [&](const Polynomial &Hop) { return List.Symbols.varies(Hop); };
  const AliasAnswer Blocks =
      Aliases.mayAlias(referencesOf(One, List, Aliases), referencesOf(Other, List, Aliases));
  if (Blocks.isNo())
    return {Blocks};
  if (Left == Right && llvm::none_of(Left.Hops, Varies))
    return {.StartAlike = true};
  if (isRestrictedAgainst(Left, Right, List) || isRestrictedAgainst(Right, Left, List))
    return {AliasAnswer::no()};

  const AliasOracle::Rules &Known = Aliases.rules();
  const std::optional<Place> Here = placeOf(Left, List), There = placeOf(Right, List);
  if (Here && There && Here->coarse() == There->coarse() && Left.Hops.size() == Right.Hops.size() &&
      Known.hasSeparateRows(*Here) && Known.hasSeparateRows(*There))
    return {Blocks, true, Left.Hops.size()};
  // Containers that lie in containers are the same only if they lie at the same place.
  if (Here && There && Known.areSameOrApart(Known.describe(*Here), Known.describe(*There)))
    return {Blocks, true, std::max(std::min(Left.SoleHops, Right.SoleHops), 1U) - 1};
  // The first iteration may store to the loop's bound, and so be the only one.
  const auto IsBound = [](const Access &Each) {
    return Each.IsInHeader && Each.Target.isVariable();
  };
  if (Known.M.TypesMayAlias || (!Blocks.isMaybe() && (IsBound(One) || IsBound(Other))))
    return {Blocks};
  std::optional<Polynomial> Pace = paceBeside(One, Other, List.Symbols);
  Pace = Pace ? Pace : paceBeside(Other, One, List.Symbols);
  return Pace && Pace->constant() ? AccessRelation{AliasAnswer::no()}
                                  : AccessRelation{.Blocks = Blocks, .ApartUnlessZero = Pace};
}

bool mayOverwrite(const Access &Write, const Access &Load, const AliasOracle &Aliases) {
  const auto Plain = [](const Access &One) {
    return Reference{{One.Target.Root, std::min<unsigned>(One.Target.Hops.size(), Place::ManyHops)},
                     lvalueOf(One)};
  };
  // The test refuses other pairs, or has the launcher keep them apart.
  const bool AreComparable = (Write.Target.Root == Load.Target.Root &&
                              Write.Target.Hops.size() == Load.Target.Hops.size()) ||
                             (Write.Target.SoleHops != 0 && Load.Target.SoleHops != 0);
  if (!AreComparable || Aliases.mayAlias(Plain(Write), Plain(Load)).isNo())
    return false;
  const std::optional<int64_t> Written = Write.Offset.constant(), Loaded = Load.Offset.constant();
  return !Written || !Loaded ||
         (*Written < *Loaded + static_cast<int64_t>(Load.Size) &&
          *Loaded < *Written + static_cast<int64_t>(Write.Size));
}

} // namespace gangway
