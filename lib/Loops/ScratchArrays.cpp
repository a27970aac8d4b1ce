#include "Loops/ScratchArrays.h"

#include "Analysis/Loops/Reuse.h"
#include "Analysis/Memory/Liveness.h"
#include "Analysis/Syntax.h"
#include "IR/Builder.h"
#include "IR/Effects.h"
#include "IR/Walk.h"

namespace gangway {
using namespace ir;

namespace {

/// The accesses to Array, if they are all that Nest does with it and are all to one element.
std::vector<const Element *> accessesToOneElement(const ReuseAnalysis &Reuse, const Stmt &Nest,
                                                  const Variable &Array) {
  std::vector<const Element *> Own;
  for (const Element &Each : Reuse.elements())
    if (Each.Root && loadedVariable(*Each.Root) == &Array)
      Own.push_back(&Each);
  const auto IsLikeFirst = [&](const Element *Each) {
    return !Each->InLoop && Each->Windows.empty() && Each->Offset == Own.front()->Offset &&
           Each->Object->Ty == Own.front()->Object->Ty && names(*Each->Object, Array);
  };
  const bool IsRead = llvm::any_of(Own, [](const Element *Each) { return !Each->IsStored; });
  return Own.size() == countMentions(Nest, &Array) && IsRead && llvm::all_of(Own, IsLikeFirst)
             ? Own
             : std::vector<const Element *>();
}

/// The branch with which Block ends, if all its accesses to memory are in that one's first arm.
Stmt *guardOfAll(const Stmt &Block) {
  const auto Accesses = [](const Expr &E) { return E.isLValue() && isInMemory(E); };
  Stmt *Last = Block.Children.empty() ? nullptr : Block.Children.back();
  const bool IsGuard = Last && Last->Kind == StmtKind::If && !Last->Else &&
                       !anyExpr(*Last->Value, Accesses) &&
                       llvm::none_of(llvm::drop_end(Block.Children),
                                     [&](const Stmt *Each) { return anyExpr(*Each, Accesses); });
  return IsGuard ? Last : nullptr;
}

} // namespace

llvm::MapVector<const Variable *, const Variable *> holdScratchArrays(Module &M, Stmt &Nest,
                                                                      const VariableSet &Arrays) {
  llvm::MapVector<const Variable *, const Variable *> Flags;
  if (may(Nest, May::Call) || anyStmt(Nest, isJump))
    return Flags;
  Stmt *Innermost = &Nest;
  VariableSet Counters{llvm::from_range, llvm::ArrayRef{Nest.Init->Var}};
  for (; Innermost->Body->Children.size() == 1; Counters.insert(Innermost->Init->Var)) {
    Stmt *Inner = Innermost->Body->Children.front();
    if (!Inner->Acc || Inner->Acc->Mode != LoopClauses::Order::Independent || !Inner->Init->Var)
      break;
    Innermost = Inner;
  }
  const Builder B(M, Nest.Loc);
  UseAnalysis Use(M);
  const ReuseAnalysis Reuse(M, Use, Nest, Counters);
  while (Stmt *Guard = guardOfAll(*Innermost->Body))
    Innermost = Guard;
  Stmt *Body = Innermost->Body;
  for (const Variable *Array : Arrays) {
    const std::vector<const Element *> Own = accessesToOneElement(Reuse, Nest, *Array);
    if (Own.empty())
      continue;
    const Variable *Held = B.temporary(Array->Name + "_held", Own.front()->Object->Ty);
    const Variable *Flag = B.temporary("keeps_" + Array->Name, M.boolType());
    Stmt *Trial = clone(M, *Body);
    rewrite(M, *Trial, [&](const Expr &E) {
      return llvm::any_of(Own, [&](const Element *Each) { return Each->Object == &E; })
                 ? B.variable(Held)
                 : nullptr;
    });
    Trial->Children.push_back(
        B.ifThen(B.load(Flag), B.evaluate(B.assign(Own.front()->Closed, B.load(Held)))));
    if (UseAnalysis Fresh(M); isLiveIn(Fresh, *Held, *Trial))
      continue;
    Trial->Children.insert(Trial->Children.begin(), B.declare(Held));
    Body = Trial;
    Flags[Array] = Flag;
  }
  Innermost->Body = Body;
  return Flags;
}

} // namespace gangway
