#include "Plan/Optimize/WideRecords.h"

#include "Analysis/Memory/Accesses.h"
#include "IR/Walk.h"
#include "Plan/Model/Target.h"
#include "Plan/Schedule/LoopFacts.h"

namespace gangway {

using namespace ir;

namespace {

/// The arrays of structs of which the kernel names several members, in a loop or not.
void addStructs(const KernelPlan &Kernel, VariableSet &Found) {
  llvm::DenseMap<const Variable *, int64_t> FirstMember;
  forEachExpr(*Kernel.Body, [&](const Expr &E) {
    if (E.Kind != ExprKind::Member || E.operand().Kind != ExprKind::Index)
      return;
    const Type &Record = *E.operand().Ty;
    const Variable *Array = subscripted(E.operand());
    if (Array && Record.Size % target::VectorBytes == 0 && Record.Alignment < target::VectorBytes &&
        FirstMember.try_emplace(Array, E.Value).first->second != E.Value)
      Found.insert(Array);
  });
}

/// Whether the CUDA compiler makes a copy of the loop's body for each trip.
bool isUnrolled(const LoopContext &Context, const LoopPlan &Nest, const Stmt &Loop) {
  if (llvm::any_of(Nest.Nest, [&](const NestedLoop &Member) { return Member.Loop == &Loop; }))
    return false;
  const std::optional<LoopShape> Shape =
      llvm::expectedToOptional(analyzeLoopShape(Context.M, Context.Use, Loop));
  return Shape && constantValue(*Shape->TripCount) &&
         Shape->MostTrips <= target::MostIterationsInRegisters;
}

/// The arrays in which an iteration of the nest loads, or stores, two neighbours at a known place
/// in their 16 bytes. The cache serves loads of neighbouring records as fast without the test, so
/// those go to Cached.
void addGroups(const LoopContext &Context, const KernelPlan &Kernel, const LoopPlan &Nest,
               VariableSet &Found, VariableSet &Cached) {
  const NestedLoop &Lanes = Nest.Nest[Nest.Fastest];
  const AccessList List = listAccesses(
      Context.M, Context.Use,
      {.Scope = Kernel.Body, .Focus = Lanes.Loop, .Shape = &Lanes.Shape, .ListsLoops = true});
  std::set<std::tuple<const Variable *, bool, Polynomial::Terms>> Halves[2];
  for (const Access &One : List.Accesses) {
    const auto Size = static_cast<int64_t>(One.Size);
    if (!(One.Target.isVariable() || One.Target.isPointee()) || !One.Object->isLValue() ||
        Size == 0 || !One.Offset.isValid() || List.Symbols.slope(One.Offset) == 0)
      continue;
    Polynomial Start = One.Offset - One.Offset.constantTerm();
    bool TakesSeveral = One.Object->Ty->isRecord() && One.Size >= target::VectorBytes;
    for (const EnclosingLoop &Inner : llvm::drop_begin(One.Loops))
      if (Inner.Progress.degree() == 1 && isUnrolled(Context, Nest, *Inner.Loop)) {
        const SymbolId Counter = Inner.Progress.terms().rbegin()->first.front();
        const int64_t Step = Start.coefficientOf(Counter).constant().value_or(0);
        TakesSeveral |= std::abs(Step) == Size;
        Start = Start - Polynomial::symbol(Counter) * Step;
      }
    if (Start.content() % target::VectorBytes != 0)
      continue;
    const int64_t Place = llvm::mod(One.Offset.constantTerm(), 2 * Size);
    const std::tuple Pair(One.Target.Root, One.IsWrite, (One.Offset - Place).terms());
    Halves[Place != 0].insert(Pair);
    if (TakesSeveral || Halves[Place == 0].contains(Pair))
      (!One.IsWrite && List.Symbols.slope(One.Offset).constant() ? Cached : Found)
          .insert(One.Target.Root);
  }
}

} // namespace

VariableSet findWideRecords(const LoopContext &Context, const RegionPlan &Region,
                            const KernelPlan &Kernel) {
  VariableSet Found, Cached;
  addStructs(Kernel, Found);
  const auto &Loops = Kernel.Loops.Loops;
  for (const LoopPlan &Nest : llvm::make_second_range(Loops)) {
    const auto IsPartitioned = [&](const Stmt &Inner) {
      const auto Own = Loops.find(&Inner);
      return Own != Loops.end() && Own->second.isPartitioned();
    };
    if (Nest.isPartitioned() && !anyStmt(Nest.body(), IsPartitioned))
      addGroups(Context, Kernel, Nest, Found, Cached);
  }
  if (!Found.empty())
    Found.insert_range(Cached);
  VariableSet Arrays;
  for (const auto &[Var, Each] : Region.Variables)
    if (Found.contains(Var) && Each.isPassedByAddress(Context.Written) &&
        (Var->Ty->isPointer() || (Var->Ty->isArray() && Each.Mode == Passing::Mapped)) &&
        Var->Ty->Element->Alignment < target::VectorBytes && !Context.GangOwned.contains(Var) &&
        !Kernel.Loops.privatizes(*Var))
      Arrays.insert(Var);
  return Arrays;
}

} // namespace gangway
