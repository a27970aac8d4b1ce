#include "Plan/Optimize/DistributeRows.h"

#include "Analysis/Loops/ClosedForms.h"
#include "Analysis/Memory/Liveness.h"
#include "Analysis/Syntax.h"
#include "IR/Effects.h"
#include "IR/Walk.h"
#include "Plan/Model/Target.h"
#include "Plan/Optimize/NestCopies.h"
#include "Plan/Optimize/SplitLegality.h"

namespace gangway {

using namespace ir;

namespace {

bool isFreshScalar(const PrivatePlan &Each) {
  return Each.How == PrivatePlan::Kind::Fresh && !Each.Item.Length &&
         Each.Item.Object->Ty->isScalar();
}

class Distributor {
public:
  Distributor(const LoopContext &Within, const HostValues &Values, const Schedule &Planned,
              const LoopPlan &Gang)
      : Context(Within), Host(Values), Loops(Planned), Outer(Gang),
        Body(*Gang.Nest.back().Loop->Body), All(Context.Use.ofFinal(*Gang.Loop)),
        B(Context.M, Gang.Loop->Loc) {}

  std::optional<DistributedRows> run() {
    const Expr *Rows = tripsOf(Outer);
    if (!Rows || !Outer.Reductions.empty() || !llvm::all_of(Outer.Privates, isFreshScalar) ||
        llvm::any_of(All.AddressTaken, [](const Variable *Var) { return Var->Ty->isScalar(); }) ||
        may(Body, May::Print | May::UseHeap) || storesToGangsMemory())
      return std::nullopt;
    for (Stmt *Child : Body.Children)
      if (Child->Kind != StmtKind::Comment && !add(*Child))
        return std::nullopt;
    if (!endRun())
      return std::nullopt;
    Result.Pays =
        B.binary(Operator::LogicalAnd, compare(Operator::Less, Rows, target::FewRows), IsLong);
    if (constantValue(*Result.Pays) == 0 || Result.Bodies.size() > target::MostDistributedKernels)
      return std::nullopt;
    return Result;
  }

private:
  const Expr *compare(Operator Op, const Expr *Trips, int64_t Count) const {
    return B.binary(Op, Trips, B.integer(B.uint64(), Count));
  }

  /// The iterations of a nest whose bounds are the same all through the kernel; or null.
  const Expr *tripsOf(const LoopPlan &Loop) const {
    const Expr *Product = B.integer(B.uint64(), 1);
    for (const NestedLoop &Member : Loop.Nest) {
      const LoopShape &Shape = Member.Shape;
      if (Member.Tile ||
          !llvm::all_of(
              std::array{Shape.First, Shape.Step, Shape.TripCount}, [&](const Expr *Each) {
                return Host.exact(*Each) && !anyExpr(*Each, [&](const Expr &E) {
                         return All.Written.contains(E.Var) || All.Declared.contains(E.Var);
                       });
              }))
        return nullptr;
      Product = B.binary(Operator::Multiply, Product, Host.estimate(*Shape.TripCount));
    }
    return Product;
  }

  /// What one kernel stored there, the next would not find.
  bool storesToGangsMemory() const {
    return llvm::any_of(
        Context.Aliases->footprintOf(Body).withoutScalars().Writes, [&](const Reference &Each) {
          const Variable *Root = Each.Where.Root;
          const bool IsInnerArray = Root && All.Declared.contains(Root) && !Root->Ty->isScalar();
          return !IsInnerArray &&
                 (Context.Aliases->mayBeLocal(Each) || Context.GangOwned.contains(Root));
        });
  }

  bool isOwn(const Variable *Var) const {
    return All.Declared.contains(Var) || llvm::any_of(Outer.Privates, [&](const PrivatePlan &Each) {
             return Each.Item.Object->Var == Var;
           });
  }

  /// Whether Code gives a scalar of the iteration its only value, which later kernels can work out
  /// again. That may need a test at launch.
  bool isRepeatable(const Stmt &Code) {
    const std::optional<Definition> Own = asDefinition(Code);
    if (!Own || !isOwn(Own->Var))
      return false;
    if (!Own->Value)
      return true;
    const bool IsAssignedElsewhere = anyExpr(Body, [&](const Expr &E) {
      return (E.Kind == ExprKind::Assign || E.Kind == ExprKind::Atomic) && &E != Code.Value &&
             containingVariable(E.operand()) == Own->Var;
    });
    if (IsAssignedElsewhere ||
        anyExpr(*Own->Value, [&](const Expr &E) { return isUnsteady(E.Var); }))
      return false;
    const AliasOracle &Aliases = *Context.Aliases;
    const AliasAnswer Changed = Aliases.mayAlias(Aliases.footprintOf(Code).withoutScalars().Reads,
                                                 Aliases.footprintOf(Body).withoutScalars().Writes);
    if (Changed.isMaybe())
      return false;
    llvm::append_range(Result.Conditions.MustNotOverlap, Changed.conditions());
    Steady.insert(Own->Var);
    return true;
  }

  /// Whether Var is a variable of the iteration whose value no later kernel has.
  bool isUnsteady(const Variable *Var) const {
    return Var && isOwn(Var) && !Steady.contains(Var) &&
           llvm::none_of(Outer.Nest,
                         [&](const NestedLoop &Each) { return Each.Shape.Counter == Var; });
  }

  bool needsEarlierValue(const Stmt &Part) const {
    const Uses Own = Context.Use.of(Part);
    return llvm::any_of(
        llvm::concat<const Variable *const>(Own.Read, Own.Written), [&](const Variable *Var) {
          return isUnsteady(Var) && !Own.Declared.contains(Var) &&
                 (!Var->Ty->isScalar() || isLiveIn(Context.Use, *Var, Part) ||
                  (All.Declared.contains(Var) &&
                   llvm::none_of(Repeated, [&](const Stmt *Each) { return Each->Var == Var; })));
        });
  }

  bool add(Stmt &Code) {
    const auto Planned = Loops.Loops.find(&Code);
    if (Planned != Loops.Loops.end() && Planned->second.isPartitioned())
      return endRun() && addWide(Planned->second);
    if (anyStmt(Code,
                [](const Stmt &Each) {
                  return Each.Acc && Each.Acc->Mode != LoopClauses::Order::Seq;
                }) ||
        (Code.Kind == StmtKind::Declare && (Code.Count || !Code.Var->Ty->isScalar())))
      return false;
    (isRepeatable(Code) ? Repeated : Run).push_back(&Code);
    return true;
  }

  /// Makes a kernel of the statements since the last long loop.
  bool endRun() {
    if (Run.empty())
      return true;
    Stmt *Part = clone(B.M, *B.block(std::exchange(Run, {})));
    if (needsEarlierValue(*Part))
      return false;
    Stmt *Whole = clone(B.M, *B.block(Repeated));
    llvm::append_range(Whole->Children, Part->Children);
    addKernel(Whole, Outer.Privates, 0);
    return true;
  }

  bool addWide(const LoopPlan &Inner) {
    const Expr *Trips = tripsOf(Inner);
    const Stmt *Innermost = Inner.Nest.back().Loop->Body;
    if (!Trips || Inner.Spread != Split::Threads || !Inner.Reductions.empty() ||
        !llvm::all_of(Inner.Privates, isFreshScalar) || needsEarlierValue(*Inner.Loop) ||
        anyStmt(*Innermost, [](const Stmt &Each) {
          return Each.Acc && Each.Acc->Mode != LoopClauses::Order::Seq;
        }))
      return false;
    // What reads memory cannot stand between the loops of a nest.
    const llvm::ArrayRef<Stmt *> Early = llvm::ArrayRef(Repeated).take_until(
        [](const Stmt *Each) { return may(*Each, May::ReadMemory); });
    Stmt *Late = clone(B.M, *B.block(llvm::ArrayRef(Repeated).drop_front(Early.size())));
    Stmt *Innards = B.block();
    Stmt *Nest = withBody(B.M, *Inner.Loop, Innermost, Innards);
    const Uses Defined = Context.Use.of(*Late);
    if (anyExpr(*Nest, [&](const Expr &E) {
          return Defined.Written.contains(E.Var) || Defined.Declared.contains(E.Var);
        }))
      return false;
    Innards->Children = Late->Children;
    llvm::append_range(Innards->Children, clone(B.M, *Innermost)->Children);
    Stmt *Whole = clone(B.M, *B.block(Early));
    Whole->Children.push_back(Nest);

    std::vector<PrivatePlan> Privates = Outer.Privates;
    llvm::copy_if(Inner.Privates, std::back_inserter(Privates),
                  [&](const PrivatePlan &Each) { return !isOwn(Each.Item.Object->Var); });
    addKernel(Whole, Privates, Inner.Nest.size());
    uint64_t Most = 1;
    for (const NestedLoop &Member : Inner.Nest)
      Most = llvm::SaturatingMultiply(Most, Member.Shape.MostTrips);
    if (Most >= target::LongRow)
      IsLong = B.binary(Operator::LogicalOr, IsLong,
                        compare(Operator::GreaterEqual, Trips, target::LongRow));
    return true;
  }

  /// Depth loops of Inside join those of the outer nest.
  void addKernel(Stmt *Inside, llvm::ArrayRef<PrivatePlan> Privates, size_t Depth) {
    Stmt *Whole = withBody(B.M, *Outer.Loop, &Body, Inside);
    LoopClauses *Acc = independentLoop(B.M, Whole->Loc, "loop", Privates);
    Acc->Collapse = Outer.Nest.size() + Depth;
    Whole->Acc = Acc;
    Result.Bodies.push_back(B.block({Whole}));
  }

  const LoopContext &Context;
  const HostValues &Host;
  const Schedule &Loops;
  const LoopPlan &Outer;
  const Stmt &Body;
  const Uses &All;
  Builder B;
  std::vector<Stmt *> Repeated; ///< The definitions so far that each kernel starts with.
  VariableSet Steady;           ///< What those give values to.
  std::vector<Stmt *> Run;
  const Expr *IsLong = B.boolean(false); ///< Whether some inner loop is.
  DistributedRows Result;
};

} // namespace

std::optional<DistributedRows> distributeRows(LoopClassifier &Loops, const HostValues &Host,
                                              const KernelPlan &Kernel) {
  const LoopPlan *Outer = findSharableRows(Loops, Kernel);
  if (!Outer || Outer->Spread == Split::Threads || !Kernel.Reductions.empty())
    return std::nullopt;
  return Distributor(Loops.Context, Host, Kernel.Loops, *Outer).run();
}

} // namespace gangway
