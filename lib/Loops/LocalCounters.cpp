#include "Loops/LocalCounters.h"

#include "Analysis/Syntax.h"
#include "IR/Builder.h"
#include "IR/Effects.h"
#include "IR/Walk.h"

namespace gangway {
using namespace ir;

namespace {

class CounterFinder {
public:
  CounterFinder(Draft &Whole, Stmt &Outermost)
      : Code(Whole), Nest(Outermost), B(Whole.M, Outermost.Loc) {
    visit(Nest, B.boolean(true), 0);
  }

  /// Renames the counters that can be, and returns the statements that store their last values.
  std::vector<Stmt *> localize() {
    llvm::DenseMap<const Variable *, unsigned> Elsewhere;
    forEachExpr(Nest, [&](const Expr &E) { ++Elsewhere[E.Var]; });
    for (const Counted &Each : Loops)
      forEachExpr(*Each.Loop,
                  [&](const Expr &E) { Elsewhere[E.Var] -= E.Var == Each.Shape.Counter; });
    std::vector<Stmt *> Stores;
    for (const auto &[Loop, Shape, IsReached] : Loops) {
      if (Elsewhere[Shape.Counter] != 0)
        continue;
      Stmt *Store =
          B.evaluate(B.assign(B.variable(Shape.Counter), Shape.valueAt(B, Shape.TripCount)));
      Stores.push_back(constantValue(*IsReached) == 1 ? Store : B.ifThen(IsReached, Store));
      Stores.back()->IsIdempotent = true;
      declareOwnCounter(Code.M, *Loop, Shape);
    }
    return Stores;
  }

private:
  struct Counted {
    Stmt *Loop;
    LoopShape Shape;
    const Expr *IsReached;
  };

  /// Governed says how many more levels a directive further out covers. Their counters are private.
  void visit(Stmt &Part, const Expr *IsReached, size_t Governed) {
    if (Part.Kind == StmtKind::Block)
      for (Stmt *Child : Part.Children)
        visit(*Child, IsReached, Governed);
    const std::optional<LoopShape> Shape = Code.shapeOf(Part);
    if (!Shape || may(*Part.Body, May::Leave) ||
        !llvm::all_of(std::array{Shape->First, Shape->Step, Shape->TripCount},
                      [&](const Expr *Each) { return Code.isInvariant(*Each, Nest); }))
      return;
    if (Part.Acc)
      Governed = std::max<size_t>(Part.Acc->Collapse, Part.Acc->Tile.size());
    const Variable *Counter = Shape->Counter;
    if (Governed == 0 && Code.Request.LiveOut.contains(Counter) &&
        !Code.Request.Aliased.contains(Counter) && !isNamedByClause(*Counter))
      Loops.push_back({&Part, *Shape, IsReached});
    visit(*Part.Body,
          B.binary(Operator::LogicalAnd, IsReached, B.cast(B.M.boolType(), Shape->TripCount)),
          Governed - (Governed != 0));
  }

  bool isNamedByClause(const Variable &Var) const {
    return anyStmt(Nest, [&](const Stmt &Each) { return hasPrivateClause(Each, Var); });
  }

  Draft &Code;
  Stmt &Nest;
  Builder B;
  std::vector<Counted> Loops;
};

void localizeIn(Draft &Code, Stmt &Block) {
  for (Stmt *&Child : Block.Children) {
    if (Child->Kind == StmtKind::Block)
      localizeIn(Code, *Child);
    if (Child->Kind != StmtKind::For)
      continue;
    std::vector<Stmt *> Stores = CounterFinder(Code, *Child).localize();
    if (Stores.empty())
      continue;
    Stores.insert(Stores.begin(), Child);
    Child = Builder(Code.M, Child->Loc).block(Stores);
    Code.note(Child->Loc, "Giving the loops counters of their own",
              "the old ones outlive the region, and only their last values can be seen");
  }
}

void separateIn(Draft &Code, Stmt &Part) {
  if (Part.Kind == StmtKind::For) {
    const std::optional<LoopShape> Shape = Code.shapeOf(Part);
    if (!Shape || !may(*Part.Body, May::Loop) ||
        (Part.Acc && isStatedParallel(*Part.Acc, Code.Request)))
      return;
    if (countMentions(Part, Shape->Counter) != countMentions(*Code.Result.Body, Shape->Counter) &&
        Code.isDeadAfter(*Shape->Counter, Part)) {
      if (Code.proveParallel(Part))
        return;
      declareOwnCounter(Code.M, Part, *Shape);
      Code.note(Part.Loc, "Giving the loop a counter of its own", "the host can then step it");
    }
  }
  for (Stmt *Child : childrenOf(Part))
    separateIn(Code, *Child);
}

} // namespace

void separateHostCounters(Draft &Code) {
  if (Code.Request.IsKernels)
    separateIn(Code, *Code.Result.Body);
}

void localizeCounters(Draft &Code) {
  if (!Code.Request.LiveOut.empty())
    localizeIn(Code, *Code.Result.Body);
}

} // namespace gangway
