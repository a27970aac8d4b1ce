#include "Loops/RecheckExtrema.h"

#include "Analysis/Loops/DependenceGraph.h"
#include "Analysis/Loops/Reductions.h"
#include "Analysis/Memory/Liveness.h"
#include "Analysis/Syntax.h"
#include "IR/Effects.h"
#include "IR/Intrinsics.h"
#include "IR/Walk.h"

namespace gangway {
using namespace ir;

namespace {

/// A loop that is to be run again, and what its scalars need for that.
struct Recheck {
  Stmt *Block = nullptr;
  const Stmt *Loop = nullptr;
  const Variable *Extremum = nullptr;
  InferredReduction Updates;
  VariableSet OtherTotals; ///< The second run must not add to these again.
};

/// The update of Found that Node is, if it is `m = m > x ? m : x;` with conversions at most.
const ForgetfulUpdate *updateIn(const Stmt &Node, const InferredReduction &Found) {
  if (Node.Kind != StmtKind::Evaluate || Node.Value->Kind != ExprKind::Assign)
    return nullptr;
  const auto Update = llvm::find_if(Found.Forgetful, [&](const ForgetfulUpdate &Each) {
    return Each.Choice == &stripCasts(Node.Value->operand(1)) &&
           loadedVariable(stripCasts(*Each.Running)) && Each.Running->Ty->Kind == TypeKind::Float;
  });
  return Update == Found.Forgetful.end() ? nullptr : &*Update;
}

bool statesParallelism(const Stmt &Node) {
  return Node.Acc &&
         (Node.Acc->Mode == LoopClauses::Order::Independent || !Node.Acc->Reductions.empty());
}

class RecheckFinder {
public:
  RecheckFinder(Module &Owner, const Region &Code) : M(Owner), Within(Code), Use(Owner) {}

  void search(Stmt &Code) {
    for (Stmt *Child : childrenOf(Code)) {
      std::optional<Recheck> Own = Child->Kind == StmtKind::For ? examine(*Child) : std::nullopt;
      if (Own) {
        Own->Block = &Code;
        Found.push_back(std::move(*Own));
      } else if (!statesParallelism(*Child)) {
        search(*Child);
      }
    }
  }

  std::vector<Recheck> Found;

private:
  std::optional<Recheck> examine(const Stmt &Loop) {
    const Builder B(M, Loop.Loc);
    const Uses &Inside = Use.ofFinal(Loop);
    const auto IsFloating = [](const Variable *Var) { return Var->Ty->Kind == TypeKind::Float; };
    if (llvm::none_of(Inside.Written, IsFloating) ||
        !anyExpr(Loop, [](const Expr &E) { return E.Kind == ExprKind::Conditional; }))
      return std::nullopt;
    Recheck Result{.Loop = &Loop};
    DependenceQuery Query{.Scope = Within.Body, .Loop = &Loop};
    for (const Variable *Var : Inside.Written) {
      if (Inside.Declared.contains(Var) || !Var->Ty->isScalar())
        continue;
      Query.Privatized.push_back(B.variable(Var));
      if (!isLiveIn(Use, *Var, Loop))
        continue;
      const std::optional<InferredReduction> Updates =
          inferReduction(Use, *B.variable(Var), *Loop.Body);
      if (!Updates || (!Updates->Forgetful.empty() && Result.Extremum))
        return std::nullopt;
      if (Updates->Forgetful.empty())
        Result.OtherTotals.insert(Var);
      else
        std::tie(Result.Extremum, Result.Updates) = std::tuple(Var, *Updates);
    }
    size_t Plain = 0;
    forEachStmt(Loop,
                [&](const Stmt &Each) { Plain += updateIn(Each, Result.Updates) != nullptr; });
    const bool Suits = Result.Extremum && !Result.Updates.MixesNanRules &&
                       Plain == Result.Updates.Forgetful.size() &&
                       !anyStmt(Loop, statesParallelism) && canRunTwice(Query);
    return Suits ? std::optional(Result) : std::nullopt;
  }

  bool canRunTwice(DependenceQuery Query) {
    const Stmt &Loop = *Query.Loop;
    const Uses &Inside = Use.ofFinal(Loop);
    const std::optional<LoopShape> Shape = llvm::expectedToOptional(analyzeLoopShape(M, Use, Loop));
    if (!Shape || Inside.Prints || Inside.UsesHeap || Inside.Atomic || Inside.Volatile ||
        Inside.CallsUnseen || Inside.UsesSlots || may(Loop, May::BeEntered))
      return false;
    const AliasOracle Aliases(Use, *Within.Body, factsOf(Within));
    Query.Shape = &*Shape;
    Query.Aliases = &Aliases;
    const DependenceGraph Graph = buildDependenceGraph(M, Use, Query, GraphExtent::Whole);
    return Graph.Conditions.empty() && llvm::none_of(Graph.Edges, [](const Dependence &Edge) {
             return Edge.kind() == Dependence::Kind::Anti || Edge.isCarriedByOutermost();
           });
  }

  Module &M;
  const Region &Within;
  UseAnalysis Use;
};

/// Makes the loops in Code sequential, and gives it variables of its own for those that it
/// declares.
void prepareSecondRun(Module &M, Stmt &Code,
                      llvm::DenseMap<const Variable *, const Variable *> &Renamed) {
  if (Code.Var)
    Code.Var = Renamed[Code.Var] = M.create(*Code.Var);
  if (Code.Kind == StmtKind::For)
    Code.Acc = M.create(
        LoopClauses{.Loc = Code.Loc,
                    .Text = "loop seq (only run if a NaN has been seen)",
                    .Mode = LoopClauses::Order::Seq,
                    .Privates = Code.Acc ? Code.Acc->Privates : std::vector<PrivateItem>()});
  for (Stmt *Child : childrenOf(Code))
    prepareSecondRun(M, *Child, Renamed);
}

Stmt *secondRun(const Builder &B, const Recheck &Plan) {
  llvm::DenseMap<const Variable *, const Variable *> Renamed;
  Stmt *Result = B.block(), *Loop = clone(B.M, *Plan.Loop);
  prepareSecondRun(B.M, *Loop, Renamed);
  for (const Variable *Total : Plan.OtherTotals)
    Result->Children.push_back(
        B.declare(Renamed[Total] = B.temporary(Total->Name, Total->Ty), B.zero(Total->Ty)));
  rewrite(B.M, *Loop, [&](const Expr &E) {
    return Renamed.contains(E.Var) ? Builder(B.M, E.Loc).variable(Renamed[E.Var]) : nullptr;
  });
  Result->Children.push_back(Loop);
  return Result;
}

void watchForNans(Module &M, Stmt &Code, const InferredReduction &Updates, const Variable *SawNan) {
  std::vector<Stmt *> Statements;
  for (Stmt *Child : Code.Children) {
    if (const ForgetfulUpdate *Update = updateIn(*Child, Updates)) {
      const Builder B(M, Child->Loc);
      const Expr *IsNan = B.binary(Operator::NotEqual, Update->Candidate, Update->Candidate);
      Statements.push_back(
          B.evaluate(B.assign(B.variable(SawNan), B.binary(Operator::Or, B.load(SawNan), IsNan))));
      const Intrinsic Which =
          statedOperator(Updates.Op) == ReductionOperator::Max ? Intrinsic::Fmax : Intrinsic::Fmin;
      Child->Value =
          B.assign(&Child->Value->operand(),
                   B.intrinsic(Which, Update->Running->Ty, {Update->Running, Update->Candidate}));
    }
    Statements.push_back(Child);
  }
  Code.Children = std::move(Statements);
  for (Stmt *Child : childrenOf(Code))
    watchForNans(M, *Child, Updates, SawNan);
}

} // namespace

void recheckExtrema(Module &M, Region &Region) {
  RecheckFinder Finder(M, Region);
  Finder.search(*Region.Body);
  for (const Recheck &Each : Finder.Found) {
    const Builder B(M, Each.Loop->Loc);
    const Variable *SawNan = B.temporary(Each.Extremum->Name + "_saw_nan", M.boolType());
    Stmt *Again = B.ifThen(B.load(SawNan), secondRun(B, Each));
    std::vector<Stmt *> &Statements = Each.Block->Children;
    auto Place = llvm::find(Statements, Each.Loop);
    watchForNans(M, **Place, Each.Updates, SawNan);
    Place = Statements.insert(Place, B.declare(SawNan, B.boolean(false)));
    Statements.insert(Place + 2, Again);
    Region.Combined = false;
  }
}

} // namespace gangway
