#include "Transform/Reductions/GangTotals.h"

#include "IR/Intrinsics.h"
#include "IR/Walk.h"

namespace gangway {

using namespace ir;

namespace {

/// Up to this size the last gang's threads share the work on each scalar; beyond it, each thread
/// takes whole elements.
constexpr int64_t SmallTotalBytes = 128;
/// With more elements than a gang can have threads, there are fewer rounds than elements.
constexpr int64_t LongArray = 1024;
/// Each number that is added up beside others takes up to 256 bytes of shared memory.
constexpr size_t MostTogether = 16;

/// The totals of gang number Gang, shaped like Own.
Extent partialsOf(const Builder &B, const Variable *Partials, const Extent &Own, const Expr *Gang) {
  if (!Own.Length)
    return {B.index(B.load(Partials), Gang)};
  return {B.variable(Partials), B.binary(Operator::Multiply, Gang, Own.Length), Own.Length};
}

/// Adds up the threads' long arrays in Total. In each round every thread adds another slice of its
/// own, which takes a barrier for each thread rather than a reduction for each element.
Stmt *addInRounds(const Builder &B, ReductionOperator Op, const Extent &Own, const Extent &Total,
                  const ThreadGroup &Gang) {
  Stmt *Clear = forEachScalar(
      B, {Total},
      [&](llvm::ArrayRef<const Expr *> Scalars) {
        return B.evaluate(B.assign(Scalars[0], identityOf(B, Op, Scalars[0]->Ty)));
      },
      Gang);
  const Variable *Round = B.temporary("round", B.uint32()),
                 *Slice = B.temporary("slice", B.int64());
  auto StartOf = [&](int64_t Next) {
    const Expr *Number = B.binary(Operator::Add, B.load(Slice), B.integer(B.int64(), Next));
    return B.binary(Operator::Divide, B.binary(Operator::Multiply, Number, Own.Length),
                    Gang.size(B));
  };
  auto SliceOf = [&](const Extent &Whole) {
    return Extent{Whole.Object, B.binary(Operator::Add, Whole.Lower, StartOf(0)),
                  B.binary(Operator::Subtract, StartOf(1), StartOf(0))};
  };
  Stmt *Add =
      forEachScalar(B, {SliceOf(Own), SliceOf(Total)}, [&](llvm::ArrayRef<const Expr *> Scalars) {
        return B.evaluate(accumulate(B, Op, Scalars[1], B.load(Scalars[0])));
      });
  const Expr *Turn = B.binary(Operator::Remainder,
                              B.binary(Operator::Add, Gang.rank(B), B.load(Round)), Gang.size(B));
  return B.block(
      {Clear,
       B.forLoop(B.declare(Round, B.integer(B.uint32(), 0)),
                 B.binary(Operator::Less, B.load(Round), Gang.size(B)),
                 B.assign(B.variable(Round), B.integer(B.uint32(), 1), Operator::Add),
                 B.block({Gang.barrier(B), B.declare(Slice, B.cast(B.int64(), Turn)), Add}))});
}

Stmt *storePartials(const Builder &B, const Accumulator &Own, const Variable *Partials,
                    const ThreadGroup &Gang) {
  Extent Mine = partialsOf(B, Partials, Own.Storage, B.intrinsic(Intrinsic::GangNumber, B.int64()));
  if (!Own.IsPerThread)
    return forEachScalar(
        B, {Own.Storage, Mine},
        [&](llvm::ArrayRef<const Expr *> Scalars) {
          return B.evaluate(B.assign(Scalars[1], B.load(Scalars[0])));
        },
        Gang);
  Stmt *OneByOne = forEachScalar(B, {Own.Storage, Mine}, [&](llvm::ArrayRef<const Expr *> Scalars) {
    const Expr *Total = reduceOver(B, Gang, Own.Item.Op, B.load(Scalars[0]));
    const Variable *Holder = B.temporary("total", Total->Ty);
    Stmt *Store = B.evaluate(B.assign(Scalars[1], B.load(Holder)));
    return B.block(
        {B.declare(Holder, Total), Gang.isThread() ? Store : B.ifThen(Gang.isLeader(B), Store)});
  });
  Extent Elements = Own.Storage.asSection(B);
  if (!Elements.Length || Gang.isThread())
    return OneByOne;
  const Expr *IsLong =
      B.binary(Operator::Greater, Elements.Length, B.integer(B.int64(), LongArray));
  Stmt *InRounds = addInRounds(B, Own.Item.Op, Elements, Mine.asSection(B), Gang);
  std::optional<int64_t> Known = constantValue(*IsLong);
  return !Known ? B.ifThen(IsLong, InRounds, OneByOne) : *Known ? InRounds : OneByOne;
}

/// Folds Total into the user's variable, which is Target unless it is a result. Like is any lvalue
/// of that variable's type.
Stmt *deliver(const Builder &B, const GangTotal &Each, const Expr *Like, const Expr *Target,
              const Expr *Total) {
  ReductionOperator Op = Each.Own.Item.Op;
  const bool MustKeepNan = identityReplacesNan(Op, *Total->Ty);
  if ((!Each.Result || MustKeepNan) && !loadedVariable(*Total)) {
    const Variable *Holder = B.temporary("total", Total->Ty);
    return B.block({B.declare(Holder, Total), deliver(B, Each, Like, Target, B.load(Holder))});
  }
  if (!Each.Result)
    return whereUpdated(B, Each.Own.Item, Total, B.evaluate(accumulate(B, Op, Target, Total)));
  // A result is always stored. A total that is a NaN gives way to whatever the variable held.
  if (MustKeepNan)
    Total = B.conditional(B.binary(Operator::Equal, Total, identityOf(B, Op, Total->Ty)),
                          identityOf(B, ReductionOperator::MaxNumber, Total->Ty), Total);
  return B.evaluate(B.intrinsic(Intrinsic::Deliver, Op, B.M.voidType(),
                                {B.load(Each.Result), B.addressOf(Like), Total}));
}

Stmt *combinePartials(const Builder &B, const GangTotal &Each, const Variable *Partials,
                      const ThreadGroup &Gang) {
  const Accumulator &Own = Each.Own;
  const Expr *Stride = Own.Storage.bytes(B);
  bool IsSmall = constantValue(*Stride).value_or(INT64_MAX) <= SmallTotalBytes;
  ThreadGroup Reducers = IsSmall ? Gang : ThreadGroup(), Sharers = IsSmall ? ThreadGroup() : Gang;
  ReductionOperator Op = Own.Item.Op;
  Extent First = partialsOf(B, Partials, Own.Storage, B.integer(B.int64(), 0));

  auto Combine = [&](llvm::ArrayRef<const Expr *> Scalars) {
    const Expr *Identity = identityOf(B, Own.Item.Op, Scalars[0]->Ty);
    const Expr *Mine = B.intrinsic(
        Intrinsic::OverGangs, Op, Identity->Ty,
        {B.addressOf(Scalars[0]), Stride, Reducers.rank(B), Reducers.size(B), Identity});
    const Variable *Total = B.temporary("total", Identity->Ty);
    Stmt *Store = deliver(B, Each, Scalars[0], Scalars[1], B.load(Total));
    return B.block({B.declare(Total, reduceOver(B, Reducers, Own.Item.Op, Mine)),
                    Reducers.isThread() ? Store : B.ifThen(Reducers.isLeader(B), Store)});
  };
  return forEachScalar(B, {First, Each.Result ? First : Each.Target}, Combine, Sharers);
}

/// The plain numbers among the totals, which go through each step together: a barrier or a trip to
/// memory then serves them all.
class Numbers {
public:
  Numbers(const Builder &At, const ThreadGroup &Whole) : B(At), Gang(Whole) {}

  bool add(const GangTotal &Each, const Variable *Partials) {
    const Extent &Own = Each.Own.Storage;
    const Type &Ty = *Own.Object->Ty;
    if (Gang.isThread() || !Each.Own.IsPerThread || Own.Length ||
        !(Ty.isInteger() || Ty.Kind == TypeKind::Float))
      return false;
    List.push_back({&Each, Partials, Own.Object});
    return true;
  }

  bool empty() const { return List.empty(); }

  Stmt *store() const {
    const Expr *Mine = B.intrinsic(Intrinsic::GangNumber, B.int64());
    return addUp(List, [&](const Number &One, const Expr *Total) {
      return B.evaluate(B.assign(B.index(B.load(One.Partials), Mine), Total));
    });
  }

  Stmt *combine() const {
    Stmt *Result = B.block(), *Fold = B.block();
    const Variable *Other = B.temporary("gang", B.uint32());
    std::vector<Number> Parts = List;
    for (Number &One : Parts) {
      const PrivateItem &Item = One.Total->Own.Item;
      const Type *Ty = One.Value->Ty;
      One.Value = B.variable(B.temporary(nameOf(Item) + "_part", Ty));
      Result->Children.push_back(B.declare(One.Value->Var, identityOf(B, Item.Op, Ty)));
      const Expr *Address = B.addressOf(B.index(B.load(One.Partials), B.load(Other)));
      Fold->Children.push_back(B.evaluate(accumulate(
          B, Item.Op, One.Value, B.intrinsic(Intrinsic::LoadFromOtherGang, Ty, {Address}))));
    }
    Result->Children.push_back(B.forLoop(
        B.declare(Other, Gang.rank(B)),
        B.binary(Operator::Less, B.load(Other), B.intrinsic(Intrinsic::GangCount, B.uint32())),
        B.assign(B.variable(Other), Gang.size(B), Operator::Add), Fold));
    Result->Children.push_back(addUp(Parts, [&](const Number &One, const Expr *Total) {
      return deliver(B, *One.Total, B.dereference(B.load(One.Partials)), One.Total->Target.Object,
                     Total);
    }));
    return Result;
  }

private:
  struct Number {
    const GangTotal *Total = nullptr;
    const Variable *Partials = nullptr;
    const Expr *Value = nullptr; ///< The lvalue of which each thread has its own.
  };

  /// The gang's first thread does Use with the total of each.
  Stmt *addUp(llvm::ArrayRef<Number> Values,
              llvm::function_ref<Stmt *(const Number &, const Expr *)> Use) const {
    Stmt *Result = B.block(), *First = B.block();
    for (auto [Slot, One] : llvm::enumerate(Values.take_front(MostTogether))) {
      ReductionOperator Op = One.Total->Own.Item.Op;
      Result->Children.push_back(
          B.evaluate(B.intrinsic(Intrinsic::Post, Op, B.M.voidType(), {B.load(One.Value)}, Slot)));
      First->Children.push_back(
          Use(One, B.intrinsic(Intrinsic::Collect, Op, One.Value->Ty, {B.load(One.Value)}, Slot)));
    }
    llvm::append_range(Result->Children,
                       std::array{Gang.barrier(B), B.ifThen(Gang.isLeader(B), First)});
    if (Values.size() > MostTogether)
      llvm::append_range(Result->Children,
                         std::array{Gang.barrier(B), addUp(Values.drop_front(MostTogether), Use)});
    return Result;
  }

  const Builder &B;
  const ThreadGroup &Gang;
  std::vector<Number> List;
};

} // namespace

Stmt *finishReductions(const Builder &B, llvm::ArrayRef<GangTotal> Totals, GroupCode &Code,
                       KernelArguments &Arguments) {
  const ThreadGroup &Gang = Code.Outermost;
  Stmt *Last = B.block();
  Numbers Plain(B, Gang);
  Code.Body->Children.push_back(
      B.comment("Each gang stores its totals, and the last one to finish combines them."));
  for (const GangTotal &Each : Totals) {
    const Extent &Own = Each.Own.Storage;
    const Variable *Partials = Arguments.addScratch(
        B, nameOf(Each.Own.Item) + "_partials", Own.elementType(),
        Own.Length ? Own.Length : B.integer(B.int64(), 1), KernelInterface::Owner::Gang);
    Code.PerThread.insert(Partials);
    if (Plain.add(Each, Partials))
      continue;
    Code.Body->Children.push_back(Code.collective(storePartials(B, Each.Own, Partials, Gang)));
    Last->Children.push_back(combinePartials(B, Each, Partials, Gang));
  }
  if (!Plain.empty()) {
    Code.Body->Children.push_back(Code.collective(Plain.store()));
    Last->Children.push_back(Plain.combine());
  }

  const Variable *Finish = B.temporary("finish", B.M.preludeType(PreludeType::Finish));
  Arguments.Parameters.push_back(Finish);
  Arguments.Interface.Arguments.push_back({.What = KernelInterface::Argument::Kind::Finish});
  Last->Children.push_back(
      B.evaluate(B.intrinsic(Intrinsic::Signal, B.M.voidType(), {B.load(Finish)})));
  return B.ifThen(B.intrinsic(Intrinsic::IsLastGang, B.M.boolType(), {B.load(Finish)}), Last);
}

} // namespace gangway
