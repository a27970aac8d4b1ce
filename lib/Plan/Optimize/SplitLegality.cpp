#include "Plan/Optimize/SplitLegality.h"

#include "Analysis/Syntax.h"
#include "IR/Effects.h"
#include "IR/Walk.h"
#include "Plan/Model/Target.h"
#include "Plan/Schedule/Kernels.h"
#include "Plan/Schedule/Products.h"
#include "llvm/ADT/SetOperations.h"

namespace gangway {

using namespace ir;

namespace {

bool countsByOne(const LoopShape &Shape) {
  return Shape.Counter->Ty->isInteger() && constantValue(*Shape.Step) == 1;
}

/// Whether the kernel Code does more than run its loop.
bool hasStatementsBeside(const Stmt &Code) {
  return Code.Kind == StmtKind::Block
             ? llvm::any_of(Code.Children,
                            [](const Stmt *Child) { return hasStatementsBeside(*Child); })
             : Code.Kind != StmtKind::For && Code.Kind != StmtKind::Comment;
}

class Judge {
public:
  Judge(LoopClassifier &Classifier, const LoopPlan &Gang, const LoopPlan &Within)
      : Loops(Classifier), Context(Classifier.Context), Outer(Gang), Long(Within),
        Inner(*Long.Loop), Facts(Classifier.factsOf(Inner)),
        Siblings(Gang.Nest.back().Loop->Body->Children),
        Result{Gang, Within, Long.isPartitioned() ? Long.Privates : Facts.Privates} {}

  std::optional<SplittableNest> run() {
    Result.Streams = streams();
    return isSplittable() && canRepeatPrefix() ? std::optional(Result) : std::nullopt;
  }

private:
  bool isOwnedByIteration(const Variable *Var) const {
    return Context.Use.ofFinal(*Outer.Loop).Declared.contains(Var) ||
           llvm::any_of(Outer.Privates,
                        [&](const PrivatePlan &P) { return plainVariable(*P.Item.Object) == Var; });
  }

  bool streams() const {
    llvm::SmallPtrSet<const Expr *, 8> Common = movingIn(Context, Inner, *Facts.Shape);
    for (const NestedLoop &Member : Outer.Nest)
      llvm::set_intersect(Common, movingIn(Context, *Member.Loop, Member.Shape));
    return !Common.empty();
  }

  /// Without a directive, only a loop that streams through memory is worth two more kernels.
  bool isSplittable() const {
    auto IsFresh = [](const PrivatePlan &P) { return P.How == PrivatePlan::Kind::Fresh; };
    auto IsOwnScalar = [&](const ReductionPlan &R) {
      const Expr &Object = *R.Item.Object;
      const Variable *Var = plainVariable(Object);
      return !R.Item.Length && Object.Ty->isScalar() && Object.Ty->Kind != TypeKind::LongDouble &&
             !findReduction(Outer.Reductions, Object) &&
             (Var ? isOwnedByIteration(Var) : Object.Kind == ExprKind::Index);
    };
    return Facts.Parallel && Facts.Conditions.empty() && !Facts.WritesGangStorage &&
           countsByOne(*Facts.Shape) && llvm::all_of(Result.InnerPrivates, IsFresh) &&
           llvm::all_of(Outer.Privates, IsFresh) &&
           llvm::all_of(Loops.factsOf(*Outer.Loop).Privates, IsFresh) &&
           llvm::all_of(Facts.Reductions, IsOwnScalar) &&
           llvm::all_of(Outer.Nest, [](const NestedLoop &M) { return countsByOne(M.Shape); }) &&
           llvm::all_of(Context.Use.of(Inner).Written,
                        [&](const Variable *Var) { return isKeptApart(*Var); }) &&
           (Loops.isStatedParallel(Inner) || Result.Streams);
  }

  /// Whether what the inner loop leaves in Var reaches the second kernel, or need not.
  bool isKeptApart(const Variable &Var) const {
    auto IsOfVar = [&](const auto &Each) { return plainVariable(*Each.Item.Object) == &Var; };
    return &Var == Facts.Shape->Counter ||
           llvm::any_of(Long.Nest, [&](const NestedLoop &M) { return M.Shape.Counter == &Var; }) ||
           Context.Use.ofFinal(Inner).Declared.contains(&Var) ||
           llvm::any_of(Result.InnerPrivates, IsOfVar) || llvm::any_of(Facts.Reductions, IsOfVar) ||
           (Var.Ty->isArray() && !isOwnedByIteration(&Var) && !Context.GangOwned.contains(&Var));
  }

  /// `y[j] = 0` before a loop that reduces `y[j]`, which only the second kernel need do.
  bool startsReduction(const Stmt &Code) const {
    return Code.Kind == StmtKind::Evaluate && Code.Value->Kind == ExprKind::Assign &&
           !plainVariable(Code.Value->operand()) && !hasEffects(Code.Value->operand(1)) &&
           findReduction(Facts.Reductions, Code.Value->operand());
  }

  /// What a part stored in an iteration's or a gang's own storage would be lost.
  bool mayStoreToOwnStorage() const {
    const VariableSet &Fresh = Context.Use.ofFinal(Inner).Declared;
    const auto IsThroughPrivate = [&](const Variable *Var) {
      return Context.GangOwned.contains(Var) || isOwnedByIteration(Var);
    };
    return llvm::any_of(Context.Aliases->footprintOf(*Inner.Body).withoutScalars().Writes,
                        [&](const Reference &Each) {
                          return !Fresh.contains(Each.Where.Root) &&
                                 (Context.Aliases->mayBeLocal(Each) ||
                                  IsThroughPrivate(Each.Where.Root));
                        }) ||
           llvm::any_of(Context.Use.ofFinal(*Outer.Loop).AddressTaken,
                        [](const Variable *Var) { return Var->Ty->isScalar(); });
  }

  /// Every part runs the statements before the inner loop, and so does the second kernel.
  bool canRepeatPrefix() {
    const bool Stores = anyExpr(*Inner.Body, [&](const Expr &E) {
      bool Reduces = E.Kind == ExprKind::Assign && findReduction(Facts.Reductions, E.operand());
      return !Reduces && may(ownEffectsOf(E), May::ActOutside);
    });
    if (Stores && mayStoreToOwnStorage())
      return false;
    const AliasOracle &Aliases = *Context.Aliases;
    const References Written = Aliases.footprintOf(*Outer.Loop).withoutScalars().Writes;
    bool HasStarted = false;
    for (const Stmt *Code : Siblings) {
      if (Code == &Inner)
        return true;
      if (Stores || HasStarted) {
        const AliasAnswer Changed =
            Aliases.mayAlias(Aliases.footprintOf(*Code).withoutScalars().Reads, Written);
        if (Changed.isMaybe())
          return false;
        llvm::append_range(Result.Conditions.MustNotOverlap, Changed.conditions());
      }
      const Uses Own = Context.Use.of(*Code);
      if (startsReduction(*Code))
        HasStarted = true;
      else if (Own.hasOtherEffects() ||
               !llvm::all_of(Own.Written, [&](const Variable *V) { return isOwnedByIteration(V); }))
        return false;
      else
        Result.Prefix.push_back(Code);
    }
    return false;
  }

  LoopClassifier &Loops;
  const LoopContext &Context;
  const LoopPlan &Outer, &Long;
  const Stmt &Inner;
  const LoopFacts &Facts;
  llvm::ArrayRef<Stmt *> Siblings; ///< Inner, and the statements beside it.
  SplittableNest Result;
};

} // namespace

const LoopPlan *findSharableRows(LoopClassifier &Loops, const KernelPlan &Kernel) {
  const LoopPlan *Outer = soleGangLoop(Loops.Context, Kernel);
  const LaunchPlan &Launch = Kernel.Launch;
  const bool HasExactSizes =
      Kernel.Loops.Sizes == StatedSizes::Exact &&
      (!Launch.Gangs.empty() || Launch.Lanes.isStated() || Launch.Workers.isStated());
  if (!Outer || HasExactSizes || Loops.factsOf(*Outer->Loop).WritesGangStorage ||
      Outer->Nest.front().Tile || hasStatementsBeside(*Kernel.Body) ||
      findExit(*Outer->Nest.back().Loop->Body, false) || Kernel.Loops.OutermostCall != Level::Seq)
    return nullptr;
  return Outer;
}

std::optional<SplittableNest> findSplittable(LoopClassifier &Loops, const HostValues &Host,
                                             const KernelPlan &Kernel) {
  const LoopPlan *Outer = findSharableRows(Loops, Kernel);
  if (!Outer)
    return std::nullopt;
  const Stmt &Body = *Outer->Nest.back().Loop->Body;
  llvm::SmallVector<const Stmt *, 4> Inner = outermostLoops(Body);
  if (Inner.size() != 1 || !Loops.mayBeParallel(*Inner.front()))
    return std::nullopt;
  const LoopPlan &Long = Kernel.Loops.Loops.find(Inner.front())->second;
  const Stmt &Innermost = Long.isPartitioned() ? *Long.Nest.back().Loop : *Long.Loop;
  if ((Long.isPartitioned() && (Long.Spread != Split::Threads || Long.Nest.front().Tile)) ||
      anyStmt(*Innermost.Body,
              [](const Stmt &S) { return S.Acc && S.Acc->Mode != LoopClauses::Order::Seq; }))
    return std::nullopt;
  // Ask the cheap questions first: a proof that the inner loop is parallel takes long.
  std::optional<LoopShape> Shape =
      llvm::expectedToOptional(analyzeLoopShape(Loops.Context.M, Loops.Context.Use, *Long.Loop));
  if (!Shape || (Long.Nest.size() < 2 && Shape->MostTrips < target::FewestSplitTrips) ||
      !Host.estimate(*Shape->TripCount))
    return std::nullopt;
  return Judge(Loops, *Outer, Long).run();
}

} // namespace gangway
