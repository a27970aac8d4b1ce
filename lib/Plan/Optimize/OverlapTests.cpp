#include "Plan/Optimize/OverlapTests.h"

#include "Analysis/Loops/Dependences.h"
#include "IR/Walk.h"

namespace gangway {

using namespace ir;

namespace {

/// The variables for which the kernel has a pointer parameter that it does not change.
std::vector<const Variable *> pointerParametersOf(const RegionPlan &Region, const Uses &Inside) {
  std::vector<const Variable *> Found;
  for (const auto &[Var, Each] : Region.Variables)
    if (Inside.mentions(Var) && Each.isPassedByAddress(Inside.Written))
      Found.push_back(Var);
  return Found;
}

bool isWritten(const Uses &Inside, const Variable &Parameter) {
  return (Parameter.Ty->isPointer() ? Inside.WrittenThrough : Inside.Written).contains(&Parameter);
}

/// Finds a load that a thread must put off, or repeat, for fear of a store through another pointer.
class HeldUpLoads {
public:
  HeldUpLoads(const AliasOracle &Oracle, const KernelPlan &Planned, const VariableSet &Known)
      : Aliases(Oracle), Kernel(Planned), Exclusive(Known) {}

  bool areIn(const Stmt &Code) {
    auto Found = Kernel.Loops.Loops.find(&Code);
    if (Code.Kind == StmtKind::DoWhile ||
        (Found != Kernel.Loops.Loops.end() && !Found->second.isPartitioned()))
      Stored.insert_range(rootsOf(Aliases.footprintOf(Code).Writes));
    return llvm::any_of(expressionsOf(Code), [&](const Expr *Part) { return areIn(*Part); }) ||
           llvm::any_of(childrenOf(Code), [&](const Stmt *Child) { return areIn(*Child); });
  }

private:
  /// The pointers of List that are not `__restrict__` already.
  VariableSet rootsOf(const References &List) const {
    VariableSet Roots;
    for (const Reference &Each : List)
      if (Each.Where.Hops != 0 && !Exclusive.contains(Each.Where.Root))
        Roots.insert(Each.Where.Root);
    return Roots;
  }

  bool areIn(const Expr &Value) {
    if (Value.Op == Operator::Comma)
      return areIn(Value.operand(0)) || areIn(Value.operand(1));
    const Footprint Own = Aliases.footprintOf(Value);
    if (llvm::any_of(rootsOf(Own.Reads),
                     [&](const Variable *Read) { return Stored.size() > Stored.count(Read); }))
      return true;
    Stored.insert_range(rootsOf(Own.Writes));
    return false;
  }

  const AliasOracle &Aliases;
  const KernelPlan &Kernel;
  const VariableSet &Exclusive;
  VariableSet Stored;
};

} // namespace

std::vector<VariablePair> proposeOverlapTests(const LoopContext &Context, const RegionPlan &Region,
                                              const KernelPlan &Kernel,
                                              llvm::ArrayRef<VariablePair> Tested,
                                              const VariableSet &Wide) {
  const Uses &Inside = Context.Use.ofFinal(*Kernel.Body);
  const VariableSet Exclusive = findExclusive(Context, Region, Kernel, Tested);
  // Two stores to one record cannot be joined across a store that may go to the same place.
  const bool KeepsStoresApart = llvm::count_if(Wide, [&](const Variable *Var) {
                                  return isWritten(Inside, *Var) && !Exclusive.contains(Var);
                                }) > 1;
  if (Inside.Atomic || Inside.Volatile ||
      !(KeepsStoresApart || HeldUpLoads(*Context.Aliases, Kernel, Exclusive).areIn(*Kernel.Body)))
    return {};
  // Reports name the array that is written first.
  const std::vector<const Variable *> Unordered = pointerParametersOf(Region, Inside);
  VariableSet Parameters(llvm::from_range,
                         llvm::make_filter_range(Unordered, [&](const Variable *Var) {
                           return isWritten(Inside, *Var);
                         }));
  Parameters.insert_range(Unordered);

  AliasAnswer All = AliasAnswer::no();
  for (const Variable *Var : Parameters)
    if ((All |= Context.Aliases->mayReachOtherwise(*Var, *Kernel.Body)).isMaybe() ||
        All.conditions().size() > MostOverlapTests)
      return {};
  return All.conditionsBeyond(Tested);
}

VariableSet findExclusive(const LoopContext &Context, const RegionPlan &Region,
                          const KernelPlan &Kernel, llvm::ArrayRef<VariablePair> Tested) {
  const Uses &Inside = Context.Use.ofFinal(*Kernel.Body);
  VariableSet Exclusive;
  bool AreAllApart = true;
  for (const Variable *Var : pointerParametersOf(Region, Inside)) {
    const bool IsApart = Context.Aliases->mayReachOtherwise(*Var, *Kernel.Body).isNoGiven(Tested);
    AreAllApart &= IsApart || isWritten(Inside, *Var);
    // The qualifier keeps a kernel from starting early, so a pointer only gets it where the user or
    // a test has shown an interest in aliasing.
    if (IsApart && (!Var->Ty->isPointer() || Var->Restrict || !Tested.empty()))
      Exclusive.insert(Var);
  }
  // Given `d[0] = 1; *r = s[0]` with only `r` restrict, CUDA 13 loads `s[0]` through the read-only
  // cache, and so misses the store if `d` is `s`.
  if (!AreAllApart)
    Exclusive.remove_if([&](const Variable *Var) { return isWritten(Inside, *Var); });
  return Exclusive;
}

} // namespace gangway
