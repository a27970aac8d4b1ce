#include "Transform/Iterations.h"

#include "IR/Walk.h"

namespace gangway {

using namespace ir;

namespace {

/// A launch has under an eighth as many threads as this, so a count up to it can be stepped
/// through in 32 bits, in batches too.
constexpr uint64_t MostNarrowTrips = uint64_t(1) << 31;

bool isSimple(const Expr &Value) {
  return Value.Kind == ExprKind::Cast ? isSimple(Value.operand())
                                      : constantValue(Value) || loadedVariable(Value);
}

bool mayFault(const Expr &Value) {
  return anyExpr(Value, [](const Expr &E) {
    bool Divides =
        E.Kind == ExprKind::Binary && (E.Op == Operator::Divide || E.Op == Operator::Remainder);
    return Divides ? !constantValue(E.operand(1))
                   : E.Kind == ExprKind::Call ||
                         (E.Kind == ExprKind::Load && !containingVariable(E.operand()));
  });
}

const Expr *gangIndex(const Builder &B, llvm::StringRef Vector, unsigned Dimension) {
  return B.builtinValue(Vector + "." + llvm::Twine("xyz"[Dimension - 1]), B.uint32());
}

} // namespace

Iterations::Iterations(const LoopPlan &Loop, const Team &Around, Bindings &Known, Module &M,
                       std::vector<Stmt *> &Out)
    : Plan(Loop), Enclosing(Around), B(M, Loop.Loop->Loc), Before(Out), Body(B.block()) {
  uint64_t Most = 1;
  for (const NestedLoop &Member : Plan.Nest) {
    uint64_t Padding =
        Plan.Nest.size() > 1 ? Member.Batch * Member.Width - 1 + (Member.Lead ? 64 : 0) : 0;
    uint64_t Padded = llvm::SaturatingAdd(Member.Shape.MostTrips, Padding);
    Most = Member.Tile ? UINT64_MAX : llvm::SaturatingMultiply(Most, Padded);
  }
  Index = Most <= MostNarrowTrips && !Plan.GangChunk ? B.uint32() : B.uint64();
  if (Plan.GangChunk)
    Chunk = named("chunk", atLeastOne(Known.apply(Plan.GangChunk)), Before);
  const Expr *IsReached = B.boolean(true);
  for (const NestedLoop &Member : Plan.Nest) {
    LoopShape &Shape = Shapes.emplace_back(Member.Shape);
    const std::string &Name = Shape.Counter->Name;
    // An inner loop's bounds are only worked out if the outer loops get as far as that.
    auto Evaluate = [&](const char *Part, const Expr *Value) {
      Value = Known.apply(Value);
      return named(Name + Part,
                   mayFault(*Value) ? B.conditional(IsReached, Value, B.zero(Value->Ty)) : Value,
                   Before);
    };
    Shape.First = Evaluate("_first", Shape.First);
    Shape.Step = Evaluate("_step", Shape.Step);
    Shape.TripCount = Evaluate("_trips", B.cast(Index, Shape.TripCount));
    IsReached = B.binary(Operator::LogicalAnd, IsReached, B.cast(M.boolType(), Shape.TripCount));
    Tiles.push_back(Member.Tile
                        ? named(Name + "_tile", atLeastOne(Known.apply(Member.Tile)), Before)
                        : nullptr);
  }
  for (auto [Shape, Tile] : llvm::zip_equal(Shapes, Tiles)) {
    const Expr *Number = B.load(Placeholders.emplace_back(B.temporary("number", Index)));
    if (Tile)
      Body->Children.push_back(B.ifThen(B.binary(Operator::GreaterEqual, Number, Shape.TripCount),
                                        B.jump(StmtKind::Continue)));
    const Variable *Counter = M.create(*Shape.Counter);
    Body->Children.push_back(
        B.declare(Counter, B.load(Values.emplace_back(B.temporary("value", Counter->Ty)))));
    Known.bind({B.variable(Shape.Counter), B.variable(Counter)});
  }
}

const Expr *Iterations::constant(uint64_t Value) const {
  return B.integer(Index, static_cast<int64_t>(Value));
}

const Expr *Iterations::named(const llvm::Twine &Name, const Expr *Value, Statements &Out) const {
  if (isSimple(*Value))
    return Value;
  const Variable *Var = B.temporary(Name, Value->Ty);
  Out.push_back(B.declare(Var, Value));
  return B.load(Var);
}

const Expr *Iterations::atLeastOne(const Expr *Size) const {
  const Expr *One = B.integer(Size->Ty, 1);
  return B.cast(Index, B.conditional(B.binary(Operator::Greater, Size, One), Size, One));
}

const Expr *Iterations::isLast() const {
  const Expr *All = B.boolean(true);
  for (auto [Shape, Number] : llvm::zip_equal(Shapes, Placeholders)) {
    const Expr *Next = B.binary(Operator::Add, B.load(Number), constant(1));
    All = B.binary(Operator::LogicalAnd, All, B.binary(Operator::Equal, Next, Shape.TripCount));
  }
  return All;
}

std::pair<const Expr *, const Expr *> Iterations::startAndStride() const {
  const Expr *Start = B.integer(B.uint32(), 0), *Stride = B.integer(B.uint32(), 1);
  if (Plan.Spread == Split::Threads) {
    Start = Enclosing.rank(B);
    Stride = Enclosing.size(B);
  } else if (Plan.Spread == Split::Workers) {
    Start = B.builtinValue("threadIdx.y", B.uint32());
    Stride = B.builtinValue("blockDim.y", B.uint32());
  }
  if (Plan.Gang && !Chunk) {
    const Expr *Gang = gangIndex(B, "blockIdx", Plan.GangDimension);
    Start = B.binary(Operator::Add, B.binary(Operator::Multiply, Gang, Stride), Start);
    Stride = B.binary(Operator::Multiply, gangIndex(B, "gridDim", Plan.GangDimension), Stride);
  }
  return {B.cast(Index, Start), B.cast(Index, Stride)};
}

/// The iterations of one thread's batch are neighbours, except along the lanes.
uint64_t Iterations::stepInBatch(unsigned Member) const {
  return Member == Plan.Fastest ? Plan.Nest[Member].Width : 1;
}

/// Fastest first: the positions within a tile or a patch, then the tiles.
std::vector<Iterations::Digit> Iterations::digits(bool InBatches, Statements &Out) const {
  std::vector<unsigned> Order{Plan.Fastest};
  for (unsigned Member = Plan.Nest.size(); Member-- > 0;)
    if (Member != Plan.Fastest)
      Order.push_back(Member);
  std::vector<Digit> Within, Across;
  for (unsigned Member : Order) {
    const NestedLoop &Loop = Plan.Nest[Member];
    const Expr *Span = Tiles[Member];
    if (Span) {
      Within.push_back({Member, Span, constant(1)});
    } else {
      Span = constant(InBatches ? Loop.Batch * Loop.Width : 1);
      if (InBatches && Loop.Width > 1)
        Within.push_back(
            {Member, constant(Loop.Width), constant(Member == Plan.Fastest ? 1 : Loop.Batch)});
    }
    const Expr *Trips = Shapes[Member].TripCount;
    const Expr *Count = InBatches ? Loop.spans(B, Trips) : divideRoundingUp(B, Trips, Span);
    Across.push_back({Member, named(Shapes[Member].Counter->Name + "_tiles", Count, Out), Span});
  }
  llvm::append_range(Within, Across);
  return Within;
}

const Expr *Iterations::product(llvm::ArrayRef<Digit> Digits, Statements &Out) const {
  const Expr *Total = constant(1);
  for (const Digit &Each : Digits)
    Total = B.binary(Operator::Multiply, Total, Each.Radix);
  return named("iterations", Total, Out);
}

/// A loop over the caller's share of Total, whose body works out each member's own number.
Stmt *Iterations::loopOver(llvm::ArrayRef<Digit> Digits, const Expr *Total,
                           std::vector<const Expr *> &Numbers) const {
  auto [Start, Stride] = startAndStride();
  const Variable *Position = B.temporary("iteration", Index);
  const Expr *Rest = B.load(Position);
  if (Chunk)
    Rest = B.builtin("gangway::in_chunks", Index,
                     {Rest, Chunk, gangIndex(B, "blockIdx", Plan.GangDimension),
                      gangIndex(B, "gridDim", Plan.GangDimension)});
  Stmt *Loop = B.forLoop(B.declare(Position, Start), B.binary(Operator::Less, Rest, Total),
                         B.assign(B.variable(Position), Stride, Operator::Add), B.block());
  Statements &Out = Loop->Body->Children;
  Rest = named("number", Rest, Out);
  Numbers.assign(Shapes.size(), constant(0));
  for (const Digit &Each : Digits) {
    const Expr *Value = Rest;
    if (&Each != &Digits.back()) {
      const Expr *Next = named("rest", B.binary(Operator::Divide, Rest, Each.Radix), Out);
      Value = B.binary(Operator::Subtract, Rest, B.binary(Operator::Multiply, Next, Each.Radix));
      Rest = Next;
    }
    Numbers[Each.Member] = B.binary(Operator::Add, Numbers[Each.Member],
                                    B.binary(Operator::Multiply, Value, Each.Weight));
  }
  return Loop;
}

Substitution Iterations::numbering(llvm::ArrayRef<const Expr *> Numbers) const {
  Substitution Result;
  for (auto [Member, Number] : llvm::enumerate(Numbers)) {
    Result[Placeholders[Member]] = Number;
    Result[Values[Member]] = Shapes[Member].valueAt(B, Number);
  }
  return Result;
}

Stmt *Iterations::dealSingly() {
  std::vector<Digit> Digits = digits(/*InBatches=*/false, Before);
  std::vector<const Expr *> Numbers;
  Stmt *Loop = loopOver(Digits, product(Digits, Before), Numbers);
  substitute(B.M, *Body, numbering(Numbers));
  llvm::append_range(Loop->Body->Children, Body->Children);
  return Loop;
}

/// A thread's batch is its next few iterations, so a short loop simply has no batches.
Stmt *Iterations::dealStream() {
  unsigned Batch = Plan.Nest.front().Batch;
  Stmt *Result = B.block();
  auto [Start, Step] = startAndStride();
  const Expr *Stride = named("stride", Step, Result->Children);
  const Variable *Position = B.temporary("iteration", Index);
  Result->Children.push_back(B.declare(Position, Start));
  auto LoopOver = [&](unsigned Count) {
    std::vector<Substitution> Copies;
    const Expr *Last = nullptr;
    for (unsigned Copy = 0; Copy < Count; ++Copy) {
      Last = B.load(Position);
      if (Copy != 0)
        Last = B.binary(Operator::Add, Last, B.binary(Operator::Multiply, constant(Copy), Stride));
      Copies.push_back(numbering({Last}));
    }
    const Expr *Advance = B.binary(Operator::Multiply, constant(Count), Stride);
    Stmt *Loop = B.forLoop(nullptr, B.binary(Operator::Less, Last, Shapes.front().TripCount),
                           B.assign(B.variable(Position), Advance, Operator::Add),
                           interleave(B.M, *Body, std::move(Copies)));
    Loop->Unroll = 1;
    return Loop;
  };
  llvm::append_range(Result->Children, std::array{LoopOver(Batch), LoopOver(1)});
  return Result;
}

/// Runs, one by one, those iterations of the batch at Corner that lie inside the nest.
Stmt *Iterations::raggedPatch(llvm::ArrayRef<const Expr *> Corner) const {
  std::vector<const Expr *> Numbers = Corner;
  Stmt *Result = B.block();
  Stmt *Innermost = Result;
  for (auto [Member, Loop] : llvm::enumerate(Plan.Nest)) {
    if (Loop.Batch * Loop.Width == 1 && !Loop.Lead)
      continue;
    const Variable *Number = B.temporary(Shapes[Member].Counter->Name + "_number", Index);
    const Expr *End =
        B.binary(Operator::Add, Corner[Member], constant(Loop.Batch * stepInBatch(Member)));
    Numbers[Member] = B.load(Number);
    const Expr *IsInside =
        B.binary(Operator::LogicalAnd, B.binary(Operator::Less, Numbers[Member], End),
                 B.binary(Operator::Less, Numbers[Member], Shapes[Member].TripCount));
    Stmt *Each = B.forLoop(
        B.declare(Number, Corner[Member]), IsInside,
        B.assign(B.variable(Number), constant(stepInBatch(Member)), Operator::Add), B.block());
    Each->Unroll = 1;
    Innermost->Children.push_back(Each);
    Innermost = Each->Body;
  }
  Innermost->Children = interleave(B.M, *Body, {numbering(Numbers)})->Children;
  return Result;
}

/// A thread's batch is a patch of the nest. With a thread for every iteration, it has none.
Stmt *Iterations::dealPatches() {
  Stmt *Batched = B.block();
  std::vector<Digit> Digits = digits(/*InBatches=*/true, Batched->Children);
  std::vector<const Expr *> Corner;
  Stmt *Loop = loopOver(Digits, product(Digits, Batched->Children), Corner);
  Batched->Children.push_back(Loop);

  const Expr *IsWhole = B.boolean(true);
  Stmt *Whole = B.block();
  std::vector<Substitution> Copies(1);
  for (auto [Member, Own] : llvm::enumerate(Plan.Nest)) {
    const LoopShape &Shape = Shapes[Member];
    // Before the row's first iteration this wraps round, and so lies outside the row too.
    Corner[Member] = B.binary(Operator::Subtract, Corner[Member], Own.lead(B, Shape.TripCount));
    Corner[Member] = named(Shape.Counter->Name + "_start", Corner[Member], Loop->Body->Children);
    auto NumberOf = [&](unsigned Copy) {
      return B.binary(Operator::Add, Corner[Member], constant(Copy * stepInBatch(Member)));
    };
    // As offsets from one value, the counters show the compiler which loads are the same.
    const Expr *First =
        named(Shape.Counter->Name + "_corner", Shape.valueAt(B, Corner[Member]), Whole->Children);
    const Type *Ty = First->Ty;
    bool IsPlain = constantValue(*Shape.Step) == 1 && Ty->isInteger() && Ty->Size >= 4;
    std::vector<Substitution> Longer;
    for (const Substitution &Others : Copies)
      for (unsigned Copy = 0; Copy < Own.Batch; ++Copy) {
        auto Offset = static_cast<int64_t>(Copy * stepInBatch(Member));
        Longer.emplace_back(Others)[Values[Member]] =
            IsPlain ? B.binary(Operator::Add, First, B.integer(Ty, Offset))
                    : Shape.valueAt(B, NumberOf(Copy));
      }
    Copies = std::move(Longer);
    if (Own.Batch * Own.Width > 1 || Own.Lead)
      IsWhole = B.binary(Operator::LogicalAnd, IsWhole,
                         B.binary(Operator::Less, NumberOf(Own.Batch - 1), Shape.TripCount));
  }
  llvm::append_range(Whole->Children, interleave(B.M, *Body, std::move(Copies))->Children);
  Loop->Body->Children.push_back(B.ifThen(IsWhole, Whole, raggedPatch(Corner)));

  const Expr *Trips = constant(1);
  for (const LoopShape &Shape : Shapes)
    Trips = B.binary(Operator::Multiply, Trips, Shape.TripCount);
  return B.ifThen(B.binary(Operator::LessEqual, Trips, startAndStride().second), dealSingly(),
                  Batched);
}

Stmt *Iterations::deal() {
  if (Plan.batch() == 1)
    return dealSingly();
  return Plan.Nest.size() == 1 ? dealStream() : dealPatches();
}

} // namespace gangway
