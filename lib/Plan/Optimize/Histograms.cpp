#include "Plan/Optimize/Histograms.h"

#include "Analysis/Loops/Strides.h"
#include "IR/Effects.h"
#include "IR/Walk.h"
#include "Plan/Model/Target.h"

namespace gangway {

using namespace ir;

namespace {

bool isAtomic(const Expr *E) { return E->Kind == ExprKind::Atomic; }

/// As to a counter: `count++`, `*count += 1` or `count[0]++`.
bool addsToFirst(const Expr *Update) {
  const Expr &Object = Update->operand();
  return Object.Kind != ExprKind::Index || constantValue(Object.operand(1)) == 0;
}

/// The array or pointer variable, if Update is `a[i] += x` or `a[i] -= x`, atomic or not, or is
/// such an atomic update of `*a`. An atomic update of a scalar gives that, as an array of one.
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

/// Gathers what may run after one of Updates, in the same thread or behind a barrier. Other
/// iterations of a parallel loop do not count, since they would race with the update.
class LaterAccesses {
public:
  LaterAccesses(const AliasOracle &Oracle, const Schedule &Chosen, llvm::ArrayRef<const Expr *> Of)
      : Aliases(Oracle), Loops(Chosen), Updates(Of) {}

  References Found;

  void visit(const Stmt &Code) {
    const auto IsUpdate = [&](const Expr &E) { return llvm::is_contained(Updates, &E); };
    HasUpdated |= isLoop(Code) && !isPartitioned(Code) && anyExpr(Code, IsUpdate);
    for (const Expr *Part : expressionsOf(Code)) {
      if (HasUpdated)
        for (const Expr *Piece :
             IsUpdate(*Part) ? operandsBeside(*Part) : llvm::SmallVector{Part}) {
          const Footprint Own = Aliases.footprintOf(*Piece);
          Found.insert_range(llvm::concat<const Reference>(Own.Reads, Own.Writes));
        }
      HasUpdated |= IsUpdate(*Part);
    }
    for (const Stmt *Child : childrenOf(Code))
      visit(*Child);
  }

  bool HasUpdated = false;

private:
  /// The subscript and the term of an update.
  static llvm::SmallVector<const Expr *> operandsBeside(const Expr &Update) {
    llvm::SmallVector<const Expr *> Parts{Update.Operands[1]};
    if (Update.operand().Kind == ExprKind::Index)
      Parts.push_back(Update.operand().Operands[1]);
    return Parts;
  }

  bool isPartitioned(const Stmt &Loop) const {
    return Loops.any([&](const LoopPlan &Plan) {
      return llvm::any_of(Plan.Nest,
                          [&](const NestedLoop &Member) { return Member.Loop == &Loop; });
    });
  }

  const AliasOracle &Aliases;
  const Schedule &Loops;
  llvm::ArrayRef<const Expr *> Updates;
};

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

  HistogramProposal run(const RegionPlan &Region, llvm::ArrayRef<VariablePair> Tested,
                        bool MayTest) const {
    HistogramProposal Found;
    size_t Atomics = 0;
    for (const auto &[Array, List] : Updates) {
      const auto *Known = Region.Variables.find(Array);
      if (Known == Region.Variables.end() ||
          (Known->second.Mode != Passing::Pointer && Known->second.Mode != Passing::Mapped) ||
          !isOnlyAddedTo(*Array, List))
        continue;
      if (!isReduced(*Array, List)) {
        const AliasAnswer IsSeen = isContended(*Array, List) ? maySeeUpdates(List) : AliasAnswer();
        if (MayTest ? IsSeen.isMaybe() : !IsSeen.isNoGiven(Tested))
          continue;
        llvm::append_range(Found.MustNotOverlap, IsSeen.conditionsBeyond(Tested));
      }
      Found.Histograms.push_back({Array, binType(*Array), List});
      Atomics += llvm::count_if(List, isAtomic);
    }

    // Another atomic operation might be waiting to see one of these.
    forEachExpr(*Kernel.Body, [&](const Expr &E) { Atomics -= isAtomic(&E); });
    bool Calls = anyExpr(*Kernel.Body, [&](const Expr &E) {
      return (E.Kind == ExprKind::Call || E.Kind == ExprKind::IndirectCall) &&
             Context.Use.of(E).hasOtherEffects();
    });
    return Atomics == 0 && !Calls ? Found : HistogramProposal();
  }

private:
  bool isAllowed() const { return Context.Options.allows(Optimization::PrivateHistograms); }

  bool isOnlyAddedTo(const Variable &Array, llvm::ArrayRef<const Expr *> List) const {
    return Mentions.lookup(&Array) == List.size() && !Kernel.Loops.privatizes(Array);
  }

  AliasAnswer maySeeUpdates(llvm::ArrayRef<const Expr *> List) const {
    const AliasOracle &Aliases = *Context.Aliases;
    LaterAccesses Later(Aliases, Kernel.Loops, List);
    Later.HasUpdated = All.HasTargets;
    Later.visit(*Kernel.Body);
    return Aliases.mayFlow(Aliases.referencesTo(List.front()->operand()), Later.Found);
  }

  /// A floating sum keeps its order, unless scattering it would put each thread's array in memory.
  bool isReduced(const Variable &Array, llvm::ArrayRef<const Expr *> List) const {
    return (binType(Array)->isInteger() || scatters(*List.front())) &&
           llvm::any_of(Kernel.Reductions, [&](const GangReduction &Each) {
             const PrivateItem &Item = Each.Reduction.Item;
             // A reduction of a bare pointer can be done in no other way.
             return Item.Object->Var == &Array && Item.Op == ReductionOperator::Add &&
                    (isAllowed() || (Array.Ty->isPointer() && !Item.Length));
           });
  }

  bool isContended(const Variable &Array, llvm::ArrayRef<const Expr *> List) const {
    if (!isAllowed() || !llvm::all_of(List, isAtomic) ||

        Context.GangOwned.contains(&Array) || Kernel.Loops.any([&](const LoopPlan &Loop) {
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

} // namespace

HistogramProposal proposeHistograms(const LoopContext &Context, const RegionPlan &Region,
                                    const KernelPlan &Kernel, llvm::ArrayRef<VariablePair> Tested,
                                    bool MayTest) {
  if (!Kernel.Loops.usesGangs() || !Kernel.Loops.usesThreads())
    return {};
  HistogramProposal Found = HistogramFinder(Context, Kernel).run(Region, Tested, MayTest);
  for (Histogram &Each : Found.Histograms) {
    const uint64_t Room = target::HistogramBytes / Found.Histograms.size() / Each.Element->Size;
    Each.Bins = std::min(Room, lengthOf(*Each.Array, Kernel));
    Each.Copies = std::min<unsigned>(llvm::bit_floor(Room / Each.Bins), target::WarpLanes);
  }
  return Found;
}

} // namespace gangway
