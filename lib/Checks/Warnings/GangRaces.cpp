#include "Checks/Warnings/GangRaces.h"

#include "Analysis/Syntax.h"
#include "IR/Walk.h"

namespace gangway {

using namespace ir;

namespace {

constexpr llvm::StringLiteral Remedy =
    "gangs do not wait for each other, so give each loop a 'parallel' construct of its own, or use "
    "'kernels'";

/// One of the loops around an access whose iterations go to the gangs.
struct GangLoop {
  const LoopPlan *Plan;
  const LoopShape *Shape;
  const EnclosingLoop *Around;
};

using GangLoops = llvm::SmallVector<GangLoop, 2>;

GangLoops gangLoopsOf(const SharedAccesses &Shared, const Access &One) {
  GangLoops Found;
  for (const EnclosingLoop &Each : One.Loops)
    if (const LoopPlan *Plan = Shared.partitionOf(*Each.Loop); Plan && Plan->Gang)
      for (const NestedLoop &Member : Plan->Nest)
        if (Member.Loop == Each.Loop)
          Found.push_back({Plan, &Member.Shape, &Each});
  return Found;
}

/// Whether iterations with the same numbers go to the same gang.
bool areDealtAlike(const GangLoops &One, const GangLoops &Other) {
  return llvm::equal(One, Other, [](const GangLoop &Left, const GangLoop &Right) {
    return Left.Plan->Spread == Right.Plan->Spread &&
           Left.Plan->GangDimension == Right.Plan->GangDimension;
  });
}

/// The number of the loop's iteration, times its pace. A first value that is not a constant is
/// taken to be the same for both loops.
Polynomial positionIn(const GangLoop &Loop, const GangLoop &Other) {
  const std::optional<int64_t> First = constantValue(*Loop.Shape->First);
  if (!First || !constantValue(*Other.Shape->First) || !constantValue(*Loop.Shape->Step))
    return Loop.Around->Progress;
  return Loop.Around->Progress -
         Polynomial(*First) * (*constantValue(*Loop.Shape->Step) > 0 ? 1 : -1);
}

/// What must hold of two iterations for different gangs to run them.
Formula onOtherGangs(const GangLoops &One, const GangLoops &Other, const SymbolTable &Symbols) {
  if (!areDealtAlike(One, Other))
    return {};
  Formula Differ = Formula::never();
  for (const auto [Left, Right] : llvm::zip(One, Other))
    Differ = Differ | Formula::different(positionIn(Left, Right) * Right.Around->Pace.value_or(1),
                                         Symbols.inOtherIteration(positionIn(Right, Left)) *
                                             Left.Around->Pace.value_or(1));
  return Differ;
}

/// Whether the writer's one loop stores to each element in turn, from the first.
bool fillsFromStart(const Access &Write, const GangLoops &Writer) {
  if (Writer.size() != 1)
    return false;
  const LoopShape &Own = *Writer.front().Shape;
  return Write.Offset == Writer.front().Around->Progress * static_cast<int64_t>(Write.Size) &&
         !Write.IsConditional && constantValue(*Own.First) == 0 && constantValue(*Own.Step) == 1;
}

/// A read such as `a[next[i]]` is bound to reach the elements of other iterations, if the writer's
/// loop has the reader's range and fills the array from end to end.
bool fillsSameRange(const Access &Write, const GangLoops &Writer, const GangLoops &Reader) {
  return fillsFromStart(Write, Writer) && Reader.size() == 1 &&
         equal(*Writer.front().Shape->TripCount, *Reader.front().Shape->TripCount);
}

/// What must hold for the two not to be in one run of one gang loop.
Formula inOtherRuns(const Access &Write, const GangLoops &Writer, const GangLoops &Reader,
                    const SymbolTable &Symbols) {
  if (Reader.empty() || Writer.front().Plan != Reader.front().Plan)
    return {};
  Formula Differ = Formula::never();
  for (const EnclosingLoop *Outer = Write.Loops.data(); Outer != Writer.front().Around; ++Outer)
    Differ =
        Differ | Formula::different(Outer->Progress, Symbols.inOtherIteration(Outer->Progress));
  return Differ;
}

/// The total of a reduction across gangs exists only once the kernel has ended.
void warnOfEarlyTotals(const SharedAccesses &Shared, const KernelPlan &Kernel, Diagnostics &Diags) {
  for (const GangReduction &Each : Kernel.Reductions) {
    const Variable *Total = Each.Reduction.Item.Object->Var;
    if (Each.OfConstruct || !Total || !Total->Ty->isScalar())
      continue;
    const Stmt *Reducer = nullptr;
    const auto Reduces = [&](const Access &One, const EnclosingLoop &Around) {
      const LoopPlan *Plan = Shared.partitionOf(*Around.Loop);
      return Plan && Plan->Gang && SharedAccesses::isReducedBy(One, *Plan);
    };
    const auto IsUpdate = [&](const Access &Read) {
      return anyExpr(*Kernel.Body, [&](const Expr &Node) {
        return Node.Kind == ExprKind::Assign && Node.operand().Var == Total &&
               anyExpr(Node, [&](const Expr &Part) { return &Part == Read.Object; });
      });
    };
    for (const Access &One : Shared.List.Accesses) {
      if (One.Target != Base{Total} || One.IsHidden)
        continue;
      const auto Found = llvm::find_if(One.Loops, [&](const auto &L) { return Reduces(One, L); });
      if (Found != One.Loops.end()) {
        Reducer = Found->Loop;
      } else if (Reducer && !One.IsWrite && !IsUpdate(One)) {
        Diags.warning(placeOf(One), "'" + Total->Name +
                                        "' is read before the reduction of the loop at line " +
                                        llvm::Twine(Reducer->Loc.Line) + " is complete; " + Remedy);
        break;
      }
    }
  }
}

/// One gang may clear an element after another has counted in it. A program only updates an element
/// atomically if it does not know which gang's that is.
void warnOfLateClearing(const SharedAccesses &Shared, Diagnostics &Diags) {
  const SymbolTable &Symbols = Shared.List.Symbols;
  for (const Access *Update : Shared.Atomics) {
    const GangLoops Updater = gangLoopsOf(Shared, *Update);
    const auto &Terms = Update->Offset.terms();
    if (Updater.empty() || Terms.size() != 1 || !Symbols.isData(Update->Offset))
      continue;
    const llvm::ArrayRef<const Access *> Others = Shared.beside(*Update);
    const auto *Clearing = llvm::find_if(Others, [&](const Access *Write) {
      const GangLoops Writer = gangLoopsOf(Shared, *Write);
      return Write->IsWrite && Write < Update && Write->Target == Update->Target &&
             fillsFromStart(*Write, Writer) && Writer.front().Plan != Updater.front().Plan;
    });
    if (Clearing == Others.end())
      continue;
    Diags.warning(placeOf(*Update),
                  "this update of " + quoted(*Update) +
                      " races with other gangs, which write it in the loop at line " +
                      llvm::Twine(gangLoopsOf(Shared, **Clearing).front().Plan->Loop->Loc.Line) +
                      "; " + Remedy);
    Diags.note(placeOf(**Clearing), "it is written here");
    return;
  }
}

} // namespace

void warnOfRacesBetweenGangs(SharedAccesses &Shared, const KernelPlan &Kernel, LoopSet &Reported,
                             Diagnostics &Diags) {
  warnOfEarlyTotals(Shared, Kernel, Diags);
  warnOfLateClearing(Shared, Diags);
  const SymbolTable &Symbols = Shared.List.Symbols;
  llvm::SmallPtrSet<const Expr *, 4> Cited;
  Shared.forEachPair([&](const Access &Write, const Access &Read) {
    const GangLoops Writer = gangLoopsOf(Shared, Write), Reader = gangLoopsOf(Shared, Read);
    if (Read.IsWrite || Cited.contains(Read.Object) || Writer.empty() ||
        Reported.contains(Writer.front().Plan->Loop))
      return;
    if (!Shared.Prover.hasKnownAddress(Read) &&
        !(&Write < &Read && fillsSameRange(Write, Writer, Reader)))
      return;
    if (!Shared.Prover.surelyMeet(Write, Read,
                                  inOtherRuns(Write, Writer, Reader, Symbols) &
                                      onOtherGangs(Writer, Reader, Symbols)))
      return;
    const Stmt &Loop = *Writer.front().Plan->Loop;
    Reported.insert(&Loop);
    Cited.insert(Read.Object);
    Diags.warning(placeOf(Read),
                  "this read of " + quoted(Read) +
                      " races with other gangs, which write it in the loop at line " +
                      llvm::Twine(Loop.Loc.Line) + "; " + Remedy);
    Diags.note(placeOf(Write), "it is written here");
  });
}

} // namespace gangway
