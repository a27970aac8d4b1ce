#include "Plan/Schedule/LoopFacts.h"

#include "Analysis/Loops/Dependences.h"
#include "Analysis/Memory/Liveness.h"
#include "IR/Walk.h"

namespace gangway {

using namespace ir;
using Order = LoopClauses::Order;

namespace {

void collectOutermostLoops(const Stmt &Code, llvm::SmallVectorImpl<const Stmt *> &Loops) {
  if (Code.Kind == StmtKind::For) {
    Loops.push_back(&Code);
    return;
  }
  for (const Stmt *Child : childrenOf(Code))
    collectOutermostLoops(*Child, Loops);
}

} // namespace

llvm::SmallVector<const Stmt *, 4> outermostLoops(const Stmt &Code) {
  llvm::SmallVector<const Stmt *, 4> Loops;
  collectOutermostLoops(Code, Loops);
  return Loops;
}

bool mentions(const Stmt &Code, const Expr &Object) {
  return anyExpr(Code, [&](const Expr &E) { return E.Kind == Object.Kind && equal(E, Object); });
}

bool isAtomicTarget(UseAnalysis &Use, const Variable &Var, const Stmt &Code) {
  return Use.Blocks.anyExprFor(Code, Var, [&](const Expr &E) {
    if (E.Does == Effect::Atomic && !E.Operands.empty())
      return E.operand().Kind == ExprKind::AddressOf &&
             containingVariable(E.operand().operand()) == &Var;
    return E.Kind == ExprKind::Atomic && E.Operands.size() > 1 &&
           containingVariable(E.operand()) == &Var;
  });
}

const Variable *subscripted(const Expr &Object) {
  if (Object.Kind != ExprKind::Index)
    return nullptr;
  return Object.operand().Ty->isArray() ? Object.operand().Var : loadedVariable(Object.operand());
}

const Variable *plainVariable(const Expr &Object) {
  return Object.Kind == ExprKind::Variable ? Object.Var : nullptr;
}

LoopClassifier::LoopClassifier(const LoopContext &Within) : Context(Within) {
  recordParents(*Context.Scope, nullptr);
}

void LoopClassifier::recordParents(const Stmt &Code, const Stmt *Enclosing) {
  if (Code.Kind == StmtKind::Declare)
    DeclaredInScope.insert(Code.Var);
  if (Code.Kind == StmtKind::For) {
    Parents[&Code] = Enclosing;
    Enclosing = &Code;
  }
  for (const Stmt *Child : childrenOf(Code))
    recordParents(*Child, Enclosing);
}

const LoopClauses *LoopClassifier::governingClauses(const Stmt &Loop) const {
  unsigned Depth = 0;
  for (const Stmt *Outer = &Loop; Outer; Outer = parentOf(*Outer), ++Depth)
    if (const LoopClauses *Acc = Outer->Acc)
      return Depth < std::max<size_t>(Acc->Collapse, Acc->Tile.size()) ? Acc : nullptr;
  return nullptr;
}

bool LoopClassifier::isStatedParallel(const Stmt &Loop) const {
  const LoopClauses *Acc = governingClauses(Loop);
  return Acc && Acc->isStatedParallel(Context.is(ConstructKind::Kernels));
}

bool LoopClassifier::mayBeParallel(const Stmt &Loop) const {
  if (Context.is(ConstructKind::Serial))
    return false;
  if (const LoopClauses *Acc = governingClauses(Loop))
    return Acc->Mode != Order::Seq;
  return Context.is(ConstructKind::Kernels) ||
         (Context.Construct && Context.Options.AutoParallelize);
}

void LoopClassifier::prove(const Stmt &Loop, LoopFacts &Facts) const {
  const Variable &Counter = *Facts.Shape->Counter;
  if (!governingClauses(Loop) && (Context.LiveOut.contains(&Counter) ||
                                  isLiveAfter(Context.Use, Counter, Loop, *Context.Scope)))
    Facts.Obstacle = "the last value of '" + Counter.Name + "' is needed after the loop";
  if (!Facts.Obstacle.empty())
    return;
  DependenceQuery Query{.Scope = Context.Scope,
                        .Loop = &Loop,
                        .Shape = &*Facts.Shape,
                        .Aliases = Context.Aliases,
                        .SharedGlobals = Context.SharedGlobals};
  for (const PrivatePlan &Private : Facts.Privates)
    Query.Privatized.push_back(Private.Item.Object);
  for (const ReductionPlan &Reduction : Facts.Reductions) {
    Query.Privatized.push_back(Reduction.Item.Object);
    if (Reduction.Item.IsInferred)
      Query.MissSiblings.push_back(Reduction.Item.Object);
  }
  Dependences Found = analyzeDependences(Context.M, Context.Use, Query);
  Facts.Obstacle = std::move(Found.Obstacle);
  Facts.Remedy = std::move(Found.Remedy);
  Facts.Conditions.add(
      {std::move(Found.Conditions.MustNotOverlap), std::move(Found.Conditions.Assumptions)});
  if (Facts.Shape->Requires)
    Facts.Conditions.Assumptions.push_back(Facts.Shape->Requires);
  Facts.Parallel = Facts.Proved = Facts.Obstacle.empty();
}

/// An inner loop that the gangs would not share does the same work if it runs in order.
void LoopClassifier::reportUncounted(const Stmt &Loop, llvm::StringRef Why) const {
  const LoopClauses Own = Loop.Acc ? *Loop.Acc : LoopClauses();
  bool MayRunInOrder =
      !Own.Gang && (Own.Worker || Own.Vector) && (!Context.Construct || parentOf(Loop));
  for (const Stmt *Outer = parentOf(Loop); Outer && Loop.Acc; Outer = parentOf(*Outer))
    MayRunInOrder |= Outer->Acc && isStatedParallel(*Outer) &&
                     (!Own.Gang || (Outer->Acc->Gang && Outer->Acc->GangDimension == 1));
  const std::string Breach = ("this 'for' loop cannot be shared out, because " + Why).str();
  if (MayRunInOrder && !Context.Options.Strict)
    Context.Diags.warning(Loop.Loc, Breach + "; it runs in order");
  else
    Context.Diags.error(Loop.Loc, Breach + "; mark it 'seq' to run it in order");
}

LoopFacts LoopClassifier::classify(const Stmt &Loop) {
  LoopFacts Facts;
  llvm::Expected<LoopShape> Shape = analyzeConditionalShape(Context.M, Context.Use, Loop);
  if (!Shape) {
    Facts.Obstacle = "the loop is not counted: " + llvm::toString(Shape.takeError());
    if (isStatedParallel(Loop))
      reportUncounted(Loop, Facts.Obstacle);
    return Facts;
  }
  Facts.Shape = *Shape;
  const Uses &Body = Context.Use.ofFinal(*Loop.Body);
  Facts.AsksPosition = Body.AsksPosition;
  classifyScalars(Loop, Body, Facts);
  if (isStatedParallel(Loop)) {
    inferMemoryReductions(Loop, Body, Facts);
    Facts.Parallel = Facts.Obstacle.empty();
    return Facts;
  }
  LoopFacts Reducing = Facts;
  prove(Loop, Facts);
  if (Facts.Parallel)
    return Facts;
  inferMemoryReductions(Loop, Body, Reducing);
  if (Reducing.Reductions.size() > Facts.Reductions.size())
    prove(Loop, Reducing);
  return Reducing.Parallel ? Reducing : Facts;
}

bool LoopClassifier::isParallel(const Stmt &Loop, const ScheduleRequest &Request) {
  if (!mayBeParallel(Loop))
    return false;
  const LoopFacts &Facts = factsOf(Loop);
  return Facts.Parallel && (Request.AllowsConditions || Facts.Conditions.empty());
}

const LoopFacts &LoopClassifier::factsOf(const Stmt &Loop) {
  auto Found = Known.find(&Loop);
  if (Found == Known.end())
    Found = Known.emplace(&Loop, classify(Loop)).first;
  return Found->second;
}

} // namespace gangway
