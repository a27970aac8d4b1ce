#include "Plan/Optimize/Histograms.h"

#include "Analysis/Loops/Strides.h"
#include "IR/Walk.h"
#include "Plan/Optimize/UnrollAndJam.h"

namespace gangway {

using namespace ir;

namespace {

/// Of shared memory, for all of a kernel's tallies; it still lets a multiprocessor fill up.
constexpr uint64_t HistogramBytes = 16 << 10;

bool isAtomic(const Expr *E) { return E->Kind == ExprKind::Atomic; }

/// As to a counter: `count++`, `*count += 1` or `count[0]++`.
bool addsToFirst(const Expr *Update) {
  const Expr &Object = Update->operand();
  return Object.Kind != ExprKind::Index || constantValue(Object.operand(1)) == 0;
}

class HistogramFinder {
public:
  HistogramFinder(const LoopContext &Within, const KernelPlan &Planned)
      : Context(Within), Kernel(Planned), All(Within.Use.of(*Planned.Body)) {
    forEachStmt(*Kernel.Body, [&](const Stmt &S) {
      if (const Variable *Array = S.Kind == StmtKind::Evaluate ? addedTo(*S.Value) : nullptr)
        Updates[Array].push_back(S.Value);
    });
    forEachExpr(*Kernel.Body, [&](const Expr &E) { ++Mentions[E.Var]; });
  }

  std::vector<const Variable *> run(const RegionPlan &Region) const {
    std::vector<const Variable *> Found;
    size_t Atomics = 0;
    for (const auto &[Array, List] : Updates) {
      const auto *Known = Region.Variables.find(Array);
      if (Known == Region.Variables.end() ||
          (Known->second.Mode != Passing::Pointer && Known->second.Mode != Passing::Mapped) ||
          !isOnlyAddedTo(*Array, List) || !(isReduced(*Array, List) || isContended(*Array, List)))
        continue;
      Found.push_back(Array);
      Atomics += llvm::count_if(List, isAtomic);
    }
    // Another atomic operation might be waiting to see one of these.
    forEachExpr(*Kernel.Body, [&](const Expr &E) { Atomics -= isAtomic(&E); });
    bool Calls = anyExpr(*Kernel.Body, [&](const Expr &E) {
      return (E.Kind == ExprKind::Call || E.Kind == ExprKind::IndirectCall) &&
             Context.Use.of(E).hasOtherEffects();
    });
    return Atomics == 0 && !Calls ? Found : std::vector<const Variable *>();
  }

private:
  bool isOnlyAddedTo(const Variable &Array, llvm::ArrayRef<const Expr *> List) const {
    return Mentions.lookup(&Array) == List.size() && !Kernel.Loops.any([&](const LoopPlan &Loop) {
      return llvm::any_of(Loop.Privates,
                          [&](const PrivatePlan &P) { return P.Item.Object->Var == &Array; });
    });
  }

  /// A floating sum keeps its order, unless scattering it would put each thread's array in memory.
  bool isReduced(const Variable &Array, llvm::ArrayRef<const Expr *> List) const {
    return (binType(Array)->isInteger() || scatters(*List.front())) &&
           llvm::any_of(Kernel.Reductions, [&](const GangReduction &Each) {
             return Each.Reduction.Item.Object->Var == &Array &&
                    Each.Reduction.Item.Op == ReductionOperator::Add;
           });
  }

  bool isContended(const Variable &Array, llvm::ArrayRef<const Expr *> List) const {
    bool MayBeRead = !Array.Restrict &&
                     (All.ReadsUnknown || llvm::any_of(All.ReadThrough, [&](const Variable *Other) {
                        return Other != &Array && !Other->Restrict &&
                               Other->Ty->Element == binType(Array) &&
                               All.WrittenThrough.contains(Other);
                      }));
    if (!llvm::all_of(List, isAtomic) || MayBeRead || Context.GangOwned.contains(&Array) ||
        Kernel.Loops.any([&](const LoopPlan &Loop) {
          return llvm::any_of(Loop.Reductions,
                              [&](const ReductionPlan &R) { return R.Item.Object->Var == &Array; });
        }))
      return false;
    return llvm::all_of(List, addsToFirst) || scatters(*List.front());
  }

  bool scatters(const Expr &Update) const {
    // Neighbouring lanes may have neighbouring bins, and yet all gangs the same few.
    if (anyExpr(Update.operand(),
                [](const Expr &E) { return E.Op == Operator::Remainder || E.Op == Operator::And; }))
      return true;
    if (!Irregular)
      Irregular = irregularAccesses();
    return Irregular->contains(Update.Operands[0]);
  }

  llvm::DenseSet<const Expr *> irregularAccesses() const {
    llvm::DenseSet<const Expr *> Objects;
    for (const LoopPlan &Loop : llvm::make_second_range(Kernel.Loops.Loops)) {
      if (!Loop.Gang)
        continue;
      const NestedLoop &Lanes = Loop.Nest[Loop.Fastest];
      for (const StridedAccess &Access :
           analyzeStrides(Context.M, Context.Use, *Lanes.Loop, Lanes.Shape))
        if (Access.Step == Stride::Irregular)
          Objects.insert(Access.Object);
    }
    return Objects;
  }

  const LoopContext &Context;
  const KernelPlan &Kernel;
  Uses All;
  llvm::MapVector<const Variable *, std::vector<const Expr *>> Updates;
  llvm::DenseMap<const Variable *, size_t> Mentions;
  mutable std::optional<llvm::DenseSet<const Expr *>> Irregular; ///< Found when first needed.
};

/// How many of Array's first elements the kernel can add to, as far as is known.
uint64_t lengthOf(const Variable &Array, const KernelPlan &Kernel) {
  for (const GangReduction &Each : Kernel.Reductions) {
    const PrivateItem &Item = Each.Reduction.Item;
    if (Item.Object->Var == &Array && Item.Length && constantValue(*Item.Lower) == 0 &&
        constantValue(*Item.Length) > 0)
      return *constantValue(*Item.Length);
  }
  bool IsCounter = !anyExpr(
      *Kernel.Body, [&](const Expr &E) { return addedTo(E) == &Array && !addsToFirst(&E); });
  return IsCounter ? 1 : Array.Ty->Count ? Array.Ty->Count : UINT64_MAX;
}

template <class T, class Test> void moveIf(std::vector<T> &From, std::vector<T> &To, Test Matches) {
  llvm::copy_if(From, std::back_inserter(To), Matches);
  llvm::erase_if(From, Matches);
}

} // namespace

const Variable *addedTo(const Expr &Update) {
  if ((Update.Kind != ExprKind::Atomic && Update.Kind != ExprKind::Assign) || Update.Volatile ||
      (Update.Op != Operator::Add && (Update.Op != Operator::Subtract || Update.Reversed)))
    return nullptr;
  const Expr &Element = Update.operand();
  const Type &Ty = *Element.Ty, &Added = *Update.operand(1).Ty;
  bool IsNative = (Ty.Kind == TypeKind::Integer || Ty.Kind == TypeKind::Float) &&
                  (Ty.Size == 4 || Ty.Size == 8);
  if (!IsNative || (&Added != &Ty && !Added.isInteger()))
    return nullptr;
  if (Element.Kind == ExprKind::Dereference && isAtomic(&Update))
    return loadedVariable(Element.operand());
  return Element.Kind == ExprKind::Variable && isAtomic(&Update) ? Element.Var
                                                                 : subscripted(Element);
}

const Type *binType(const Variable &Array) {
  return Array.Ty->Element ? Array.Ty->Element : Array.Ty;
}

void planHistograms(const LoopContext &Context, const RegionPlan &Region, KernelPlan &Kernel) {
  if (!Kernel.Loops.usesGangs() || !Kernel.Loops.usesThreads())
    return;
  std::vector<const Variable *> Arrays = HistogramFinder(Context, Kernel).run(Region);
  for (const Variable *Array : Arrays) {
    uint64_t Bins = HistogramBytes / Arrays.size() / binType(*Array)->Size;
    uint64_t Used = std::min(Bins, lengthOf(*Array, Kernel));
    Kernel.Histograms.push_back(
        {Array, Used, std::min<unsigned>(llvm::bit_floor(Bins / Used), 32)});
    Kernel.Launch.OneWave = true;
    auto IsReplaced = [&](const ReductionPlan &R) { return R.Item.Object->Var == Array; };
    moveIf(Kernel.Reductions, Kernel.ReplacedByHistograms,
           [&](const GangReduction &R) { return IsReplaced(R.Reduction); });
    for (auto &[Statement, Loop] : Kernel.Loops.Loops)
      moveIf(Loop.Reductions, Loop.ReplacedByHistograms, IsReplaced);
  }
  if (!Arrays.empty() && !Kernel.WouldSpill)
    planUnrollAndJam(Context, Kernel.Loops);
}

} // namespace gangway
