#include "Transform/Iterations.h"

#include "IR/Walk.h"

namespace gangway {

using namespace ir;

namespace {

/// No launch has more threads than this, so a count up to it can step in 32 bits without overflow.
constexpr uint64_t MostThreads = uint64_t(1) << 31;

bool isSimple(const Expr &Value) {
  return Value.Kind == ExprKind::Cast ? isSimple(Value.operand())
                                      : constantValue(Value) || loadedVariable(Value);
}

/// One position in the mixed-radix number of an iteration.
struct Digit {
  unsigned Member = 0;
  const Expr *Radix = nullptr;
  const Expr *Weight = nullptr; ///< What a unit of it adds to Member's own iteration number.
};

class Dealer {
public:
  Dealer(const LoopPlan &Loop, const Team &Around, Bindings &Known, Module &M)
      : Plan(Loop), Enclosing(Around), Names(Known), B(M, Loop.Loop->Loc) {}

  Iterations run() {
    uint64_t Most = 1;
    for (const NestedLoop &Member : Plan.Nest)
      Most = Member.Tile ? UINT64_MAX : llvm::SaturatingMultiply(Most, Member.Shape.MostTrips);
    Index = Most <= MostThreads && !Plan.GangChunk ? B.uint32() : B.uint64();
    for (const NestedLoop &Member : Plan.Nest)
      Shapes.push_back(evaluateBounds(Member.Shape));

    std::vector<Digit> Digits = digits();
    const Expr *Total = B.integer(Index, 1);
    for (const Digit &Each : Digits)
      Total = B.binary(Operator::Multiply, Total, Each.Radix);
    const Expr *Number = makeLoop(once("iterations", Total));
    declareCounters(decompose(Number, Digits));
    return std::move(Result);
  }

private:
  const Expr *once(const llvm::Twine &Name, const Expr *Value) {
    return named(Name, Value, Result.Before);
  }

  const Expr *named(const llvm::Twine &Name, const Expr *Value, std::vector<Stmt *> &Out) const {
    if (isSimple(*Value))
      return Value;
    const Variable *Var = B.temporary(Name, Value->Ty);
    Out.push_back(B.declare(Var, Value));
    return B.load(Var);
  }

  LoopShape evaluateBounds(LoopShape Shape) {
    const std::string &Name = Shape.Counter->Name;
    Shape.First = once(Name + "_first", Names.apply(Shape.First));
    Shape.Step = once(Name + "_step", Names.apply(Shape.Step));
    Shape.TripCount = once(Name + "_trips", B.cast(Index, Names.apply(Shape.TripCount)));
    return Shape;
  }

  /// Fastest first: the positions within a tile, then the tiles.
  std::vector<Digit> digits() {
    std::vector<unsigned> Order{Plan.Fastest};
    for (unsigned Member = Plan.Nest.size(); Member-- > 0;)
      if (Member != Plan.Fastest)
        Order.push_back(Member);
    const Expr *One = B.integer(Index, 1);
    std::vector<Digit> Within, Across;
    for (unsigned Member : Order) {
      const Expr *Trips = Shapes[Member].TripCount;
      const Expr *Tile = Names.apply(Plan.Nest[Member].Tile);
      if (!Tile) {
        Across.push_back({Member, Trips, One});
        continue;
      }
      const std::string &Name = Shapes[Member].Counter->Name;
      Tile = once(Name + "_tile", atLeastOne(Tile));
      const Expr *Tiles = B.binary(Operator::Subtract, B.binary(Operator::Add, Trips, Tile), One);
      Within.push_back({Member, Tile, One});
      Across.push_back(
          {Member, once(Name + "_tiles", B.binary(Operator::Divide, Tiles, Tile)), Tile});
    }
    llvm::append_range(Within, Across);
    return Within;
  }

  const Expr *atLeastOne(const Expr *Size) const {
    const Expr *One = B.integer(Size->Ty, 1);
    return B.cast(Index, B.conditional(B.binary(Operator::Greater, Size, One), Size, One));
  }

  /// Makes the loop, and returns the number of the iteration that its body runs.
  const Expr *makeLoop(const Expr *Total) {
    const Expr *Start = B.integer(B.uint32(), 0), *Stride = B.integer(B.uint32(), 1);
    if (Plan.Spread == Split::Threads) {
      Start = Enclosing.rank(B);
      Stride = Enclosing.size(B);
    } else if (Plan.Spread == Split::Workers) {
      Start = B.builtinValue("threadIdx.y", B.uint32());
      Stride = B.builtinValue("blockDim.y", B.uint32());
    }
    char Axis = "xyz"[Plan.GangDimension - 1];
    const Expr *Gang = B.builtinValue(llvm::Twine("blockIdx.") + llvm::Twine(Axis), B.uint32());
    const Expr *Gangs = B.builtinValue(llvm::Twine("gridDim.") + llvm::Twine(Axis), B.uint32());
    if (Plan.Gang && !Plan.GangChunk) {
      Start = B.binary(Operator::Add, B.binary(Operator::Multiply, Gang, Stride), Start);
      Stride = B.binary(Operator::Multiply, Gangs, Stride);
    }
    const Variable *Position = B.temporary("iteration", Index);
    const Expr *Number = B.load(Position);
    if (Plan.GangChunk)
      Number =
          B.builtin("gangway::in_chunks", Index,
                    {Number, once("chunk", atLeastOne(Names.apply(Plan.GangChunk))), Gang, Gangs});
    Result.Loop = B.forLoop(
        B.declare(Position, B.cast(Index, Start)), B.binary(Operator::Less, Number, Total),
        B.assign(B.variable(Position), B.cast(Index, Stride), Operator::Add), B.block());
    return named("number", Number, Result.Loop->Body->Children);
  }

  /// Each member's own iteration number.
  std::vector<const Expr *> decompose(const Expr *Rest, llvm::ArrayRef<Digit> Digits) {
    std::vector<Stmt *> &Body = Result.Loop->Body->Children;
    std::vector<const Expr *> Numbers(Shapes.size(), B.integer(Index, 0));
    for (const Digit &Each : Digits) {
      const Expr *Value = Rest;
      if (&Each != &Digits.back()) {
        const Expr *Next = named("rest", B.binary(Operator::Divide, Rest, Each.Radix), Body);
        Value = B.binary(Operator::Subtract, Rest, B.binary(Operator::Multiply, Next, Each.Radix));
        Rest = Next;
      }
      Numbers[Each.Member] = B.binary(Operator::Add, Numbers[Each.Member],
                                      B.binary(Operator::Multiply, Value, Each.Weight));
    }
    return Numbers;
  }

  void declareCounters(llvm::ArrayRef<const Expr *> Numbers) {
    std::vector<Stmt *> &Body = Result.Loop->Body->Children;
    Result.IsLast = B.boolean(true);
    for (auto [Member, Shape, Own] : llvm::zip_equal(Plan.Nest, Shapes, Numbers)) {
      const Expr *Number = Own;
      if (Member.Tile) {
        Number = named(Shape.Counter->Name + "_number", Number, Body);
        Body.push_back(B.ifThen(B.binary(Operator::GreaterEqual, Number, Shape.TripCount),
                                B.jump(StmtKind::Continue)));
      }
      const Variable *Counter = B.M.create(*Shape.Counter);
      Body.push_back(B.declare(Counter, Shape.valueAt(B, Number)));
      Names.bind({B.variable(Shape.Counter), B.variable(Counter)});
      const Expr *Next = B.binary(Operator::Add, Number, B.integer(Index, 1));
      Result.IsLast = B.binary(Operator::LogicalAnd, Result.IsLast,
                               B.binary(Operator::Equal, Next, Shape.TripCount));
    }
  }

  const LoopPlan &Plan;
  const Team &Enclosing;
  Bindings &Names;
  Builder B;
  const Type *Index = nullptr;
  std::vector<LoopShape> Shapes;
  Iterations Result;
};

} // namespace

Iterations dealIterations(const LoopPlan &Plan, const Team &Enclosing, Bindings &Names, Module &M) {
  return Dealer(Plan, Enclosing, Names, M).run();
}

} // namespace gangway
