#include "Plan/Optimize/MatrixProducts.h"

#include "Analysis/Memory/Effects.h"
#include "Analysis/Syntax.h"
#include "IR/Builder.h"
#include "IR/Effects.h"
#include "IR/Walk.h"
#include "Plan/Model/Cost.h"
#include "Plan/Model/Target.h"
#include "Plan/Schedule/Nests.h"
#include "llvm/ADT/SmallVectorExtras.h"

namespace gangway {

using namespace ir;

namespace {

using Statements = std::vector<Stmt *>;

/// The terms of a sum take turns in the strips, which have no room for more.
constexpr size_t MostTerms = 2;

/// In a triangle each iteration adds up to a tile's side of terms by itself, far more slowly than
/// the others. Tiles pay only if the longest sum has several times as many.
constexpr int64_t FewestTriangleTrips = 8 * target::ProductRows;

bool loadsOnlySurely(const Expr &Value) {
  return llvm::all_of(llvm::enumerate(Value.Operands), [&](const auto &Each) {
    return Each.index() < sureOperands(Value).size() ? loadsOnlySurely(*Each.value())
                                                     : !may(*Each.value(), May::ReadMemory);
  });
}

class ProductPlanner {
public:
  ProductPlanner(NestProfile &Profile, const HostValues &Values, llvm::ArrayRef<VariablePair> Apart)
      : Nest(Profile), Context(Profile.Context), Aliases(*Context.Aliases), Host(Values),
        Loop(Profile.Loop), Tested(Apart), B(Context.M, Loop.Loop->Loc),
        Forms(Profile.closedForms(*Loop.Loop, llvm::map_to_vector(Loop.Nest, [](const auto &Each) {
          return Each.Shape.Counter;
        }))) {}

  std::optional<NestParameters> run() {
    Result.Members = {Loop.Fastest, Loop.Fastest};
    for (const NestedLoop &Member : Loop.Nest)
      if (!enter(*Member.Loop->Body, &Member == &Loop.Nest.back()))
        return std::nullopt;
    Stmt *Before = B.block(Outer), *After = B.block(Outer);
    if (!split(Loop.body(), Before->Children, After->Children) || !areFactorsUnchanged() ||
        instructionsIn(*Before) + instructionsIn(*After) > 2 * target::LightBody ||
        readsStaleValue(*After))
      return std::nullopt;
    if (Result.CommonFirst)
      addOwnTerms();
    Result.Before = Before;
    Result.After = After;
    NestParameters Chosen(Loop);
    const unsigned Threads = target::ProductRows / target::ProductRowsOfThread;
    Chosen.Members[Result.Members[MatrixProduct::Left]] = {target::ProductRowsOfThread, Threads};
    Chosen.Members[Loop.Fastest] = {
        static_cast<unsigned>(target::ProductRowBytes / Accumulator->Ty->Size / Threads), Threads};
    const Expr *Pays = isLargeEnough(Chosen);
    if (!Pays || constantValue(*Pays) == 0)
      return std::nullopt;
    Chosen.Pays = constantValue(*Pays) ? nullptr : Pays;
    Chosen.Product = std::move(Result);
    return Chosen;
  }

private:
  /// Takes up the definitions that stand between the loops of the nest.
  bool enter(const Stmt &Body, bool IsInnermost) {
    for (Stmt *Child : IsInnermost ? Statements() : Body.Children) {
      if (Child->Kind == StmtKind::For || Child->Kind == StmtKind::Comment)
        continue;
      const std::optional<Definition> Own = asDefinition(*Child);
      if (!Own || !isOwn(*Own->Var) || may(*Child, May::ReadMemory))
        return false;
      Forms.pass(*Child);
      Outer.push_back(Child);
    }
    return true;
  }

  bool holdsLongLoop(const Stmt &Code) const {
    return anyStmt(Code, [&](const Stmt &Each) {
      return Each.Kind == StmtKind::For && !asWindow(B.M, Context.Use, Each);
    });
  }

  /// Appends the two parts of Block, which holds the inner loops.
  bool split(const Stmt &Block, Statements &Before, Statements &After) {
    llvm::ArrayRef<Stmt *> Rest = Block.Children;
    const auto IsPlain = [&](const Stmt *Each) { return !holdsLongLoop(*Each); };
    const llvm::ArrayRef<Stmt *> Leading = Rest.take_while(IsPlain);
    Rest = Rest.drop_front(Leading.size());
    if (Rest.empty())
      return false;
    for (Stmt *Each : Leading) {
      Forms.pass(*Each);
      Early.insert_range(Aliases.footprintOf(*Each).withoutScalars().Writes);
      Before.push_back(Each);
    }
    Statements Middle;
    if (const Stmt *Branch = unswitch(*Rest.front())) {
      Rest = Rest.drop_front();
      if (!splitInside(*Branch, Before, Middle))
        return false;
    } else if (Rest.front()->Kind == StmtKind::For) {
      for (; !Rest.empty() && (!IsPlain(Rest.front()) || Rest.front()->Kind == StmtKind::Comment);
           Rest = Rest.drop_front())
        if (Rest.front()->Kind != StmtKind::Comment && !addSum(*Rest.front()))
          return false;
      exchangeAccumulator(Before, Middle);
    } else if (!splitInside(*Rest.consume_front(), Before, Middle)) {
      return false;
    }
    for (Stmt *Each : Leading)
      repeat(*Each, After);
    llvm::append_range(After, Middle);
    llvm::append_range(After, Rest);
    return llvm::all_of(Rest, IsPlain);
  }

  /// Turns `for (k ...) if (i >= j) ...` into `if (i >= j) for (k ...) ...`. Null for other code.
  const Stmt *unswitch(const Stmt &Inner) const {
    const Stmt *Only = Inner.Kind == StmtKind::For && Inner.Body->Children.size() == 1
                           ? Inner.Body->Children.front()
                           : nullptr;
    if (!Only || Only->Kind != StmtKind::If || Only->Else ||
        may(*Only->Value, May::ReadMemory | May::Act | May::Trap))
      return nullptr;
    const Uses &Inside = Context.Use.ofFinal(Inner);
    if (anyExpr(*Only->Value, [&](const Expr &E) {
          return Inside.Written.contains(E.Var) || Inside.Declared.contains(E.Var);
        }))
      return nullptr;
    Stmt *Plain = B.M.create(Inner);
    Plain->Body = Only->Body;
    return B.ifThen(Only->Value, Plain);
  }

  bool splitInside(const Stmt &Holder, Statements &Before, Statements &After) {
    Stmt *First = B.block(), *Second = B.block();
    if (Holder.Kind == StmtKind::Block) {
      Before.push_back(First);
      After.push_back(Second);
      return split(Holder, First->Children, Second->Children);
    }
    if (Holder.Kind != StmtKind::If || (Holder.Else && holdsLongLoop(*Holder.Else)))
      return false;
    if (!Result.Reaches)
      Result.Reaches = B.temporary("reaches", B.M.boolType());
    if (!split(*Holder.Body, First->Children, Second->Children) || !isRepeatable(*Holder.Value))
      return false;
    // Nothing of the other arm has to wait for the sums, and nothing of it has to come first.
    Before.push_back(B.ifThen(Holder.Value, First));
    After.push_back(B.ifThen(Holder.Value, Second, Holder.Else));
    return true;
  }

  /// Whether each iteration has a copy of Var, which nothing reads afterwards.
  bool isOwn(const Variable &Var) const {
    return Context.Use.ofFinal(*Loop.Loop).Declared.contains(&Var) ||
           llvm::any_of(Loop.Privates,
                        [&](const PrivatePlan &Each) { return Each.Item.Object->Var == &Var; });
  }

  /// Whether Value gives the same after the inner loops, if its variables do.
  bool isRepeatable(const Expr &Value) const {
    return !hasEffects(Value) &&
           Aliases.mayFlow(Early, Aliases.footprintOf(Value).Reads).isNoGiven(Tested);
  }

  /// Appends a statement from before the inner loops again if that does no harm. Otherwise what it
  /// assigns to is stale, and must not be read afterwards.
  void repeat(Stmt &Code, Statements &After) {
    const std::optional<Definition> Own = asDefinition(Code);
    const Uses &Inside = Context.Use.ofFinal(Code);
    if (Own && isOwn(*Own->Var) && (!Own->Value || isRepeatable(*Own->Value)))
      return After.push_back(&Code);
    if (Code.Kind == StmtKind::Declare)
      After.push_back(B.declare(Code.Var, B.zero(Code.Var->Ty)));
    Stale.insert_range(Inside.Written);
  }

  /// The accumulator is not stale once it has been given the total.
  bool readsStaleValue(const Stmt &After) const {
    bool HasTotal = false;
    return anyStmt(After, [&](const Stmt &Each) {
      const bool Reads = llvm::any_of(expressionsOf(Each), [&](const Expr *Part) {
        return llvm::any_of(Context.Use.of(*Part).Read, [&](const Variable *Var) {
          return Var->Ty->isScalar() && Stale.contains(Var) &&
                 !(HasTotal && !Result.Reaches && Var == Accumulator->Var);
        });
      });
      HasTotal |= &Each == TakesTotal;
      return Reads;
    });
  }

  /// An element is only touched if the loops would have touched it.
  void exchangeAccumulator(Statements &Before, Statements &After) {
    Result.Initial = B.temporary("initial", Accumulator->Ty);
    Result.Total = B.temporary("total", Accumulator->Ty);
    const Expr *Runs = B.boolean(!isInMemory(*Accumulator));
    for (const MatrixProduct::Sum &Each : Result.Sums)
      Runs = B.binary(Operator::LogicalOr, Runs, B.cast(B.M.boolType(), Each.Shape.TripCount));
    const auto IfRuns = [&](const Expr *Object, const Expr *Value) {
      Stmt *Step = B.evaluate(B.assign(Object, Value));
      return constantValue(*Runs) == 1 ? Step : B.ifThen(Runs, Step);
    };
    Before.push_back(IfRuns(B.variable(Result.Initial), B.load(Accumulator)));
    if (Result.Reaches)
      Before.push_back(B.evaluate(B.assign(B.variable(Result.Reaches), B.boolean(true))));
    if (Result.CommonFirst) {
      Before.push_back(Head);
      After.push_back(Tail);
    }
    After.push_back(TakesTotal = IfRuns(Accumulator, B.load(Result.Total)));
  }

  /// Fills Head and Tail with the trips that the iteration does not have in common with its tile.
  void addOwnTerms() {
    const MatrixProduct::Sum &Sum = Result.Sums.front();
    const auto Add = [&](const Variable *Total, const Expr *From, const Expr *To) {
      const Variable *Counter = B.temporary(Sum.Shape.Counter->Name, B.int64());
      Stmt *Body = B.block();
      for (const auto &[Left, Right] : Sum.Terms)
        Body->Children.push_back(B.evaluate(
            B.assign(B.variable(Total), B.binary(Operator::Multiply, Left.Value, Right.Value),
                     Operator::Add)));
      rewrite(B.M, *Body, [&](const Expr &E) {
        return loadedVariable(E) == Sum.Shape.Counter ? B.cast(E.Ty, B.load(Counter)) : nullptr;
      });
      return B.forLoop(B.declare(Counter, From), B.binary(Operator::Less, B.load(Counter), To),
                       B.assign(B.variable(Counter), B.integer(B.int64(), 1), Operator::Add), Body);
    };
    const Expr *First = B.cast(B.int64(), Sum.Shape.First);
    const Expr *End = B.binary(Operator::Add, First, B.cast(B.int64(), Sum.Shape.TripCount));
    Head->Children = {
        Add(Result.Initial, First, B.binary(Operator::Min, End, B.load(Result.CommonFirst)))};
    Tail->Children = {Add(Result.Total, B.load(Result.CommonEnd), End)};
  }

  /// Whether nothing is lost if the header of Inner never runs. A directive makes a counter
  /// private.
  bool onlyCounts(const Stmt &Inner, const Variable &Counter) const {
    return startsCounter(Inner, Counter) && (Inner.Acc || isOwn(Counter));
  }

  /// Value in the first or the last row and column of the nest, for the host; or null.
  const Expr *atCorner(const Expr &Value, bool InLastRow, bool InLastColumn) const {
    const Expr *Placed = rewrite(B.M, Value, [&](const Expr &E) -> const Expr * {
      for (const auto [Number, Member] : llvm::enumerate(Loop.Nest)) {
        const LoopShape &Own = Member.Shape;
        if (loadedVariable(E) != Own.Counter)
          continue;
        const bool IsLast = Number == Loop.Fastest ? InLastColumn : InLastRow;
        return IsLast ? Own.valueAt(B, B.binary(Operator::Subtract, Own.TripCount,
                                                B.integer(B.uint64(), 1)))
                      : Own.First;
      }
      return nullptr;
    });
    return Host.exact(*Placed);
  }

  /// The shape of a loop that counts up by one, with bounds in terms of the nest's counters.
  std::optional<LoopShape> triangularShape(const Stmt &Inner) {
    std::optional<LoopShape> Shape =
        llvm::expectedToOptional(analyzeLoopShape(B.M, Context.Use, Inner));
    if (!Shape || constantValue(*Shape->Step) != 1 || !Result.Sums.empty())
      return std::nullopt;
    for (const Expr **Bound : {&Shape->First, &Shape->TripCount}) {
      *Bound = Forms.close(**Bound);
      if (!*Bound || may(**Bound, May::ReadMemory) || !isSpeculatable(**Bound) ||
          !atCorner(**Bound, /*InLastRow=*/true, /*InLastColumn=*/true))
        return std::nullopt;
    }
    Result.CommonFirst = B.temporary("common_first", B.int64());
    Result.CommonEnd = B.temporary("common_end", B.int64());
    return Shape;
  }

  std::optional<LoopShape> shapeOfSum(const Stmt &Inner) {
    if (Inner.Kind != StmtKind::For || Result.CommonFirst)
      return std::nullopt;
    const std::optional<LoopShape> Shape = uniformShape(Context, Loop, Inner);
    if (!Shape)
      return triangularShape(Inner);
    return Host.exact(*Shape->TripCount) && Host.exact(*Shape->First) && Host.exact(*Shape->Step)
               ? Shape
               : std::nullopt;
  }

  bool addSum(const Stmt &Inner) {
    std::optional<LoopShape> Shape = shapeOfSum(Inner);
    if (!Shape || !Shape->Counter->Ty->isInteger() || !onlyCounts(Inner, *Shape->Counter))
      return false;
    Forms.forget(Inner);
    ClosedForms Within = Forms;
    const Variable *Written = std::exchange(Shape->Counter, B.M.create(*Shape->Counter));
    Defined.insert(Written);
    Within.define(Written, B.load(Shape->Counter));
    Result.Sums.push_back({*Shape});
    for (const Stmt *Each : Inner.Body->Children) {
      if (Each->Kind != StmtKind::Comment && !addUpdate(*Each, Within))
        return false;
      Within.pass(*Each);
    }
    const size_t Terms = Result.Sums.back().Terms.size();
    Early.insert_range(Aliases.footprintOf(Inner).withoutScalars().Writes);
    Stale.insert_range(Defined);
    return Terms >= 1 && Terms <= MostTerms && !Defined.contains(Accumulator->Var) &&
           (!Accumulator->Var || isOwn(*Accumulator->Var));
  }

  bool addDefinition(const Stmt &Code) {
    const std::optional<Definition> Own = asDefinition(Code);
    if (Own)
      Defined.insert(Own->Var);
    return Own && isOwn(*Own->Var);
  }

  /// Code is `sum += ...` or `sum = sum + ...`, or defines a scalar that they use.
  bool addUpdate(const Stmt &Code, const ClosedForms &Within) {
    if (Code.Kind != StmtKind::Evaluate || Code.Value->Kind != ExprKind::Assign)
      return addDefinition(Code);
    const Expr &Object = Code.Value->operand(), &Value = Code.Value->operand(1);
    const Expr *Whole = Code.Value->Op == Operator::None
                            ? &Value
                            : B.binary(Code.Value->Op, B.load(&Object), &Value);
    if (!anyExpr(*Whole, [&](const Expr &E) { return equal(E, Object); }))
      return addDefinition(Code);
    const Expr *Closed = Object.Var ? &Object : Within.close(Object);
    if (!Closed || Object.Ty->Kind != TypeKind::Float || Whole->Ty != Object.Ty ||
        names(*Closed, *Result.Sums.back().Shape.Counter) ||
        (Accumulator && !equal(*Accumulator, *Closed)) ||
        (Object.Ty->Size == 8 && !Context.Options.FusesMultiplyAdd))
      return false;
    Accumulator = Closed;
    return addToSum(*Whole, Object, Within);
  }

  /// Whole must add its terms to Object one after another, so that they round as in the source.
  bool addToSum(const Expr &Whole, const Expr &Object, const ClosedForms &Within) {
    const auto IsOld = [&](const Expr &E) {
      return E.Kind == ExprKind::Load && equal(E.operand(), Object);
    };
    if (Whole.Kind != ExprKind::Binary ||
        (Whole.Op != Operator::Add && Whole.Op != Operator::Subtract))
      return IsOld(Whole);
    const bool IsSwapped = Whole.Op == Operator::Add && IsOld(Whole.operand(1));
    const Expr *Added = Within.close(Whole.operand(IsSwapped ? 0 : 1));
    return Added && addToSum(Whole.operand(IsSwapped ? 1 : 0), Object, Within) &&
           addTerm(*Added, Whole.Op == Operator::Subtract);
  }

  /// A sum of two products is added a product at a time, which is another order of the reduction.
  bool addTerm(const Expr &Term, bool IsNegated) {
    if (Term.Kind != ExprKind::Binary)
      return false;
    if (Term.Op == Operator::Add || Term.Op == Operator::Subtract)
      return addTerm(Term.operand(0), IsNegated) &&
             addTerm(Term.operand(1), IsNegated != (Term.Op == Operator::Subtract));
    const Variable &Column = *Nest.counter(Loop.Fastest);
    const Expr *Left = Term.Operands[0], *Right = Term.Operands[1];
    if (names(*Left, Column))
      std::swap(Left, Right);
    unsigned &Row = Result.Members[MatrixProduct::Left];
    for (unsigned Member = Loop.Nest.size(); Member-- > 0 && Row == Loop.Fastest;)
      if (names(*Left, *Nest.counter(Member)) && !names(*Right, *Nest.counter(Member)))
        Row = Member;
    if (Term.Op != Operator::Multiply || Row == Loop.Fastest || names(*Left, Column) ||
        names(*Right, *Nest.counter(Row)) || !loadsOnlySurely(Term))
      return false;
    Result.Sums.back().Terms.push_back(
        {factorOf(IsNegated ? B.unary(Operator::Negate, Left) : Left), factorOf(Right)});
    return true;
  }

  MatrixProduct::Factor factorOf(const Expr *Value) {
    const bool LiesAlongSum = anyExpr(*Value, [&](const Expr &E) {
      if (E.Kind != ExprKind::Load || !isInMemory(E.operand()))
        return false;
      const std::optional<int64_t> Bytes =
          locate(Terms, E.operand()).slope(Terms, B, Result.Sums.back().Shape.Counter).constant();
      return Bytes && *Bytes != 0 && std::abs(*Bytes) <= target::WidestStridedBytes;
    });
    return {Value, LiesAlongSum};
  }

  /// What two independent iterations both read, none of them can write. So the question only arises
  /// if a condition or a bound may leave one iteration alone in its row or its column.
  bool areFactorsUnchanged() const {
    if (isInMemory(*Accumulator) && !isRepeatable(*B.addressOf(Accumulator)))
      return false;
    const bool AreReadByMany =
        !Result.Reaches && !Result.CommonFirst && llvm::all_of(Result.Members, [&](unsigned Each) {
          return Host.exact(*Loop.Nest[Each].Shape.TripCount) != nullptr;
        });
    for (const MatrixProduct::Sum &Each : Result.Sums)
      for (const auto &[Left, Right] : Each.Terms)
        if (!AreReadByMany && !(isRepeatable(*Left.Value) && isRepeatable(*Right.Value)))
          return false;
    return true;
  }

  const Expr *mostAtCorners(const Expr &Trips) const {
    const Expr *Most = B.zero(Trips.Ty);
    for (const bool InLastRow : {false, true})
      for (const bool InLastColumn : {false, true})
        if (const Expr *Own = atCorner(Trips, InLastRow, InLastColumn))
          Most = B.binary(Operator::Max, Most, Own);
    return Most;
  }

  /// Null if the host cannot tell.
  const Expr *isLargeEnough(const NestParameters &Chosen) const {
    const Expr *Large = B.boolean(true), *Tiles = B.integer(B.uint64(), 1);
    const auto Require = [&](const Expr *Count, int64_t Least) {
      Large = B.binary(Operator::LogicalAnd, Large,
                       B.binary(Operator::GreaterEqual, Count, B.integer(B.uint64(), Least)));
    };
    for (const auto [Member, Own] : llvm::zip_equal(Loop.Nest, Chosen.Members)) {
      const Expr *Trips = Host.estimate(*Member.Shape.TripCount);
      if (!Trips)
        return nullptr;
      if (Own.extent() > 1)
        Require(Trips, Own.extent() / 2);
      Tiles = B.binary(Operator::Multiply, Tiles, Own.tilesIn(B, Trips));
    }
    Require(Tiles, target::FewestProductTiles);
    const Expr &Trips = *Result.Sums.front().Shape.TripCount;
    if (Result.CommonFirst)
      Require(mostAtCorners(Trips), FewestTriangleTrips);
    else
      Require(Host.exact(Trips), target::FewestProductTrips);
    return Large;
  }

  NestProfile &Nest;
  const LoopContext &Context;
  const AliasOracle &Aliases;
  const HostValues &Host;
  const LoopPlan &Loop;
  llvm::ArrayRef<VariablePair> Tested;
  Builder B;
  ClosedForms Forms;
  Algebra Terms;
  Statements Outer;
  References Early;    ///< What an iteration stores to, up to the end of its inner loops.
  VariableSet Defined; ///< By the inner loops, anew in each trip.
  VariableSet Stale;
  const Expr *Accumulator = nullptr;
  Stmt *TakesTotal = nullptr;
  Stmt *Head = B.block(), *Tail = B.block(); ///< Of a triangle: the ends of Before and of the sum.
  MatrixProduct Result;
};

} // namespace

std::optional<NestParameters> proposeMatrixProduct(NestProfile &Nest, const HostValues &Host,
                                                   const KernelPlan &Kernel,
                                                   llvm::ArrayRef<VariablePair> Tested) {
  const LoopPlan &Loop = Nest.Loop;
  const LaunchPlan &Launch = Kernel.Launch;
  const bool KeepsSizes =
      !Launch.SizesAreHints && (Launch.Lanes.isStated() || Launch.Workers.isStated() ||
                                Loop.Nest.front().Tile || !Launch.Gangs.empty());
  if (Loop.Nest.size() < 2 || KeepsSizes ||
      !Nest.Context.Use.ofFinal(*Loop.Loop).AddressTaken.empty())
    return std::nullopt;
  return ProductPlanner(Nest, Host, Tested).run();
}

} // namespace gangway
