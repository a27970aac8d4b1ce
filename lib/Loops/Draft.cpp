#include "Loops/Draft.h"

#include "Analysis/Loops/Dependences.h"
#include "Analysis/Memory/Effects.h"
#include "Analysis/Memory/Liveness.h"
#include "Analysis/Syntax.h"
#include "IR/Builder.h"
#include "IR/Walk.h"

namespace gangway {
using namespace ir;

Draft::Draft(Module &Owner, const NestRequest &Asked)
    : M(Owner), Request(Asked), Result{.Body = clone(Owner, *Asked.Body)} {}

void Draft::note(const Location &Where, const llvm::Twine &Text, llvm::StringRef Reason) {
  Result.Notes.push_back({Where, Text.str(), Reason.str()});
  edited();
}

UseAnalysis &Draft::use() {
  if (!Known)
    Known = std::make_unique<Analyses>(M, *Result.Body, Request.Facts);
  return Known->Use;
}

std::optional<LoopShape> Draft::shapeOf(const Stmt &Loop) {
  std::optional<LoopShape> Shape = Loop.Kind == StmtKind::For
                                       ? llvm::expectedToOptional(analyzeLoopShape(M, use(), Loop))
                                       : std::nullopt;
  // A header that does more than count could not be written again from its shape.
  const bool OnlyCounts =
      Shape && Shape->Counter->Ty->isInteger() && steppedVariable(Loop) == Shape->Counter &&
      Loop.Init &&
      (Loop.Init->Var == Shape->Counter ||
       (Loop.Init->Kind == StmtKind::Evaluate && Loop.Init->Value->Kind == ExprKind::Assign &&
        Loop.Init->Value->Op == Operator::None &&
        isVariable(Loop.Init->Value->operand(), *Shape->Counter))) &&
      !names(*Shape->First, *Shape->Counter);
  return OnlyCounts ? Shape : std::nullopt;
}

bool Draft::isDeadAfter(const Variable &Var, const Stmt &Code) {
  return !Request.LiveOut.contains(&Var) && !M.findGlobal(&Var) &&
         !use().ofFinal(*Result.Body).AddressTaken.contains(&Var) &&
         !isLiveAfter(use(), Var, Code, *Result.Body);
}

bool Draft::isOnlyNamed(const Variable &Var, const Stmt &Code) {
  const auto IsVar = [&](const PrivateItem &Item) { return names(*Item.Object, Var); };
  return !Request.Aliased.contains(&Var) && !M.findGlobal(&Var) &&
         !llvm::is_contained(llvm::make_second_range(Request.SharedGlobals), &Var) &&
         !use().ofFinal(*Result.Body).AddressTaken.contains(&Var) &&
         !anyStmt(Code, [&](const Stmt &Each) {
           return Each.Acc && (llvm::any_of(Each.Acc->Privates, IsVar) ||
                               llvm::any_of(Each.Acc->Reductions, IsVar));
         });
}

void Draft::forEachUnprovedLoop(llvm::function_ref<void(Stmt &, Stmt &)> Visit) {
  const auto NeedsProof = [&](const Stmt &Loop) {
    const LoopClauses *Acc = Loop.Acc;
    if (Acc && (Acc->Mode == LoopClauses::Order::Seq || isStatedParallel(*Acc, Request)))
      return false;
    const std::optional<LoopShape> Shape = shapeOf(Loop);
    return Shape && !isShort(*Shape);
  };
  for (std::vector<Stmt *> Left{Result.Body}; !Left.empty();) {
    Stmt &Part = *Left.back();
    Left.pop_back();
    // Nothing may come between the loops that one directive covers.
    if (Part.Acc && std::max<size_t>(Part.Acc->Collapse, Part.Acc->Tile.size()) > 1)
      continue;
    for (Stmt *Child : std::vector(Part.Children))
      if (NeedsProof(*Child))
        Visit(Part, *Child);
    llvm::append_range(Left, llvm::reverse(childrenOf(Part)));
  }
}

bool Draft::isTemporaryIn(const Variable &Var, const Stmt &Code) {
  return isDeadAfter(Var, Code) &&
         !isLiveIn(use(), Var, Code.Kind == StmtKind::For ? *Code.Body : Code);
}

bool Draft::isInvariant(const Expr &Value, const Stmt &Code) {
  const Uses &Inside = use().ofFinal(Code);
  return isSpeculatable(Value) &&
         !anyExpr(Value,
                  [&](const Expr &E) {
                    return E.Var &&
                           (Inside.Written.contains(E.Var) || Inside.Declared.contains(E.Var));
                  }) &&
         Known->Aliases.mayChange(Code, Value).isNo();
}

std::optional<DependenceConditions> Draft::proveParallel(const Stmt &Loop) {
  const std::optional<LoopShape> Shape = shapeOf(Loop);
  if (!Shape)
    return std::nullopt;
  DependenceQuery Query{.Scope = Result.Body,
                        .Loop = &Loop,
                        .Shape = &*Shape,
                        .Aliases = &Known->Aliases,
                        .SharedGlobals = Request.SharedGlobals};
  const Uses &Inside = use().ofFinal(*Loop.Body);
  for (const Variable *Var : Inside.Written) {
    if (!Var->Ty->isScalar() || Inside.Declared.contains(Var))
      continue;
    if (!hasPrivateClause(Loop, *Var) && !isTemporaryIn(*Var, Loop))
      return std::nullopt;
    Query.Privatized.push_back(Builder(M, Loop.Loc).variable(Var));
  }
  Dependences Found = analyzeDependences(M, use(), Query);
  if (!Found.Obstacle.empty() || !llvm::all_of(Found.Conditions.Assumptions, [&](const Expr *Each) {
        return Request.IsTestable(*Each);
      }))
    return std::nullopt;
  return std::move(Found.Conditions);
}

const Variable *declareOwnCounter(Module &M, Stmt &Loop, const LoopShape &Shape) {
  const Variable &Old = *Shape.Counter;
  const Variable *Own = M.create(
      Variable{.Name = Old.Name, .Ty = Old.Ty, .Loc = Old.Loc, .Temporary = Old.Temporary});
  renameVariable(M, Loop, Old, *Own);
  Loop.Init = Builder(M, Loop.Init->Loc).declare(Own, Shape.First);
  return Own;
}

bool isShort(const LoopShape &Shape) {
  constexpr uint64_t FewestTrips = 8;
  return Shape.MostTrips < FewestTrips;
}

} // namespace gangway
