#include "Plan/Optimize/SplitReduction.h"

#include "Analysis/Loops/Reuse.h"
#include "IR/Effects.h"
#include "IR/Walk.h"
#include "Plan/Model/Operators.h"
#include "Plan/Model/Target.h"
#include "Plan/Optimize/NestCopies.h"
#include "Plan/Optimize/SplitLegality.h"

namespace gangway {

using namespace ir;

namespace {

class Splitter {
public:
  Splitter(LoopClassifier &Classifier, HostValues &Values, const SplittableNest &Found)
      : Context(Classifier.Context), Host(Values), Nest(Found), Outer(Found.Outer),
        Long(Found.Inner), Inner(*Long.Loop), Facts(Classifier.factsOf(Inner)),
        B(Context.M, Inner.Loc),
        Fine(Long.isPartitioned() ? target::SplitAmongWorkers : target::SplitAmongThreads),
        InThread(!Long.isPartitioned()), Result{.Conditions = Found.Conditions} {}

  std::optional<SplitNest> run() {
    if (!count())
      return std::nullopt;
    for (const ReductionPlan &Each : Facts.Reductions)
      Result.Partials.insert(B.temporary(arrayName(*Each.Item.Object) + "_of_parts",
                                         B.M.arrayType(Each.Item.Object->Ty, Fine.Parts)));
    Result.Parts = runParts();
    if (!Facts.Reductions.empty() || Siblings.back() != &Inner)
      Result.Totals = addUpParts();
    return Result;
  }

private:
  // The sizes.

  const Expr *number(int64_t Value) const { return B.integer(B.uint64(), Value); }
  const Expr *least(const Expr *Left, const Expr *Right) const {
    return B.conditional(B.binary(Operator::Less, Left, Right), Left, Right);
  }

  /// The product of the trip counts, in terms that hold anywhere in the kernel; or null.
  const Expr *tripsOf(llvm::ArrayRef<NestedLoop> Members) const {
    const Expr *Product = number(1);
    for (const NestedLoop &Member : Members) {
      const Expr *Own = Host.exact(*Member.Shape.TripCount);
      if (!Own && !anyExpr(*Member.Shape.TripCount, [&](const Expr &E) {
            return Context.Written.contains(E.Var) ||
                   may(ownEffectsOf(E), May::Act | May::UseIntrinsic);
          }))
        Own = Member.Shape.TripCount;
      if (!Own || !Host.estimate(*Own))
        return nullptr;
      Product = B.binary(Operator::Multiply, Product, Own);
    }
    return Product;
  }

  bool count() {
    NestedLoop Own{&Inner, *Facts.Shape};
    const Expr *Rows = tripsOf(Outer.Nest), *Trips = tripsOf(Own);
    const Expr *Work = InThread ? Trips : tripsOf(Long.Nest);
    if (!Rows || !Trips || !Work)
      return false;
    int64_t Few =
        Nest.Streams ? Fine.FewOuterTrips : std::min(Fine.FewOuterTrips, target::FewestBusyThreads);
    std::array Tests{B.binary(Operator::Less, Rows, number(Few)),
                     B.binary(Operator::GreaterEqual, Work, number(4 * Fine.ShortestPart)),
                     B.binary(Operator::GreaterEqual, B.binary(Operator::Multiply, Rows, Work),
                              number(target::FewestSplitIterations))};
    const Expr *Pays = B.boolean(true);
    for (const Expr *Test : Tests) {
      if (constantValue(*Test) == 0)
        return false;
      Pays = B.binary(Operator::LogicalAnd, Pays, Test);
    }
    Result.Pays = Host.estimate(*Pays);
    IsSure = Host.exact(*Pays);
    auto AtLeastOne = [&](const Expr *Value) {
      return IsSure ? Value : B.conditional(Value, Value, number(1));
    };
    const Expr *Parts = least(B.binary(Operator::Divide, number(Fine.Parts), AtLeastOne(Rows)),
                              B.binary(Operator::Divide, Work, number(Fine.ShortestPart)));
    if (!equal(*Work, *Trips))
      Parts = least(Parts, Trips);
    Count = define("parts", Facts.Reductions.empty() ? AtLeastOne(Parts) : Parts);
    Length = define("part_length", divideRoundingUp(B, Trips, AtLeastOne(B.load(Count->Var))));
    return true;
  }

  Stmt *define(llvm::StringRef Name, const Expr *Value) const {
    Stmt *Declaration = B.declare(B.temporary(Name, Value->Ty), Value);
    Host.define(Declaration->Var, Value);
    return Declaration;
  }

  // The new nests.

  /// Where the totals of Part of this outer iteration go.
  const Expr *partial(size_t Reduction, const Variable *Part) const {
    const Expr *Row = nullptr;
    for (const NestedLoop &Member : Outer.Nest) {
      const Expr *Own =
          B.binary(Operator::Subtract, B.cast(B.uint64(), B.load(Member.Shape.Counter)),
                   B.cast(B.uint64(), Member.Shape.First));
      Row = Row ? B.binary(Operator::Add, B.binary(Operator::Multiply, Row, Member.Shape.TripCount),
                           Own)
                : Own;
    }
    return B.index(B.variable(Result.Partials[Reduction]),
                   B.binary(Operator::Add, B.binary(Operator::Multiply, Row, B.load(Count->Var)),
                            B.load(Part)));
  }

  LoopClauses *clauses(llvm::StringRef Text, llvm::ArrayRef<PrivatePlan> Privates) const {
    return independentLoop(B.M, Inner.Loc, Text, Privates);
  }

  Stmt *loopOverParts(const Variable *Part, Stmt *Body, const LoopClauses *Acc) const {
    Stmt *Loop =
        B.forLoop(B.declare(Part, B.zero(Part->Ty)),
                  B.binary(Operator::Less, B.load(Part), B.cast(Part->Ty, B.load(Count->Var))),
                  B.assign(B.variable(Part), B.integer(Part->Ty, 1), Operator::Add), Body);
    Loop->Acc = Acc;
    return Loop;
  }

  Stmt *outerAround(Stmt *Body) const {
    return withBody(B.M, *Outer.Loop, Outer.Nest.back().Loop->Body, Body);
  }

  Stmt *copyOfInner() const {
    const Stmt *Body = InThread ? Inner.Body : Long.Nest.back().Loop->Body;
    return withBody(B.M, Inner, Body, clone(B.M, *Body));
  }

  /// The inner loop over one part, with accumulators of its own that are declared in Out.
  Stmt *onePart(const Variable *Part, std::vector<Stmt *> &Out, LoopClauses &Acc) const {
    const LoopShape &Shape = *Facts.Shape;
    auto Boundary = [&](const Expr *Number) {
      return Shape.valueAt(
          B, least(B.binary(Operator::Multiply, Number, B.load(Length->Var)), Shape.TripCount));
    };
    const Expr *Number = B.cast(B.uint64(), B.load(Part));
    Stmt *Loop = copyOfInner();
    Out.push_back(define("part_end", Boundary(B.binary(Operator::Add, Number, number(1)))));
    const Variable *End = Out.back()->Var;
    Loop->Init = Inner.Init->Var
                     ? B.declare(Shape.Counter, Boundary(Number))
                     : B.evaluate(B.assign(B.variable(Shape.Counter), Boundary(Number)));
    Loop->Value = B.binary(Operator::Less, B.load(Shape.Counter), B.load(End));
    Loop->Acc = &Acc;
    for (const ReductionPlan &Each : Facts.Reductions) {
      PrivateItem &Own = Acc.Reductions.emplace_back(Each.Item);
      const Variable *Total = B.temporary(arrayName(*Own.Object) + "_of_part", Own.Object->Ty);
      Out.push_back(B.declare(Total, identityOf(B, Own.Op, Total->Ty)));
      rewrite(B.M, *Loop->Body, [&](const Expr &E) {
        return equal(E, *Each.Item.Object) ? B.variable(Total) : nullptr;
      });
      Own.Object = B.variable(Total);
    }
    return Loop;
  }

  Stmt *runParts() const {
    Stmt *Body = B.block();
    for (const Stmt *Code : Nest.Prefix)
      Body->Children.push_back(clone(B.M, *Code));
    const Variable *Part = B.temporary("part", B.int32());
    LoopClauses *Acc = clauses("loop", Nest.InnerPrivates);
    Acc->Collapse = std::max<size_t>(Long.Nest.size(), 1);
    Stmt *Loop = onePart(Part, Body->Children, *Acc);
    if (InThread) {
      Acc->Mode = LoopClauses::Order::Seq;
      Acc->Text += " seq";
      Loop->Unroll = Loop->Unroll.value_or(8);
    }
    Body->Children.push_back(Loop);
    for (auto [Number, Item] : llvm::enumerate(Acc->Reductions))
      Body->Children.push_back(B.evaluate(B.assign(partial(Number, Part), B.load(Item.Object))));

    LoopClauses *All = clauses("loop", Outer.Privates);
    All->Collapse = Outer.Nest.size() + 1;
    return B.block({Count, Length, loopOverParts(Part, outerAround(Body), All)});
  }

  /// If the host's copy of a bound has misled the launcher, there may be no room for any part.
  Stmt *orWithoutParts(Stmt *WithParts) const {
    if (IsSure)
      return WithParts;
    Stmt *InOrder = copyOfInner();
    LoopClauses *Acc = clauses("loop seq", Nest.InnerPrivates);
    Acc->Mode = LoopClauses::Order::Seq;
    InOrder->Acc = Acc;
    return B.ifThen(B.load(Count->Var), WithParts, InOrder);
  }

  Stmt *addUpParts() const {
    Stmt *Body = B.block();
    const Variable *Part = B.temporary("part", B.int32());
    LoopClauses *Acc = clauses("loop vector", {});
    Acc->Vector = true;
    Stmt *Add = B.block();
    for (auto [Number, Each] : llvm::enumerate(Facts.Reductions)) {
      Acc->Reductions.push_back(Each.Item);
      Add->Children.push_back(
          B.evaluate(accumulate(B, Each.Item.Op, Each.Item.Object, B.load(partial(Number, Part)))));
    }
    for (const Stmt *Code : Siblings)
      if (Code != &Inner)
        Body->Children.push_back(clone(B.M, *Code));
      else if (!Facts.Reductions.empty())
        Body->Children.push_back(orWithoutParts(loopOverParts(Part, Add, Acc)));

    Stmt *Whole = outerAround(Body);
    LoopClauses *All = clauses("loop", Outer.Privates);
    All->Collapse = Outer.Nest.size();
    All->Gang = All->Worker = true;
    for (const ReductionPlan &Each : Outer.Reductions)
      All->Reductions.push_back(Each.Item);
    Whole->Acc = All;
    return B.block({Count, Whole});
  }

  const LoopContext &Context;
  HostValues &Host;
  const SplittableNest &Nest;
  const LoopPlan &Outer, &Long;
  const Stmt &Inner;
  const LoopFacts &Facts;
  Builder B;
  const target::SplitGrain &Fine;
  bool InThread; ///< Each thread runs a whole part.
  /// Inner, and the statements beside it.
  llvm::ArrayRef<Stmt *> Siblings = Outer.Nest.back().Loop->Body->Children;
  /// They declare the number of parts, and their length.
  Stmt *Count = nullptr, *Length = nullptr;
  bool IsSure = false; ///< The launcher sees the trip counts that the kernels do.
  SplitNest Result;
};

} // namespace

std::optional<SplitNest> splitReduction(LoopClassifier &Loops, HostValues &Host,
                                        const KernelPlan &Kernel) {
  std::optional<SplittableNest> Found = findSplittable(Loops, Host, Kernel);
  return Found ? Splitter(Loops, Host, *Found).run() : std::nullopt;
}

} // namespace gangway
