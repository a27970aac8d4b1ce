#include "Analysis/Loops/Dependences.h"

#include "Analysis/Loops/PairTest.h"
#include "Analysis/Syntax.h"
#include "IR/Effects.h"
#include "IR/Printer.h"
#include "IR/Walk.h"

namespace gangway {
using namespace ir;

namespace {

/// Each loop of a nest adds two unknowns to every question about any of them.
constexpr unsigned DeepestNest = 12;

std::string independentRemedy(const Module &M) {
  return "if the iterations are independent, say so with '" + M.sentinel() + "loop independent'";
}

std::string aliasRemedy(const Module &M) {
  if (M.IsFortran)
    return independentRemedy(M);
  return std::string("declare the pointers 'restrict', compile with -Msafeptr, or ") +
         independentRemedy(M);
}

std::string obstacleAmong(const Uses &Effects) {
  if (Effects.CallsUnseen)
    return "it calls a function whose body is not visible";
  if (Effects.Prints)
    return "it prints";
  if (Effects.Volatile)
    return "it uses a volatile object";
  if (Effects.Atomic)
    return "it holds an atomic operation, whose order may matter";
  return Effects.UsesHeap ? "it allocates or frees memory" : "";
}

std::string describe(const Access &One) {
  return std::string(One.IsWrite ? "the write" : "the read") +
         (One.Object->isLValue() ? (One.IsWrite ? " to '" : " of '") : " by '") +
         toString(*One.Object) + "'" +
         (One.Object->Loc.Line ? " at line " + std::to_string(One.Object->Loc.Line) : "");
}

unsigned depthOfLoops(const Stmt &Code) {
  unsigned Deepest = 0;
  for (const Stmt *Child : childrenOf(Code))
    Deepest = std::max(Deepest, depthOfLoops(*Child));
  return Deepest + (Code.Kind == StmtKind::For);
}

/// Of the deepest nest in Code that the query's loop is part of; 0 if Code does not hold it.
unsigned depthThrough(Outline &Blocks, const Stmt &Code, const DependenceQuery &Query) {
  if (&Code == Query.Loop)
    return depthOfLoops(Code);
  for (const Stmt *Child : Blocks.childrenFor(Code, *Query.Shape->Counter, Query.Loop))
    if (const unsigned Depth = depthThrough(Blocks, *Child, Query))
      return Depth + (Code.Kind == StmtKind::For);
  return 0;
}

/// Whether nothing in the place of Write differs between iterations, as for `t[k]` in an inner loop
/// over `k`. To call such a loop independent would make a race.
bool isRepeated(const Access &Write, const Stmt &Loop, const Uses &Inside) {
  const auto IsInnerCounter = [&](const Variable *Var) {
    return anyStmt(*Loop.Body, [&](const Stmt &Each) { return steppedVariable(Each) == Var; });
  };
  const auto MayDiffer = [&](const Expr &Part) {
    return Part.Kind == ExprKind::Call ||
           (Part.Kind == ExprKind::Load && isInMemory(Part.operand())) ||
           (Part.Var && Part.Var != containingVariable(*Write.Object) &&
            Inside.Written.contains(Part.Var) && !IsInnerCounter(Part.Var));
  };
  return !Write.Call && !Write.IsConditional && !anyExpr(*Write.Object, MayDiffer);
}

Dependences explain(const Module &M, const Dependence &Edge, const Stmt &Loop, const Uses &Inside) {
  const Access &Write = *Edge.Source, &Other = *Edge.Sink;
  if (Edge.Why == Dependence::Cause::TooManyTests)
    return {"more than " + std::to_string(MostOverlapTests) + " pairs of its arrays may overlap",
            aliasRemedy(M)};
  if (isScalarVariable(Write) && isScalarVariable(Other) && Write.Target != Other.Target &&
      Write.Target.Root->Identity && Write.Target.Root->Identity == Other.Target.Root->Identity)
    return {"it shares the global '" + Write.Target.Root->Name + "' with a function that it calls",
            "pass it as an argument"};
  if (Edge.Why == Dependence::Cause::Aliasing)
    return {describe(Write) + " may alias " +
                (&Write == &Other ? "itself in another iteration" : describe(Other)),
            aliasRemedy(M)};
  if (isScalarVariable(Write))
    return {"all iterations share '" + Write.Target.Root->Name + "', which the loop assigns",
            "name it in a 'private' or 'reduction' clause"};
  if (isRepeated(Write, Loop, Inside))
    return {"all iterations repeat " + describe(Write),
            "if that is scratch or a sum, name it in a 'private' or 'reduction' clause"};
  return {describe(Write) + (&Write == &Other ? "" : " and " + describe(Other)) +
              " may touch the same place in different iterations",
          independentRemedy(M)};
}

} // namespace

Dependences analyzeDependences(Module &M, UseAnalysis &Use, const DependenceQuery &Query) {
  if (std::string Obstacle = obstacleAmong(Use.ofFinal(*Query.Loop)); !Obstacle.empty())
    return {.Obstacle = Obstacle, .Remedy = independentRemedy(M)};
  if (depthThrough(Use.Blocks, *Query.Scope, Query) > DeepestNest)
    return {.Obstacle = "it is in a nest of more than " + std::to_string(DeepestNest) + " loops",
            .Remedy = independentRemedy(M)};
  DependenceGraph Graph = buildDependenceGraph(M, Use, Query, GraphExtent::FirstCarried);
  return Graph.Edges.empty()
             ? Dependences{.Conditions = std::move(Graph.Conditions)}
             : explain(M, Graph.Edges.front(), *Query.Loop, Use.ofFinal(*Query.Loop));
}

} // namespace gangway
