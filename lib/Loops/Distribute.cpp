#include "Loops/Distribute.h"

#include "Analysis/Memory/Liveness.h"
#include "Analysis/Syntax.h"
#include "IR/Builder.h"
#include "IR/Effects.h"
#include "IR/Walk.h"

namespace gangway {
using namespace ir;

namespace {

bool isLong(Draft &Code, const Stmt &Part) {
  const std::optional<LoopShape> Shape = Code.shapeOf(Part);
  return Shape && !isShort(*Shape);
}

bool hasPlainDirective(const Stmt &Loop) {
  const LoopClauses *Acc = Loop.Acc;
  return !Acc || (Acc->Mode != LoopClauses::Order::Seq && Acc->Collapse == 1 && Acc->Tile.empty() &&
                  Acc->Reductions.empty() && Acc->GangDimension == 1 && !hasStaticSchedule(*Acc) &&
                  llvm::all_of(Acc->Privates, [](const PrivateItem &Item) {
                    return !Item.Length && Item.Object->Ty->isScalar();
                  }));
}

/// Whether Loop is parallel, and each of its iterations has a long loop to run.
bool isHeavyRow(Draft &Code, const Stmt &Loop) {
  return isLong(Code, Loop) && hasPlainDirective(Loop) &&
         anyStmt(*Loop.Body, [&](const Stmt &Inner) { return isLong(Code, Inner); }) &&
         Code.proveParallel(Loop);
}

/// The parts of Loop's body: each heavy row, and each run of other statements. There are none if a
/// variable would have to pass from one part to another.
std::vector<std::vector<Stmt *>> partsOf(Draft &Code, const Stmt &Loop) {
  std::vector<std::vector<Stmt *>> Parts;
  bool WasHeavy = true;
  for (Stmt *Child : Loop.Body->Children) {
    const bool IsHeavy = isHeavyRow(Code, *Child);
    if (std::exchange(WasHeavy, IsHeavy) || IsHeavy)
      Parts.emplace_back();
    Parts.back().push_back(Child);
  }
  const Uses &All = Code.use().ofFinal(*Loop.Body);
  for (const std::vector<Stmt *> &Part : Parts) {
    const Stmt &Whole = *Builder(Code.M, Loop.Loc).block(Part);
    const Uses Own = Code.use().of(Whole);
    for (const Variable *Var : llvm::concat<const Variable *const>(Own.Read, Own.Written))
      if (!Own.Declared.contains(Var) &&
          (All.Declared.contains(Var) ||
           (Var->Ty->isScalar() && All.Written.contains(Var) && isLiveIn(Code.use(), *Var, Whole))))
        return {};
  }
  return Parts;
}

void distributeIn(Draft &Code, Stmt &Block) {
  std::vector<Stmt *> Result;
  for (Stmt *Loop : Block.Children) {
    Result.push_back(Loop);
    if (Loop->Kind == StmtKind::Block)
      distributeIn(Code, *Loop);
    const std::optional<LoopShape> Shape = Code.shapeOf(*Loop);
    if (!Shape || Loop->Body->Children.size() < 2 || !hasPlainDirective(*Loop) ||
        (Loop->Acc && (Loop->Acc->Vector || Loop->Acc->Worker)) ||
        may(*Loop->Body, May::Leave | May::BeEntered) ||
        !llvm::all_of(std::array{Shape->First, Shape->Step, Shape->Bound},
                      [&](const Expr *Each) { return Code.isInvariant(*Each, *Loop); }))
      continue;
    const std::vector<std::vector<Stmt *>> Parts = partsOf(Code, *Loop);
    const std::optional<DependenceConditions> Needed =
        Parts.size() > 1 ? Code.proveParallel(*Loop) : std::nullopt;
    if (!Needed)
      continue;
    Code.Result.Conditions.add(*Needed);
    Result.pop_back();
    for (const std::vector<Stmt *> &Part : Parts) {
      Stmt *Own = Result.emplace_back(Code.M.create(*Loop));
      Own->Init = Code.M.create(*Loop->Init);
      Own->Body = clone(Code.M, *Builder(Code.M, Loop->Loc).block(Part));
      if (Own->Init->Var)
        declareOwnCounter(Code.M, *Own, *Shape);
    }
    Code.Result.IsSequence = true;
    Code.note(Loop->Loc, "Loop distributed into " + llvm::Twine(Parts.size()) + " kernels",
              "an inner parallel loop can then be collapsed with it");
  }
  Block.Children = std::move(Result);
  Code.edited();
}

/// Whether Bound is Counter or its negative, and terms that do not name Counter.
bool movesByOne(const Expr &Bound, const Variable &Counter) {
  if (!Bound.Ty->isInteger() || !Bound.Ty->Signed)
    return false;
  if (Bound.Kind == ExprKind::Cast)
    return preservesValues(*Bound.operand().Ty, *Bound.Ty) && movesByOne(Bound.operand(), Counter);
  if (Bound.Kind == ExprKind::Binary &&
      (Bound.Op == Operator::Add || Bound.Op == Operator::Subtract))
    return names(Bound.operand(0), Counter)
               ? movesByOne(Bound.operand(0), Counter) && !names(Bound.operand(1), Counter)
               : movesByOne(Bound.operand(1), Counter);
  return loadedVariable(Bound) == &Counter;
}

void square(Draft &Code, const Stmt &Outer, Stmt &Inner) {
  const std::optional<LoopShape> Rows = Code.shapeOf(Outer), Columns = Code.shapeOf(Inner);
  if (!Rows || !Columns || constantValue(*Columns->Step) != 1 || Columns->EndsWhenEqual ||
      loadedVariable(*Columns->Moving) != Columns->Counter)
    return;
  const Builder B(Code.M, Inner.Loc);
  const bool StartMoves = names(*Columns->First, *Rows->Counter);
  const Expr &Moving = *(StartMoves ? Columns->First : Columns->Bound);
  const auto InRow = [&](const Expr *Number) {
    return rewrite(Code.M, Moving, [&](const Expr &E) {
      return loadedVariable(E) == Rows->Counter ? Rows->valueAt(B, Number) : nullptr;
    });
  };
  const Expr *AtFirst = InRow(B.integer(B.uint64(), 0));
  const Expr *AtLast =
      InRow(B.binary(Operator::Subtract, Rows->TripCount, B.integer(B.uint64(), 1)));
  const Expr *Widest = B.conditional(
      B.binary(StartMoves ? Operator::Less : Operator::Greater, AtFirst, AtLast), AtFirst, AtLast);
  if (!movesByOne(Moving, *Rows->Counter) || !Code.isInvariant(*Widest, Outer) ||
      !Code.isInvariant(*(StartMoves ? Columns->Bound : Columns->First), Outer) ||
      !(Inner.Init->Var || Code.isDeadAfter(*Columns->Counter, Inner)) ||
      !hasPlainDirective(Outer) || !isHeavyRow(Code, Inner) || !Code.proveParallel(Outer))
    return;
  Inner.Body = B.block({B.ifThen(
      B.binary(StartMoves ? Operator::GreaterEqual : Columns->Relation, Columns->Moving, &Moving),
      Inner.Body)});
  if (!StartMoves)
    Inner.Value = B.binary(Columns->Relation, Columns->Moving, Widest);
  else
    Inner.Init = Inner.Init->Var ? B.declare(Columns->Counter, Widest)
                                 : B.evaluate(B.assign(B.variable(Columns->Counter), Widest));
  Code.note(Inner.Loc, "Triangular loop run over its widest row, under a condition",
            "it can then be collapsed with the loop around it");
}

void squareIn(Draft &Code, Stmt &Part) {
  if (Part.Kind == StmtKind::For && Part.Body->Children.size() == 1)
    square(Code, Part, *Part.Body->Children.front());
  if (!Part.Acc || !Part.Acc->Vector)
    for (Stmt *Child : childrenOf(Part))
      squareIn(Code, *Child);
}

/// Whether the region is one gang loop, which can be several kernels without the program telling.
bool isOneGangLoop(const Draft &Code) {
  const Stmt *Only = Code.Result.Body;
  while (Only->Kind == StmtKind::Block && Only->Children.size() == 1)
    Only = Only->Children.front();
  return Only->Acc && isStatedParallel(*Only->Acc, Code.Request) && !Code.Request.HasGangState;
}

} // namespace

void distributeLoops(Draft &Code) {
  if (Code.Request.IsKernels || isOneGangLoop(Code))
    distributeIn(Code, *Code.Result.Body);
}

void squareTriangles(Draft &Code) { squareIn(Code, *Code.Result.Body); }

} // namespace gangway
