#include "Transform/Iterations/SharedTiles.h"

#include "Analysis/Loops/Reuse.h"
#include "IR/Intrinsics.h"
#include "IR/Walk.h"

namespace gangway {

using namespace ir;

TileDealer::TileDealer(const Iterations &Of, Bindings &Known)
    : Nest(Of), Plan(Of.Plan), Tiles(*Of.Parameters.Tiles), B(Of.B), Names(Known),
      Result(B.block()), Shared(Of, Result->Children), Work({Substitution()}) {
  Work.Tiles = Shared.arrays();
  TileLoop = Nest.loopOverTiles(Corner, Result->Children);
  for (auto [Shape, Number] : llvm::zip_equal(Nest.Shapes, Corner))
    Here.Counters.push_back(Shape.valueAt(B, Number));
  for (auto [Axis, Member] : llvm::enumerate(Tiles.Members)) {
    Here.First[Axis] = Corner[Member];
    Here.Shapes[Axis] = &Nest.Shapes[Member];
  }
  for (const Variable *&Each : Places)
    Each = B.temporary("place", B.int32());
  if (!Tiles.StripMined) {
    TileLoop->Body->Children.push_back(Shared.fetch(Names, Here));
    WriteBack = Shared.writeBack(Names, Here);
    bindReads(nullptr);
  }
}

void TileDealer::bindReads(const Expr *Step) {
  for (auto [Number, Each] : llvm::enumerate(Tiles.Buffers))
    for (const TileBuffer::Read &One : Each.Reads) {
      TileStaging::Place At{nullptr, nullptr, Step};
      for (unsigned Axis : {Tiling::X, Tiling::Y}) {
        const Expr *Offset = B.integer(B.int32(), -Each.Halo[Axis].Least);
        if (One.Shifts[Axis].Amount)
          Offset = B.binary(Operator::Add, One.Shifts[Axis].Amount, Offset);
        At[Axis] = B.binary(Operator::Add, B.load(Places[Axis]), Offset);
      }
      Names.bind({.Object = One.Object,
                  .Replacement = Shared.elementOf(Number, At),
                  .IsUnbound = true,
                  .IsCache = true});
    }
}

void TileDealer::lowerStripMined(const Stmt &Loop, llvm::function_ref<Stmt *()> LowerBody,
                                 Iterations::Statements &Out) {
  LoopShape Mined = Tiles.StripMinedShape;
  const Variable *Written = Mined.Counter;
  const Type *Ty = numberType(B, Mined);
  Iterations::Statements &Outside = TileLoop->Body->Children;
  Mined.First = Nest.named(Written->Name + "_first", Names.apply(Mined.First), Outside);
  Mined.Step = Nest.named(Written->Name + "_step", Names.apply(Mined.Step), Outside);
  const Expr *Trips = Mined.TripCount =
      Nest.named(Written->Name + "_trips", B.cast(Ty, Names.apply(Mined.TripCount)), Outside);
  const Expr *Runs = B.cast(B.M.boolType(), Trips);
  Iterations::Statements After;
  if (Loop.Init->Kind != StmtKind::Declare)
    After.push_back(
        B.evaluate(B.assign(Names.apply(B.variable(Written)), Mined.valueAt(B, Trips))));

  Bindings::Scope Within(Names);
  Mined.Counter = B.M.create(*Written);
  Names.bind({B.variable(Written), B.variable(Mined.Counter)});
  const Variable *Strip = B.temporary("chunk", Ty), *Step = B.temporary("step", B.uint32());
  TileStaging::Position InStrip = Here;
  InStrip.First[Tiling::Strip] = B.load(Strip);
  InStrip.Shapes[Tiling::Strip] = &Mined;
  Stmt *Fetch = Shared.fetch(Names, InStrip);
  Work.Once.insert(Fetch);
  for (const Tiling::Promoted &Each : Tiles.Registers) {
    const Expr *Object = Names.apply(Each.Closed);
    const Variable *Holder = B.temporary(arrayName(*Each.Object) + "_held", Object->Ty);
    Out.push_back(B.declare(Holder, B.conditional(Runs, B.load(Object), B.zero(Object->Ty))));
    if (Each.IsStored)
      After.push_back(B.ifThen(Runs, B.evaluate(B.assign(Object, B.load(Holder)))));
    Names.bind({.Object = Each.Object, .Replacement = B.variable(Holder), .IsCache = true});
  }

  bindReads(B.load(Step));
  Stmt *Body = LowerBody();
  Body->Children.insert(
      Body->Children.begin(),
      B.declare(Mined.Counter,
                Mined.valueAt(B, B.binary(Operator::Add, B.load(Strip), B.load(Step)))));
  const Expr *Length = B.integer(Ty, Tiles.StripTrips);
  const Expr *Left = B.binary(Operator::Subtract, Trips, B.load(Strip));
  const Expr *Steps = B.conditional(B.binary(Operator::Less, Left, Length), Left, Length);
  Stmt *Inner =
      B.forLoop(B.declare(Step, B.zero(B.uint32())),
                B.binary(Operator::Less, B.load(Step), B.cast(B.uint32(), Steps)),
                B.assign(B.variable(Step), B.integer(B.uint32(), 1), Operator::Add), Body);
  Inner->Unroll = Nest.Parameters.copies() > 1 ? 4 : 8;
  Stmt *Outer =
      B.forLoop(B.declare(Strip, B.zero(Ty)), B.binary(Operator::Less, B.load(Strip), Trips),
                B.assign(B.variable(Strip), Length, Operator::Add), B.block({Fetch, Inner}));
  Outer->Unroll = 1;
  Out.push_back(Outer);
  llvm::append_range(Out, After);
}

/// Along X a thread's iterations lie a warp apart, and along Y they are neighbours.
void TileDealer::placeThread(unsigned Axis, Iterations::Statements &Out) {
  unsigned Member = Tiles.Members[Axis];
  const Unrolling &Own = Nest.Parameters.Members[Member];
  const std::string &Name = Plan.Nest[Member].Shape.Counter->Name;
  const Expr *Lanes =
      B.integer(B.uint32(), Nest.Parameters.Members[Tiles.Members[Tiling::X]].Threads);
  const Expr *First = B.binary(Axis == Tiling::X ? Operator::Remainder : Operator::Divide,
                               B.intrinsic(Intrinsic::ThreadIdxX, B.uint32()), Lanes);
  if (Axis == Tiling::Y)
    First = B.binary(Operator::Multiply, First, B.integer(B.uint32(), Own.Factor));
  First = Nest.named(Name + "_place", First, Result->Children);
  const Type *Ty = Corner[Member]->Ty;
  const Expr *Number =
      Nest.named(Name + "_number", B.binary(Operator::Add, Corner[Member], First), Out);

  std::vector<const Expr *> Offsets, Inside, Exists;
  for (unsigned Copy = 0; Copy < Own.Factor; ++Copy) {
    Offsets.push_back(B.integer(B.uint32(), Axis == Tiling::X ? Copy * Own.Threads : Copy));
    Inside.push_back(B.binary(Operator::Less, B.binary(Operator::Add, Number, Offsets.back()),
                              B.cast(Ty, Nest.Shapes[Member].TripCount)));
  }
  Nest.spread(Work.Copies, Member, Number, Offsets, Out);
  for (auto [Position, Copy] : llvm::enumerate(Work.Copies)) {
    Copy[Places[Axis]] =
        B.cast(B.int32(), B.binary(Operator::Add, First, Offsets[Position % Own.Factor]));
    Exists.push_back(B.binary(Operator::LogicalAnd, Work.Exists[Position / Own.Factor],
                              Inside[Position % Own.Factor]));
  }
  Work.Exists = std::move(Exists);
}

Stmt *TileDealer::deal() {
  Iterations::Statements &Out = TileLoop->Body->Children;
  for (auto [Member, Number] : llvm::enumerate(Corner))
    if (!llvm::is_contained(Tiles.Members, Member))
      Nest.spread(Work.Copies, Member, Number, {Nest.constant(0)}, Out);
  Work.Exists = {B.boolean(true)};
  for (unsigned Axis = Tiles.Members.size(); Axis-- > 0;)
    placeThread(Axis, Out);
  llvm::append_range(Out, jam(B.M, *Nest.body(), Work)->Children);
  if (WriteBack)
    Out.push_back(WriteBack);
  Result->Children.push_back(TileLoop);
  return Result;
}

} // namespace gangway
