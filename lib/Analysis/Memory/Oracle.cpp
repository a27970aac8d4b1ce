// Turns code into references with the points-to analysis, and puts each pair of them to the rules.
#include "Analysis/Memory/Oracle.h"

#include "Analysis/Memory/AccessTypes.h"
#include "Analysis/Memory/AliasRules.h"
#include "IR/Walk.h"

namespace gangway {
using namespace ir;
using Order = AliasOracle::Rules::Order;

namespace {

AliasAnswer relateAll(const AliasOracle::Rules &Known, llvm::ArrayRef<Reference> First,
                      llvm::ArrayRef<Reference> Second, Order When) {
  AliasAnswer Answer = AliasAnswer::no();
  llvm::SmallVector<Block> Blocks;
  for (const Reference &Other : Second)
    Blocks.push_back(Known.describe(Other.Where));
  for (const Reference &One : First) {
    const Block Described = Known.describe(One.Where);
    for (const auto &[Other, OtherBlock] : llvm::zip(Second, Blocks))
      if ((Answer |= Known.relate(Described, One.Object, OtherBlock, Other.Object, When)).isMaybe())
        return Answer;
  }
  return Answer;
}

/// The references that are in Where, and the others.
std::pair<References, References> partition(const References &All, const Place &Where) {
  std::pair<References, References> Parts;
  for (const Reference &Each : All)
    (Each.Where.coarse() == Where ? Parts.first : Parts.second).insert(Each);
  return Parts;
}

Place placeThrough(const Variable &Var) { return {&Var, Var.Ty->isPointer() ? 1U : 0U}; }

} // namespace

AliasAnswer AliasAnswer::no() {
  AliasAnswer Answer;
  Answer.IsMaybe = false;
  return Answer;
}

AliasAnswer AliasAnswer::noIfApart(const Variable &One, const Variable &Other) {
  AliasAnswer Answer = no();
  Answer.Pairs.insert({&One, &Other});
  return Answer;
}

std::vector<VariablePair> AliasAnswer::conditionsBeyond(llvm::ArrayRef<VariablePair> Tested) const {
  llvm::SmallDenseSet<VariablePair> Met;
  for (const auto &[One, Other] : Tested)
    for (const VariablePair &Pair : {VariablePair(One, Other), VariablePair(Other, One)})
      if (Pairs.contains(Pair))
        Met.insert(Pair);
  std::vector<VariablePair> Rest;
  llvm::copy_if(Pairs, std::back_inserter(Rest),
                [&](const VariablePair &Pair) { return !Met.contains(Pair); });
  return Rest;
}

AliasAnswer &AliasAnswer::operator|=(const AliasAnswer &Other) {
  if (IsMaybe || Other.IsMaybe)
    return *this = AliasAnswer();
  for (const VariablePair &Pair : Other.Pairs)
    if (!Pairs.contains({Pair.second, Pair.first}))
      Pairs.insert(Pair);
  return *this;
}

AliasFacts factsOf(const Function &Code) {
  return {.Parameters{llvm::from_range, Code.Parameters}};
}

AliasFacts factsOf(const Region &Code) {
  AliasFacts Facts;
  for (const Capture &Each : Code.Captures)
    if (!Each.MayHaveOtherNames)
      Facts.Unaliased.insert(Each.Var);
  return Facts;
}

Footprint Footprint::withoutScalars() const {
  Footprint Rest = *this;
  for (References *List : {&Rest.Reads, &Rest.Writes})
    List->remove_if([](const Reference &Each) {
      return Each.Where.Root && Each.Where.Hops == 0 && Each.Where.Root->Ty->isScalar();
    });
  return Rest;
}

AliasOracle::AliasOracle(UseAnalysis &Use, const Stmt &Code, const AliasFacts &Facts)
    : Functions(*Use.Functions), Known(std::make_unique<Rules>(Functions, Code, Facts)),
      Scope(Code), Whole{settle(Known->summary().Read), settle(Known->summary().Written)} {
  for (References Footprint::*List : {&Footprint::Reads, &Footprint::Writes})
    for (const Reference &Each : Whole.*List) {
      const Variable *Root = Each.Where.Root;
      if (Root && Each.Where.Hops == 0)
        (ByVariable[Root].*List).insert(Each);
      if (!Root || Each.Where.Hops != 0 || Root->IsReference || Root->Identity)
        (Roaming.*List).insert(Each);
    }
}

AliasOracle::~AliasOracle() = default;

References AliasOracle::settle(const References &Found) const {
  References Settled;
  for (const Reference &Each : Found)
    if (const std::optional<Place> Where = Known->settle(Each.Where))
      Settled.insert({*Where, Each.Object});
  return withoutRepeats(Settled);
}

template <typename Node> Footprint AliasOracle::collect(const Node &Code) const {
  PointsTo Walk(Functions, PointsTo::Detail::Full, &Known->summary());
  Walk.collect(Code);
  return {settle(Walk.Found.Read), settle(Walk.Found.Written),
          Walk.Found.Rest.Atomic || Walk.Found.Rest.Volatile};
}

Footprint AliasOracle::footprintOf(const Stmt &Code) const { return collect(Code); }
Footprint AliasOracle::footprintOf(const Expr &Code) const { return collect(Code); }

References AliasOracle::referencesTo(const Expr &Object) const {
  References Found;
  for (const Place &Where :
       PointsTo(Functions, PointsTo::Detail::Full, &Known->summary()).locate(Object))
    Found.insert({Where, &Object});
  return settle(Found);
}

References AliasOracle::referencesThrough(const Variable &Var) const {
  Places Where;
  Where.insert({&Var});
  if (Var.Ty->isPointer())
    Where = PointsTo(Functions, PointsTo::Detail::Full, &Known->summary()).follow(Where);
  References Found;
  for (const Place &Each : Where)
    Found.insert({Each});
  return settle(Found);
}

AliasAnswer AliasOracle::mayAlias(const References &One, const References &Other) const {
  return relateAll(*Known, One.getArrayRef(), Other.getArrayRef(), Order::Any);
}

AliasAnswer AliasOracle::mayAlias(const Reference &One, const Reference &Other) const {
  return relateAll(*Known, One, Other, Order::Any);
}

AliasAnswer AliasOracle::mayFlow(const References &Written, const References &Read) const {
  return relateAll(*Known, Written.getArrayRef(), Read.getArrayRef(), Order::WriteThenRead);
}

AliasAnswer AliasOracle::mayConflict(const Footprint &One, const Footprint &Other) const {
  AliasAnswer Answer = mayAlias(One.Writes, Other.Writes);
  Answer |= mayAlias(One.Writes, Other.Reads);
  return Answer |= mayAlias(One.Reads, Other.Writes);
}

AliasAnswer AliasOracle::mayReachOtherwise(const Variable &Var, const Stmt &Part) const {
  return mayReachOtherwise(placeThrough(Var), Part);
}

AliasAnswer AliasOracle::mayReachItselfOtherwise(const Variable &Var, const Stmt &Part) const {
  return mayReachOtherwise(Place{&Var}, Part);
}

AliasAnswer AliasOracle::mayReachOtherwise(const Place &Own, const Stmt &Part) const {
  if (LastPart.first != &Part)
    LastPart = {&Part, footprintOf(Part)};
  const Footprint &Code = LastPart.second;
  // The code before Part may have left a copy of the pointer in another variable.
  if (&Part != &Scope && llvm::any_of(Code.Reads, [&](const Reference &Each) {
        const Variable *Holder = Each.Where.Root;
        return Holder && Holder != Own.Root && Each.Where.Hops == 0 &&
               Known->summary().Holds.lookup({Holder}).contains(Own) &&
               !anyStmt(Part, [&](const Stmt &Inner) { return Inner.Var == Holder; });
      }))
    return {};
  const auto [Reads, OtherReads] = partition(Code.Reads, Own);
  const auto [Writes, OtherWrites] = partition(Code.Writes, Own);
  return mayConflict({Reads, Writes}, {OtherReads, OtherWrites});
}

References AliasOracle::otherNamesOf(const Variable &Var) const {
  const Footprint Own = ByVariable.lookup(&Var), &Others = Var.IsReference ? Whole : Roaming;
  References Found;
  const auto Consider = [&](const References &Theirs, const References &Mine) {
    for (const Reference &Each : Mine.empty() ? llvm::ArrayRef<Reference>() : Theirs.getArrayRef())
      if (Each.Where != Place{&Var} &&
          !relateAll(*Known, Each, Mine.getArrayRef(), Order::Any).isNo())
        Found.insert(Each);
  };
  Consider(Others.Writes, Own.Reads);
  Consider(Others.Writes, Own.Writes);
  Consider(Others.Reads, Own.Writes);
  // A record may lend out an array that the scope never names, as a small-buffer container does.
  if (Var.Ty->isRecord() && ByVariable.contains(&Var))
    for (const Reference &Each : llvm::concat<const Reference>(Roaming.Reads, Roaming.Writes))
      if (Each.Where.Hops != 0 && Each.Object && holdsArrayOf(*Var.Ty, *Each.Object) &&
          !mayAlias(Reference{{&Var}}, Each).isNo())
        Found.insert(Each);
  return Found;
}

bool AliasOracle::mayChangeUnseen(const Variable &Var) const {
  return llvm::any_of(otherNamesOf(Var),
                      [&](const Reference &Each) { return Whole.Writes.contains(Each); });
}

bool AliasOracle::letsOut(const Variable &Var) const {
  return Known->describe(placeThrough(Var)).HasEscaped;
}

bool AliasOracle::mayBeLocal(const Reference &One) const {
  const Block Described = Known->describe(One.Where);
  return Described.IsLocal || (Described.IsIndirect && Known->letsLocalsOut());
}

} // namespace gangway
