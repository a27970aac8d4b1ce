// Works up the call graph: a function has its own calls inlined and is simplified before it is
// judged, so the layers of a library collapse one by one while they are still small.

#include "Normalize/Normalize.h"
#include "Normalize/Census.h"
#include "Normalize/Exclusive.h"
#include "Normalize/Inline.h"
#include "Normalize/Restructure.h"
#include "Normalize/Simplify.h"
#include "llvm/ADT/SetVector.h"

namespace gangway {
using namespace ir;
using namespace normalizing;
namespace {

// Sizes are in expression nodes; `y[i] += a * x[i]` has 15.
constexpr unsigned SmallSize = 60;      ///< Inlined at every call.
constexpr unsigned SingleUseSize = 120; ///< Inlined at its only call.
constexpr unsigned LayeredSize = 600;   ///< The most for a wrapper or functor with many calls.

using CalleeVisitor = llvm::function_ref<void(const Function *)>;

void forEachCallee(const Stmt &Code, CalleeVisitor Visit) {
  auto Look = [&](const Expr &Node) {
    if (Node.Callee)
      Visit(Node.Callee);
  };
  forEachExpr(Code, Look);
  forEachStmt(Code, [&](const Stmt &Node) { forEachClauseExpr(Node, Look); });
}

std::vector<Region *> regionsOf(Module &M) {
  std::vector<Region *> Regions;
  for (Site &S : M.Sites)
    for (Construct &C : S.Instances)
      if (C.Compute && C.Compute->Body)
        Regions.push_back(&*C.Compute);
  return Regions;
}

/// Visits the functions that are needed whether or not another function calls them.
void forEachRoot(Module &M, CalleeVisitor Visit) {
  Builder B(M);
  for (const Function *F : M.Functions)
    if (F->IsExported || F->IsKernel)
      Visit(F);
  for (const Global &G : M.Globals)
    if (G.Initializer)
      forEachCallee(*B.evaluate(G.Initializer), Visit);
  for (Region *R : regionsOf(M)) {
    forEachCallee(*R->Body, Visit);
    for (PrivateItem &Item :
         llvm::concat<PrivateItem>(R->Privates, R->Firstprivates, R->Reductions))
      for (const Expr *Part : {Item.Object, Item.Lower, Item.Length})
        if (Part)
          forEachCallee(*B.evaluate(Part), Visit);
  }
}

void dropUnreachedFunctions(Module &M) {
  llvm::SetVector<const Function *> Reached;
  auto Add = [&](const Function *F) { Reached.insert(F); };
  forEachRoot(M, Add);
  for (size_t Next = 0; Next < Reached.size(); ++Next)
    if (Reached[Next]->Body)
      forEachCallee(*Reached[Next]->Body, Add);
  llvm::erase_if(M.Functions, [&](const Function *F) { return !Reached.contains(F); });
}

class Normalizer {
public:
  explicit Normalizer(Module &M) : M(M), Use(M) {
    auto Count = [&](const Function *F) { ++Calls[F]; };
    forEachRoot(M, Count);
    for (const Function *F : M.Functions)
      if (F->Body)
        forEachCallee(*F->Body, Count);
  }

  void normalizeBody(Stmt &Body, const AliasFacts &Facts) {
    forEachCallee(Body, [&](const Function *Callee) { normalizeFunction(*Callee); });
    inlineCalls(M, Use, Body, Bodies);
    simplify(M, Body, {Use, Facts});
  }

  void normalizeFunction(const Function &F) {
    if (!F.Body || !Started.insert(&F).second)
      return;
    unsigned OwnSize = sizeOf(*F.Body);
    normalizeBody(*F.Body, factsOf(F));
    if (canInline(F) && isWorthInlining(F, OwnSize))
      offer(F);
  }

private:
  /// A loop directive means something else in a region than in a routine, and a region has its own
  /// way to reach a global that is not Resident.
  bool canInline(const Function &F) const {
    auto StaysPut = [](const Stmt &Node) {
      return Node.Kind == StmtKind::Label || Node.Count ||
             (Node.Acc && Node.Acc->Mode != LoopClauses::Order::Seq);
    };
    auto NeedsFunction = [&](const Expr &Node) {
      const Global *G = Node.Var ? M.findGlobal(Node.Var) : nullptr;
      return Node.Callee == &F || (G && G->Mode != Global::Kind::Resident);
    };
    return F.Parallelism == Level::Seq && !anyStmt(*F.Body, StaysPut) &&
           !anyExpr(*F.Body, NeedsFunction);
  }

  /// OwnSize is the size as written, before F's own calls were inlined.
  bool isWorthInlining(const Function &F, unsigned OwnSize) const {
    unsigned Size = sizeOf(*F.Body);
    bool IsLayer = OwnSize <= SmallSize || isCallOperator(F);
    if (Calls.lookup(&F) == 1)
      return IsLayer || Size <= SingleUseSize;
    return Size <= (IsLayer ? LayeredSize : SmallSize);
  }

  void offer(const Function &F) {
    Builder B(M, F.Loc);
    const Variable *Result =
        F.Result->Kind == TypeKind::Void ? nullptr : B.temporary("result", F.Result);
    Stmt *Code = clone(M, *F.Body);
    if (removeReturns(M, *Code, Result))
      Bodies[&F] = {Code, Result, isExpressible(*Code), sizeOf(*F.Body) <= SmallSize};
  }

  Module &M;
  /// The passes keep the meaning of a function, so a summary that was made before them still holds.
  UseAnalysis Use;
  llvm::DenseMap<const Function *, unsigned> Calls;
  llvm::SmallPtrSet<const Function *, 32> Started;
  InlineBodies Bodies;
};

} // namespace

void normalize(Module &M) {
  Normalizer Pass(M);
  for (const Function *F : M.Functions)
    Pass.normalizeFunction(*F);
  for (Region *R : regionsOf(M))
    Pass.normalizeBody(*R->Body, factsOf(*R));
  dropUnreachedFunctions(M);
  for (Function *F : M.Functions)
    markExclusiveParameters(M, *F);
}

} // namespace gangway
