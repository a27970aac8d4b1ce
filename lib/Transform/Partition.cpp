#include "Transform/Partition.h"

#include "IR/Intrinsics.h"
#include "IR/Walk.h"
#include "Plan/Schedule/LoopFacts.h"

#include "Transform/Iterations/MatrixProducts.h"
#include "Transform/Iterations/Recurrences.h"
#include "Transform/Iterations/SharedTiles.h"
#include "Transform/Iterations/UnrollAndJam.h"
#include "Transform/Iterations/VectorAccess.h"

namespace gangway {

using namespace ir;
using Kind = PrivatePlan::Kind;

namespace {

/// Lets a `continue` in Body reach the statements that follow Body.
Stmt *catchContinue(const Builder &B, Stmt *Body) {
  if (!anyStmt(*Body, [](const Stmt &S) { return S.Kind == StmtKind::Continue; }))
    return Body;
  return B.M.create(
      Stmt{.Kind = StmtKind::DoWhile, .Loc = B.Loc, .Value = B.boolean(false), .Body = Body});
}

/// A Block that shares Body's statements, but for those that use one of Loads.
const Stmt *withEarlyLoads(Module &M, const Stmt &Body, llvm::ArrayRef<EarlyLoad> Loads) {
  std::vector<Stmt *> Statements = Body.Children;
  std::vector<std::vector<Stmt *>> Before(Statements.size());
  for (const EarlyLoad &Each : Loads) {
    const Builder B(M, Each.Load->Loc);
    const Variable *Holder = B.temporary("element", Each.Load->Ty);
    Before[Each.From].push_back(B.declare(Holder, Each.Load));
    const std::function<const Expr *(const Expr &)> Replace = [&](const Expr &E) -> const Expr * {
      if (E.Kind == ExprKind::Assign && E.Op != Operator::None && E.Ty->Kind == TypeKind::Float &&
          equal(E.operand(), Each.Load->operand()))
        return B.assign(E.Operands[0],
                        B.binary(E.Op, B.load(Holder), rewrite(M, E.operand(1), Replace)));
      return E.Kind == ExprKind::Load && equal(E, *Each.Load) ? B.load(Holder) : nullptr;
    };
    for (Stmt *&User : llvm::MutableArrayRef(Statements).slice(Each.From, Each.To + 1 - Each.From))
      rewrite(M, *(User = clone(M, *User)), Replace);
  }
  Stmt *Result = Builder(M, Body.Loc).block();
  for (auto [Early, Node] : llvm::zip_equal(Before, Statements)) {
    llvm::append_range(Result->Children, Early);
    Result->Children.push_back(Node);
  }
  return Result;
}

ThreadGroup teamInside(const LoopPlan &Plan, const ThreadGroup &Within) {
  if (Plan.Spread == Split::None)
    return Within;
  return {Plan.Spread == Split::Workers ? ThreadGroup::Kind::Worker : ThreadGroup::Kind::Thread};
}

} // namespace

const Expr *contributionOf(const Builder &B, const Accumulator &Own, const Expr *Scalar,
                           const ThreadGroup &Owner) {
  if (Own.IsPerThread || Owner.isThread())
    return B.load(Scalar);
  return B.conditional(Owner.isLeader(B), B.load(Scalar), identityOf(B, Own.Item.Op, Scalar->Ty));
}

void Partitioner::privatize(const PrivatePlan &Private, const ThreadGroup &Within,
                            std::vector<Stmt *> &Out) {
  Builder B(M, Private.Item.Loc);
  Extent Outer = Names.apply(Private.Item);
  Extent Own = Outer.in(Names.declareCopy(B, Outer, Private.Item, Out));
  if (Private.How == Kind::Copied && !Outer.Length && !Outer.Object->Ty->isArray()) {
    Out.back()->Value = B.load(Outer.Object);
  } else if (Private.How == Kind::Copied) {
    const Expr *Copy =
        B.intrinsic(Intrinsic::CopyAmong, M.voidType(),
                    {Within.rank(B), Within.size(B), Own.address(B), Outer.address(B),
                     Outer.Length ? Outer.Length : B.integer(B.int64(), 1)});
    Out.push_back(Within.isThread() ? B.evaluate(Copy) : Code.collective(B.evaluate(Copy)));
  }
  const Variable *Flag = nullptr;
  if (Private.How == Kind::WriteThrough) {
    Flag = B.temporary(nameOf(Private.Item) + "_assigned", M.boolType());
    Out.push_back(B.declare(Flag, B.boolean(false)));
  }
  Names.bind({.Object = Private.Item.Object, .Replacement = Own.Object, .AssignedFlag = Flag});
}

/// Whether all that Source does with the item happens in single threads, in loops that reduce it.
bool Partitioner::staysPerThread(const PrivateItem &Item, const Stmt &Source) const {
  auto Found = Loops.Loops.find(&Source);
  if (Found != Loops.Loops.end() && Found->second.isPartitioned()) {
    const ReductionPlan *Own = findReduction(Found->second.Reductions, *Item.Object);
    if (!Own || !sameReduction(Own->Item, Item))
      return !mentions(Source, *Item.Object);
    if (Found->second.Spread == Split::Threads)
      return true;
  }
  auto Mentions = [&](const Expr *Part) {
    return anyExpr(*Part, [&](const Expr &E) { return equal(E, *Item.Object); });
  };
  return llvm::none_of(expressionsOf(Source), Mentions) &&
         llvm::all_of(childrenOf(Source),
                      [&](const Stmt *Child) { return staysPerThread(Item, *Child); });
}

Accumulator Partitioner::declareAccumulator(const PrivateItem &Item, bool IsPerThread,
                                            std::vector<Stmt *> &Out) {
  Builder B(M, Item.Loc);
  Extent Outer = Names.apply(Item);
  Extent Own =
      Outer.in(Names.declareCopy(B, Outer, Item, Out, IsPerThread ? &Code.PerThread : nullptr));
  if (!Own.Length && Own.Object->Ty->isScalar()) {
    Out.back()->Value = identityOf(B, Item.Op, Own.Object->Ty);
  } else {
    Stmt *Clear = forEachScalar(B, {Own}, [&](llvm::ArrayRef<const Expr *> Scalars) {
      return B.evaluate(B.assign(Scalars[0], identityOf(B, Item.Op, Scalars[0]->Ty)));
    });
    Out.push_back(IsPerThread ? Code.collective(Clear) : Clear);
  }
  return {Item, Own, IsPerThread};
}

void Partitioner::bind(const Accumulator &Own) {
  Names.bind({.Object = Own.Item.Object,
              .Replacement = Own.Storage.Object,
              .PerThreadOp = Own.IsPerThread ? std::optional(Own.Item.Op) : std::nullopt});
}

Accumulator Partitioner::beginGangReduction(const GangReduction &Reduction, const Stmt &Body,
                                            std::vector<Stmt *> &Out) {
  const PrivateItem &Item = Reduction.Reduction.Item;
  bool IsPerThread =
      Reduction.OfConstruct ? staysPerThread(Item, Body) : !Loops.any([&](const LoopPlan &Loop) {
        const ReductionPlan *Own = findReduction(Loop.Reductions, *Item.Object);
        return Own && Own->AcrossGangs && !staysPerThread(Item, *Loop.Loop);
      });
  Accumulator Own = declareAccumulator(Item, IsPerThread, Out);
  if (Reduction.OfConstruct)
    bind(Own);
  else
    GangAccumulators.push_back(Own);
  return Own;
}

/// Adds up Open's accumulators over Within, and folds the total into its target.
Stmt *Partitioner::combine(const OpenReduction &Open, const ThreadGroup &Within,
                           const ThreadGroup &Inner) {
  const PrivateItem &Item = Open.Own.Item;
  Builder B(M, Item.Loc);
  // A target in the region's terms, so that assigning to it sets any flag that it has.
  Extent Target = Open.Gang ? Open.Gang->Storage : Open.Own.Storage.in(Item.Object);
  auto Fold = [&](llvm::ArrayRef<const Expr *> Scalars) {
    const Variable *Total = B.temporary("total", M.valueType(Scalars[0]->Ty));
    const Expr *Mine = contributionOf(B, Open.Own, Scalars[0], Inner);
    Stmt *Update = B.evaluate(Names.apply(accumulate(B, Item.Op, Scalars[1], B.load(Total))));
    if (!Open.Gang)
      Update = whereUpdated(B, Item, B.load(Total), Update);
    // Inside a worker's scope every worker has the total, and the first one stores it.
    if (!Open.Own.IsPerThread && Inner.Of == ThreadGroup::Kind::Worker)
      Update = B.ifThen(B.binary(Operator::Equal, B.intrinsic(Intrinsic::ThreadIdxY, B.uint32()),
                                 B.integer(B.uint32(), 0)),
                        Update);
    return B.block(
        {Code.collective(B.declare(Total, reduceOver(B, Within, Item.Op, Mine))), Update});
  };
  return forEachScalar(B, {Open.Own.Storage, Target}, Fold);
}

void Partitioner::lowerIteration(const LoopPlan &Plan, const Stmt &Source, const ThreadGroup &Inner,
                                 const Expr *IsLast, std::vector<Stmt *> &Out) {
  Builder B(M, Plan.Loop->Loc);
  std::vector<std::pair<const PrivatePlan *, Bindings::Entry>> Kept;
  Stmt *Body = nullptr;
  {
    Bindings::Scope Iteration(Names);
    for (const PrivatePlan &Private : Plan.Privates) {
      privatize(Private, Inner, Out);
      if (Private.How == Kind::LastValue || Private.How == Kind::WriteThrough)
        Kept.emplace_back(&Private, *Names.find(*Private.Item.Object));
    }
    for (const NestedLoop &Member : llvm::drop_begin(Plan.Nest))
      Collapsed.insert(Member.Loop);
    Body = lowerBlock(Source, Inner);
  }
  if (Kept.empty())
    return llvm::append_range(Out, Body->Children);
  Out.push_back(catchContinue(B, Body));
  for (const auto &[Private, Own] : Kept) {
    const Expr *Store = Names.apply(B.assign(Private->Item.Object, B.load(Own.Replacement)));
    Out.push_back(
        B.ifThen(Own.AssignedFlag ? B.load(Own.AssignedFlag) : IsLast, B.evaluate(Store)));
  }
}

Stmt *Partitioner::deal(Iterations &Nest, const ThreadGroup &Inner) {
  const LoopPlan &Plan = Nest.Plan;
  const NestParameters &Own = Nest.Parameters;
  if (Own.Product)
    return dealMatrixProduct(Nest, Names, [&](const Stmt &Part) {
      Stmt *Iteration = clone(M, *Nest.body());
      lowerIteration(Plan, Part, Inner, Nest.isLast(), Iteration->Children);
      return Iteration;
    });
  for (const Recurrence &Each : Own.Recurrences)
    Reordered[Each.Loop] = holdInRegisters(M, Each, Nest.walksRows());
  std::optional<TileDealer> Tiles;
  if (Own.Tiles)
    StripMined = {Own.Tiles->StripMined, &Tiles.emplace(Nest, Names)};
  if (!Own.EarlyLoads.empty())
    Reordered[&Plan.body()] = withEarlyLoads(M, Plan.body(), Own.EarlyLoads);
  lowerIteration(Plan, *Plan.Loop->Body, Inner, Nest.isLast(), Nest.body()->Children);
  if (Tiles) {
    StripMined = {};
    return Tiles->deal();
  }
  if (Own.copies() == 1)
    return Nest.dealSingly();
  if (Plan.Nest.size() > 1)
    return dealJammedNest(Nest);
  std::vector<const Expr *> Vectors;
  for (const Expr *Object : Own.VectorAccesses)
    Vectors.push_back(Names.apply(Object));
  return dealJammedLoop(Nest, Vectors);
}

void Partitioner::lowerPartitioned(const LoopPlan &Plan, const ThreadGroup &Within,
                                   std::vector<Stmt *> &Out) {
  Builder B(M, Plan.Loop->Loc);
  ThreadGroup Inner = teamInside(Plan, Within);
  std::string Written = Plan.Loop->Acc ? M.sentinel() + Plan.Loop->Acc->Text + "\n" : "";
  const NestParameters Chosen = Parameters.of(Plan);
  std::string Jam =
      Chosen.copies() > 1 && !Chosen.Product ? " " + describeJam(Plan, Chosen) + "." : "";
  Out.push_back(B.comment(Written + "Schedule: " + describeLevels(Plan, Launch) + ", because " +
                          Plan.Reason + "." + Jam));

  std::vector<Stmt *> Outside, InWorker;
  std::vector<OpenReduction> Open;
  Stmt *Share = nullptr;
  {
    Bindings::Scope Loop(Names);
    Iterations Nest(Plan, Chosen, Within, Names, M, Outside);
    for (const ReductionPlan &Reduction : Plan.Reductions) {
      const PrivateItem &Item = Reduction.Item;
      if (Parameters.replaces(Item))
        continue;
      auto Gang = llvm::find_if(GangAccumulators, [&](const Accumulator &Each) {
        return Reduction.AcrossGangs && sameReduction(Each.Item, Item);
      });
      const Accumulator *Target = Gang == GangAccumulators.end() ? nullptr : &*Gang;
      const Bindings::Entry *Current = Names.find(*Item.Object);
      if (Target && (Target->IsPerThread || Plan.Spread == Split::None)) {
        bind(*Target);
      } else if (Target || (Plan.Spread != Split::None && !(Current && Current->PerThreadOp))) {
        bool IsPerThread = staysPerThread(Item, *Plan.Loop);
        Accumulator Own = declareAccumulator(Target ? Target->Item : Item, IsPerThread,
                                             IsPerThread ? Outside : InWorker);
        Open.push_back({Own, Target});
        bind(Own);
      }
    }
    Share = deal(Nest, Inner);
  }

  if (Plan.Spread == Split::Threads)
    Code.Collective.insert(Share);
  else
    Code.IndependentLoops.insert(Share);
  InWorker.push_back(Share);
  for (const OpenReduction &Each : Open)
    if (!Each.Own.IsPerThread)
      InWorker.push_back(combine(Each, Within, Inner));
  if (Plan.Spread == Split::Workers)
    Code.WorkerScopes.insert(Outside.emplace_back(B.block(InWorker)));
  else
    llvm::append_range(Outside, InWorker);
  for (const OpenReduction &Each : Open)
    if (Each.Own.IsPerThread)
      Outside.push_back(combine(Each, Within, Inner));
  llvm::append_range(Out, Outside);
}

void Partitioner::lowerSequential(const LoopPlan &Plan, const ThreadGroup &Within,
                                  std::vector<Stmt *> &Out) {
  Bindings::Scope Loop(Names);
  if (const LoopClauses *Acc = Plan.Loop->Acc)
    Out.push_back(
        Builder(M, Acc->Loc)
            .comment(M.sentinel() + Acc->Text + "\nSchedule: seq, because " + Plan.Reason + "."));
  for (const PrivatePlan &Private : Plan.Privates)
    privatize(Private, Within, Out);
  if (Plan.Loop == StripMined.first)
    return StripMined.second->lowerStripMined(
        *Plan.Loop, [&] { return lowerBlock(*Plan.Loop->Body, Within); }, Out);
  Out.push_back(Reordered.contains(Plan.Loop) ? lowerBlock(*Plan.Loop, Within)
                                              : copy(*Plan.Loop, Within));
}

Stmt *Partitioner::lowerBlock(const Stmt &Source, const ThreadGroup &Within) {
  Stmt *Block = Builder(M, Source.Loc).block();
  for (const Stmt *Child : Reordered.lookup_or(&Source, &Source)->Children)
    lower(*Child, Within, Block->Children);
  return Block;
}

Stmt *Partitioner::copy(const Stmt &Source, const ThreadGroup &Within) {
  Stmt *Result = M.create(Source);
  Result->Acc = nullptr;
  for (const Expr **Part : {&Result->Value, &Result->Count, &Result->Step})
    *Part = Names.apply(*Part, Within);
  if (Source.Init)
    Result->Init = copy(*Source.Init, Within);
  for (Stmt **Block : {&Result->Body, &Result->Else})
    if (*Block)
      *Block = lowerBlock(**Block, Within);
  return Result;
}

void Partitioner::lower(const Stmt &Source, const ThreadGroup &Within, std::vector<Stmt *> &Out) {
  if (Source.Kind == StmtKind::Block) {
    Out.push_back(lowerBlock(Source, Within));
    return;
  }
  if (Collapsed.contains(&Source)) {
    Stmt *Body = catchContinue(Builder(M, Source.Loc), lowerBlock(*Source.Body, Within));
    if (Body->Kind == StmtKind::Block)
      llvm::append_range(Out, Body->Children);
    else
      Out.push_back(Body);
    return;
  }
  auto Found = Loops.Loops.find(&Source);
  if (Found == Loops.Loops.end()) {
    Out.push_back(copy(Source, Within));
    return;
  }
  if (Found->second.isPartitioned())
    lowerPartitioned(Found->second, Within, Out);
  else
    lowerSequential(Found->second, Within, Out);
}

} // namespace gangway
