#include "Plan/Data/Captures.h"

#include "Analysis/Memory/OtherNames.h"
#include "Analysis/Memory/Sections.h"
#include "Plan/Data/Pointers.h"

namespace gangway {

using namespace ir;

namespace {

bool isOwnedByGangs(const Region &Region, const Variable &Var) {
  return findItem(Region.Firstprivates, Var) || findItem(Region.Privates, Var) ||
         findItem(Region.Reductions, Var);
}

/// Whether kernels might otherwise keep the variable in registers.
bool isSmall(const Variable &Var) { return Var.Ty->isScalar() || Var.Ty->isRecord(); }

} // namespace

bool isInDataClause(const Construct &Construct, const Capture &Variable) {
  return Variable.VisibleClause == DataItem::RootPart::Whole ||
         llvm::any_of(Construct.Data, [&](const DataItem &Item) {
           return Item.Root == Variable.Var && Item.Part == DataItem::RootPart::Whole;
         });
}

const PrivateItem *findItem(llvm::ArrayRef<PrivateItem> Items, const Variable &Var) {
  const auto *Found =
      llvm::find_if(Items, [&](const PrivateItem &Item) { return Item.Object->Var == &Var; });
  return Found == Items.end() ? nullptr : Found;
}

AliasFacts aliasFactsOf(const Construct &Construct) {
  const Region &Region = *Construct.Compute;
  AliasFacts Facts = factsOf(Region);
  for (const Capture &Each : Region.Captures) {
    // Only a kernels construct copies its scalars; the others make them firstprivate.
    const bool IsFirstprivate = Each.Var->Ty->isScalar() &&
                                Construct.Kind != ConstructKind::Kernels &&
                                !isInDataClause(Construct, Each);
    if (IsFirstprivate || isOwnedByGangs(Region, *Each.Var))
      Facts.OwnCopies.insert(Each.Var);
  }
  return Facts;
}

std::vector<LoneVariable> findLoneVariables(const Construct &Construct, const AliasOracle &Cautious,
                                            const Uses &All) {
  std::vector<LoneVariable> Found;
  for (const Capture &Each : Construct.Compute->Captures) {
    const OtherNames Names =
        isSmall(*Each.Var) ? findOtherNames(Cautious, All, Each) : OtherNames();
    if (Names.empty() || Names.IsNamedByCallee)
      continue;
    LoneVariable &Lone = Found.emplace_back(&Each, Names.Variables);
    Lone.HasUnseenPointers = Names.HasUnseenPointers;
    for (const auto &[Record, Member] : Names.Members) {
      const PointerOffsets Offsets = findPointers(*Record->Ty, Member);
      Lone.HasUnseenPointers |= !Offsets.AreAll;
      for (const uint64_t Offset : Offsets.List)
        Lone.Members.emplace_back(Record, Offset);
    }
  }
  return Found;
}

VariableSet describeCaptures(LoopContext &Context) {
  const Construct &Construct = *Context.Construct;
  const Region &Region = *Construct.Compute;
  const Uses &All = Context.Use.ofFinal(*Region.Body);
  Context.Written = All.Written;
  VariableSet ByValue;
  for (const Capture &Each : Region.Captures) {
    const Variable &Var = *Each.Var;
    if (isOwnedByGangs(Region, Var)) {
      Context.GangOwned.insert(&Var);
      if (findItem(Region.Firstprivates, Var) && Var.Ty->isScalar())
        ByValue.insert(&Var);
      continue;
    }
    const bool IsKernels = Construct.Kind == ConstructKind::Kernels;
    const bool IsCopied = !Var.Ty->isScalar() || IsKernels || isInDataClause(Construct, Each);
    if (isSmall(Var) && IsCopied &&
        (!Context.Aliases->otherNamesOf(Var).empty() ||
         (All.AddressTaken.contains(&Var) && Context.Sections->comparesAddressOf(Var)) ||
         Context.Sections->reachesNeighboursOf(Var)))
      Context.Aliased.insert(&Var);
    if (Var.Ty->IsClosure) {
      ByValue.insert(&Var);
    } else if (Var.Ty->isScalar() &&
               (isInDataClause(Construct, Each) || Context.Aliased.contains(&Var))) {
      Context.LiveOut.insert(&Var);
    } else if (Var.Ty->isScalar()) {
      ByValue.insert(&Var);
      if (IsKernels && Each.LiveAfter && !Each.VisibleDeviceptr)
        Context.LiveOut.insert(&Var);
    }
  }
  return ByValue;
}

} // namespace gangway
