#include "Loops/Loops.h"

#include "Analysis/Loops/DependenceGraph.h"
#include "IR/Effects.h"
#include "IR/Printer.h"
#include "IR/Walk.h"
#include "Loops/Distribute.h"
#include "Loops/Flags.h"
#include "Loops/Inductions.h"
#include "Loops/Interchange.h"
#include "Loops/LocalCounters.h"
#include "Loops/PureCalls.h"
#include "Loops/RecheckExtrema.h"
#include "Loops/StepsInTests.h"

namespace gangway {
using namespace ir;

namespace {

void forEachRegion(Module &M, llvm::function_ref<void(Construct &)> Visit) {
  for (Site &Each : M.Sites)
    for (Construct &Instance : Each.Instances)
      if (Instance.Compute && Instance.Compute->Body)
        Visit(Instance);
}

void printGraphs(Module &M, UseAnalysis &Use, DependenceQuery Query, const Stmt &Code,
                 llvm::raw_ostream &Out) {
  const std::optional<LoopShape> Shape =
      Code.Kind == StmtKind::For ? llvm::expectedToOptional(analyzeConditionalShape(M, Use, Code))
                                 : std::nullopt;
  if (!Shape) {
    for (const Stmt *Child : childrenOf(Code))
      printGraphs(M, Use, Query, *Child, Out);
    return;
  }
  Query.Loop = &Code;
  Query.Shape = &*Shape;
  const DependenceGraph Graph = buildDependenceGraph(M, Use, Query, GraphExtent::Whole);
  Out << "dependences of the loop at line " << Code.Loc.Line << "\n";
  for (const Dependence &Edge : Graph.Edges)
    Out << "  " << toString(Edge) << "\n";
  for (const auto &[One, Other] : Graph.Conditions.MustNotOverlap)
    Out << "  if " << One->Name << " and " << Other->Name << " do not overlap\n";
  for (const Expr *Each : Graph.Conditions.Assumptions)
    Out << "  if " << toString(*Each) << "\n";
}

} // namespace

void restructureLoops(Module &M) {
  forEachRegion(M, [&](Construct &Each) {
    // Only in a kernels construct does the code after a loop see what all gangs have done in it.
    if (Each.Kind == ConstructKind::Kernels)
      recheckExtrema(M, *Each.Compute);
  });
}

std::optional<Restructuring> restructureNests(Module &M, const NestRequest &Request) {
  if (may(*Request.Body, May::HoldLabel) || anyExpr(*Request.Body, [](const Expr &E) {
        return E.Kind == ExprKind::Call && E.Callee->Parallelism != Level::Seq;
      }))
    return std::nullopt;
  Draft Code(M, Request);
  moveStepsOutOfTests(Code);
  localizeCounters(Code);
  // Only in a kernels construct does the code after a loop see what all gangs have done in it.
  if (Request.IsKernels && Request.MayReorder) {
    reduceFlags(Code);
    substituteInductions(Code);
  }
  if (Request.MayReorder) {
    hoistParallelLoops(Code);
    distributeLoops(Code);
    squareTriangles(Code);
  }
  assumePureCalls(Code);
  separateHostCounters(Code);
  return Code.Result.Notes.empty() ? std::nullopt : std::optional(std::move(Code.Result));
}

std::optional<Restructuring> fuseNests(Module &M, const NestRequest &Request) {
  Draft Code(M, Request);
  return hoistAll(Code) ? std::optional(std::move(Code.Result)) : std::nullopt;
}

void printDependences(Module &M, llvm::raw_ostream &Out) {
  UseAnalysis Use(M);
  forEachRegion(M, [&](const Construct &Each) {
    const Region &Code = *Each.Compute;
    const AliasOracle Aliases(Use, *Code.Body, factsOf(Code));
    printGraphs(
        M, Use,
        {.Scope = Code.Body, .Aliases = &Aliases, .SharedGlobals = globalAliasesOf(M, Code)},
        *Code.Body, Out);
  });
}

} // namespace gangway
