#include "Checks/Warnings/SharedAccesses.h"

#include "Analysis/Loops/PairTest.h"
#include "IR/Printer.h"
#include "IR/Walk.h"

namespace gangway {

using namespace ir;

namespace {

/// The pairs grow with the square of the accesses to one array, so a huge kernel is checked in
/// part.
constexpr size_t MostAccessesPerArray = 128;

/// Whether Object lies in Whole, or in the elements that Whole points to.
bool isReachedFrom(const Expr &Object, const Expr &Whole) {
  return equal(Object, Whole) ||
         (!Object.Operands.empty() && isReachedFrom(Object.operand(), Whole));
}

bool isNamedBy(const Access &One, const PrivateItem &Item) {
  const bool IsOnlyPointer = Item.Object->Ty->isPointer() && !Item.Length;
  return Item.Object->Var == One.Target.Root ||
         (!IsOnlyPointer && isReachedFrom(*One.Object, *Item.Object));
}

bool repeats(const Access &One, const Access &Earlier) {
  return One.IsWrite == Earlier.IsWrite && One.Target == Earlier.Target &&
         One.Offset == Earlier.Offset && One.Guard.isIdentical(Earlier.Guard);
}

} // namespace

AccessList listAllAccesses(Module &M, UseAnalysis &Use, const AliasOracle &Aliases,
                           const Stmt &Code) {
  const auto IsSupplied = [&](const Variable &Var, const Uses &) { return !M.findGlobal(&Var); };
  return listAccesses(M, Use,
                      {.Scope = &Code,
                       .Aliases = &Aliases,
                       .Focus = &Code,
                       .IsSupplied = IsSupplied,
                       .ListsLoops = true});
}

Location placeOf(const Access &One) { return (One.Call ? One.Call : One.Object)->Loc; }

std::string quoted(const Access &One) {
  return "'" + toString(*One.Object) + "'" +
         (One.Call
              ? " (a part of '" + One.Target.Root->Name + "', in '" + One.Call->Callee->Name + "')"
              : "");
}

SharedAccesses::SharedAccesses(Module &M, UseAnalysis &Use, const AliasOracle &Aliases,
                               const Stmt &Code, const Schedule &Loops, const Region *Region)
    : List(listAllAccesses(M, Use, Aliases, Code)), Prover(M, List), Aliases(Aliases) {
  for (const LoopPlan &Each : llvm::make_second_range(Loops.Loops))
    for (const NestedLoop &Member : Each.Nest)
      Partitions[Member.Loop] = &Each;
  noteAssignments(Code);
  for (const Access &One : List.Accesses) {
    if (!isShared(One, Loops, Region) || !Prover.hasKnownGuard(One))
      continue;
    if (Synchronizing.contains(One.Object)) {
      if (One.IsWrite && Atomics.size() < MostAccessesPerArray)
        Atomics.push_back(&One);
      continue;
    }
    std::vector<const Access *> &Alike = ByRoot[One.Target.Root];
    if (Alike.size() < MostAccessesPerArray &&
        llvm::none_of(Alike, [&](const Access *Earlier) { return repeats(One, *Earlier); }))
      Alike.push_back(&One);
  }
}

void SharedAccesses::noteAssignments(const Stmt &Code) {
  forEachExpr(Code, [&](const Expr &Node) {
    if (Node.Kind == ExprKind::Atomic || Node.Volatile)
      Synchronizing.insert(&Node.operand());
    else if (Node.Kind == ExprKind::Assign && Node.Op == Operator::None)
      Stored[&Node.operand()] = &Node.operand(1);
    else if (Node.Kind == ExprKind::Call && Node.Callee->Body &&
             Followed.insert(Node.Callee).second)
      noteAssignments(*Node.Callee->Body);
  });
}

bool SharedAccesses::isShared(const Access &One, const Schedule &Loops,
                              const Region *Region) const {
  if (!One.Target.Root || One.IsOwn || One.IsHidden || isScalarVariable(One) ||
      !One.Object->isLValue() || One.Guard.isFalse())
    return false;
  const auto Names = [&](const PrivateItem &Item) { return isNamedBy(One, Item); };
  if (Region && llvm::any_of(llvm::concat<const PrivateItem>(
                                 Region->Privates, Region->Firstprivates, Region->Reductions),
                             Names))
    return false;
  return llvm::none_of(One.Loops, [&](const EnclosingLoop &Each) {
    const auto *Plan = Loops.Loops.find(Each.Loop);
    return Plan != Loops.Loops.end() &&
           (llvm::any_of(Plan->second.Privates,
                         [&](const PrivatePlan &P) { return Names(P.Item); }) ||
            (Plan->second.Gang && isReducedBy(One, Plan->second)));
  });
}

llvm::ArrayRef<const Access *> SharedAccesses::beside(const Access &One) const {
  const auto *Found = ByRoot.find(One.Target.Root);
  return Found == ByRoot.end() ? llvm::ArrayRef<const Access *>() : llvm::ArrayRef(Found->second);
}

bool SharedAccesses::isReducedBy(const Access &One, const LoopPlan &Loop) {
  return llvm::any_of(Loop.Reductions,
                      [&](const ReductionPlan &Each) { return isNamedBy(One, Each.Item); });
}

void SharedAccesses::forEachPair(
    llvm::function_ref<void(const Access &, const Access &)> Visit) const {
  for (const auto &[Root, Alike] : ByRoot)
    for (const Access *Write : Alike)
      if (Write->IsWrite && Prover.hasKnownAddress(*Write))
        // The reads come first, since a warning that cites one says more.
        for (const bool IsWrite : {false, true})
          for (const Access *Other : Alike)
            if (Other->IsWrite == IsWrite &&
                Other->Target.Hops.size() == Write->Target.Hops.size() &&
                !relateAccesses(*Write, *Other, List, Aliases).Blocks.isNo())
              Visit(*Write, *Other);
}

} // namespace gangway
