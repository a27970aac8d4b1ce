#include "Transform/Iterations/Iterations.h"

#include "IR/Effects.h"
#include "IR/Intrinsics.h"
#include "IR/Walk.h"

namespace gangway {

using namespace ir;

namespace {

/// A launch has under an eighth as many threads as this, so a count up to it can be stepped
/// through in 32 bits, with unroll-and-jam too.
constexpr uint64_t MostNarrowTrips = uint64_t(1) << 31;

bool isSimple(const Expr &Value) {
  return Value.Kind == ExprKind::Cast ? isSimple(Value.operand())
                                      : constantValue(Value) || loadedVariable(Value);
}

const Expr *gangIndex(const Builder &B, unsigned Dimension) {
  constexpr Intrinsic Axes[] = {Intrinsic::BlockIdxX, Intrinsic::BlockIdxY, Intrinsic::BlockIdxZ};
  return B.intrinsic(Axes[Dimension - 1], B.uint32());
}

const Expr *gangCount(const Builder &B, unsigned Dimension) {
  constexpr Intrinsic Axes[] = {Intrinsic::GridDimX, Intrinsic::GridDimY, Intrinsic::GridDimZ};
  return B.intrinsic(Axes[Dimension - 1], B.uint32());
}

} // namespace

const Type *numberType(const Builder &B, const LoopShape &Shape) {
  return Shape.MostTrips <= UINT32_MAX - 4096 ? B.uint32() : B.uint64();
}

Iterations::Iterations(const LoopPlan &Loop, const NestParameters &Chosen,
                       const ThreadGroup &Around, Bindings &Known, Module &M,
                       std::vector<Stmt *> &Out)
    : Plan(Loop), Parameters(Chosen), B(M, Loop.Loop->Loc), Enclosing(Around), Before(Out),
      WalksRows(B.temporary("walks_rows", M.boolType())), Body(B.block()) {
  uint64_t Most = 1;
  for (const auto [Member, Own] : llvm::zip_equal(Plan.Nest, Parameters.Members)) {
    uint64_t Padding = Plan.Nest.size() > 1 ? Own.extent() - 1 + (Own.Padding ? 64 : 0) : 0;
    uint64_t Padded = llvm::SaturatingAdd(Member.Shape.MostTrips, Padding);
    Most = Member.Tile ? UINT64_MAX : llvm::SaturatingMultiply(Most, Padded);
  }
  Index = Most <= MostNarrowTrips && !Plan.GangChunk ? B.uint32() : B.uint64();
  if (Plan.Spread == Split::Threads && !Plan.GangChunk && Parameters.Recurrences.empty())
    StatedLanes = Known.StatedLanes;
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
                   may(*Value, May::Trap) ? B.conditional(IsReached, Value, B.zero(Value->Ty))
                                          : Value,
                   Before);
    };
    Shape.First = Evaluate("_first", Shape.First);
    Shape.Step = Evaluate("_step", Shape.Step);
    Shape.TripCount = Evaluate("_trips", B.cast(Index, Shape.TripCount));
    IsReached = B.binary(Operator::LogicalAnd, IsReached, B.cast(M.boolType(), Shape.TripCount));
    Tiles.push_back(Member.Tile && !Parameters.isTiled()
                        ? named(Name + "_tile", atLeastOne(Known.apply(Member.Tile)), Before)
                        : nullptr);
  }
  for (auto [Shape, Tile] : llvm::zip_equal(Shapes, Tiles)) {
    const Expr *Number = B.load(Placeholders.emplace_back(B.temporary("number", Index)));
    if (Tile)
      Body->Children.push_back(B.ifThen(B.binary(Operator::GreaterEqual, Number, Shape.TripCount),
                                        B.jump(StmtKind::Continue)));
    const Variable *Counter = OwnCounters.emplace_back(M.create(*Shape.Counter));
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

const Expr *Iterations::walksRows() const { return B.load(WalksRows); }

Iterations::Share Iterations::share() const {
  const Expr *Start = B.integer(B.uint32(), 0), *Stride = B.integer(B.uint32(), 1);
  if (Plan.Spread == Split::Threads) {
    Start = Enclosing.rank(B);
    Stride = Enclosing.size(B);
  } else if (Plan.Spread == Split::Workers) {
    Start = B.intrinsic(Intrinsic::ThreadIdxY, B.uint32());
    Stride = B.intrinsic(Intrinsic::BlockDimY, B.uint32());
  }
  if (Plan.Gang && !Chunk) {
    const Expr *Gang = gangIndex(B, Plan.GangDimension);
    Start = B.binary(Operator::Add, B.binary(Operator::Multiply, Gang, Stride), Start);
    Stride = B.binary(Operator::Multiply, gangCount(B, Plan.GangDimension), Stride);
  }
  return {B.cast(Index, Start), B.cast(Index, Stride)};
}

Iterations::Share Iterations::shareAmongStatedLanes() const {
  const auto Register = [&](Intrinsic Which) { return B.intrinsic(Which, B.uint32()); };
  const Expr *Lane = Register(Intrinsic::ThreadIdxX), *Width = Register(Intrinsic::BlockDimX);
  const Expr *Lanes = named("lanes",
                            B.conditional(B.binary(Operator::LogicalAnd, StatedLanes,
                                                   B.binary(Operator::Less, StatedLanes, Width)),
                                          StatedLanes, Width),
                            Before);
  Share Own{Lane, Lanes};
  const auto Repeat = [&](const Expr *Number, const Expr *Count) {
    Own = {B.binary(Operator::Add, B.binary(Operator::Multiply, Number, Own.Stride), Own.Start),
           B.binary(Operator::Multiply, Count, Own.Stride)};
  };
  if (Enclosing.Of == ThreadGroup::Kind::Gang)
    Repeat(Register(Intrinsic::ThreadIdxY), Register(Intrinsic::BlockDimY));
  if (Plan.Gang)
    Repeat(gangIndex(B, Plan.GangDimension), gangCount(B, Plan.GangDimension));
  return {B.conditional(B.binary(Operator::Less, Lane, Lanes), B.cast(Index, Own.Start),
                        constant(UINT64_MAX)),
          B.cast(Index, Own.Stride)};
}

std::vector<unsigned> Iterations::order() const {
  std::vector<unsigned> Order{Plan.Fastest};
  for (unsigned Member = Plan.Nest.size(); Member-- > 0;)
    if (Member != Plan.Fastest)
      Order.push_back(Member);
  return Order;
}

Stmt *Iterations::loopOver(llvm::ArrayRef<Digit> Digits, const Share &Own,
                           std::vector<const Expr *> &Numbers, Statements &Out) const {
  const Expr *Total = constant(1);
  for (const Digit &Each : Digits)
    Total = B.binary(Operator::Multiply, Total, Each.Radix);
  Total = named("iterations", Total, Out);
  const Variable *Position = B.temporary("iteration", Index);
  const Expr *Rest = B.load(Position);
  if (Chunk)
    Rest = B.intrinsic(
        Intrinsic::InChunks, Index,
        {Rest, Chunk, gangIndex(B, Plan.GangDimension), gangCount(B, Plan.GangDimension)});
  Stmt *Loop = B.forLoop(B.declare(Position, Own.Start), B.binary(Operator::Less, Rest, Total),
                         B.assign(B.variable(Position), Own.Stride, Operator::Add), B.block());
  Statements &Inside = Loop->Body->Children;
  Rest = named("number", Rest, Inside);
  Numbers.assign(Shapes.size(), constant(0));
  for (const Digit &Each : Digits) {
    const Expr *Value = Rest;
    if (&Each != &Digits.back()) {
      const Expr *Next = named("rest", B.binary(Operator::Divide, Rest, Each.Radix), Inside);
      Value = B.binary(Operator::Subtract, Rest, B.binary(Operator::Multiply, Next, Each.Radix));
      Rest = Next;
    }
    Numbers[Each.Member] = B.binary(Operator::Add, Numbers[Each.Member],
                                    B.binary(Operator::Multiply, Value, Each.Weight));
  }
  return Loop;
}

Stmt *Iterations::loopOverTiles(std::vector<const Expr *> &Corner, Statements &Out) const {
  std::vector<Digit> Digits;
  for (unsigned Member : order()) {
    const Unrolling &Own = Parameters.Members[Member];
    const LoopShape &Shape = Shapes[Member];
    Digits.push_back({Member,
                      named(Shape.Counter->Name + "_tiles", Own.tilesIn(B, Shape.TripCount), Out),
                      constant(Own.extent())});
  }
  Stmt *Loop = loopOver(Digits, {B.cast(Index, gangIndex(B, 1)), B.cast(Index, gangCount(B, 1))},
                        Corner, Out);
  for (auto [Shape, Number] : llvm::zip_equal(Shapes, Corner))
    Number = named(Shape.Counter->Name + "_start", B.cast(numberType(B, Shape), Number),
                   Loop->Body->Children);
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

void Iterations::spread(std::vector<Substitution> &Copies, unsigned Member, const Expr *First,
                        llvm::ArrayRef<const Expr *> Offsets, Statements &Out) const {
  const LoopShape &Shape = Shapes[Member];
  // As offsets from one value, the counters show which loads are the same.
  const Expr *Corner = named(Shape.Counter->Name + "_corner", Shape.valueAt(B, First), Out);
  const Type *Ty = Corner->Ty;
  bool IsPlain = constantValue(*Shape.Step) == 1 && Ty->isInteger() && Ty->Size >= 4;
  std::vector<Substitution> Longer;
  for (const Substitution &Others : Copies)
    for (const Expr *Offset : Offsets)
      Longer.emplace_back(Others)[Values[Member]] =
          IsPlain ? B.binary(Operator::Add, Corner, B.cast(Ty, Offset))
                  : Shape.valueAt(B, B.binary(Operator::Add, First, Offset));
  Copies = std::move(Longer);
}

const Expr *Iterations::withCounters(const Expr &Value,
                                     llvm::ArrayRef<const Expr *> Counters) const {
  return rewrite(B.M, Value, [&](const Expr &E) -> const Expr * {
    auto Found = llvm::find(OwnCounters, loadedVariable(E));
    return Found == OwnCounters.end() ? nullptr : Counters[Found - OwnCounters.begin()];
  });
}

/// The positions within the tile of a tile clause come first, and then the tiles.
Stmt *Iterations::dealSingly() {
  std::vector<Digit> Digits, Across;
  for (unsigned Member : order()) {
    const Expr *Span = Tiles[Member] ? Tiles[Member] : constant(1);
    if (Tiles[Member])
      Digits.push_back({Member, Span, constant(1)});
    const Expr *Count = divideRoundingUp(B, Shapes[Member].TripCount, Span);
    Across.push_back({Member, named(Shapes[Member].Counter->Name + "_tiles", Count, Before), Span});
  }
  llvm::append_range(Digits, Across);
  std::vector<const Expr *> Numbers;
  Stmt *Loop = loopOver(Digits, StatedLanes ? shareAmongStatedLanes() : share(), Numbers, Before);
  Substitution Known = numbering(Numbers);
  if (Loop->Value->Op == Operator::Less)
    Known[WalksRows] = B.intrinsic(Intrinsic::WalksRows, B.M.boolType(), Loop->Value->Operands);
  else
    Known[WalksRows] = B.boolean(false);
  substitute(B.M, *Body, Known);
  llvm::append_range(Loop->Body->Children, Body->Children);
  return Loop;
}

} // namespace gangway
