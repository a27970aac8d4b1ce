#include "Transform/Iterations/Staging.h"

#include "Analysis/Loops/Reuse.h"
#include "IR/Intrinsics.h"
#include "IR/Walk.h"

namespace gangway {

using namespace ir;
using Statements = Iterations::Statements;

TileStaging::TileStaging(const Iterations &Of, Statements &Out)
    : Nest(Of), Tiles(*Of.Parameters.Tiles), B(Of.B) {
  declare(Out);
}

/// The buffers that all iterations share are interleaved, so that one load reads several.
void TileStaging::declare(Iterations::Statements &Out) {
  for (const TileBuffer &Each : Tiles.Buffers) {
    const Type *Ty = Each.Origin->Ty;
    auto IsCompanion = [&](const TileBuffer &Other) {
      return Each.isUniform() && Other.isUniform() && Other.Origin->Ty == Ty;
    };
    llvm::ArrayRef<TileBuffer> Earlier = llvm::ArrayRef(Tiles.Buffers).take_front(Buffers.size());
    if (const TileBuffer *First = llvm::find_if(Earlier, IsCompanion); First != Earlier.end()) {
      Buffers.push_back(
          {Buffers[First - Earlier.begin()].Array, llvm::count_if(Earlier, IsCompanion)});
      continue;
    }
    uint64_t Companions = llvm::count_if(Tiles.Buffers, IsCompanion);
    const Type *Array = Companions > 1 ? B.M.arrayType(Ty, Companions) : Ty;

    for (unsigned Axis : Each.Axes)
      Array = B.M.arrayType(Array, Axis == Each.Axes.front() ? Each.Pitch : Each.Extents[Axis]);
    Variable *Var = B.temporary(arrayName(*Each.Reads.front().Object) + "_tile", Array);
    Var->Alignment = 16;
    Out.emplace_back(B.declare(Var))->Place = Storage::Shared;
    Buffers.push_back({Var, Companions > 1 ? std::optional(0U) : std::nullopt});
    Arrays.insert(Var);
  }
}

const Expr *TileStaging::elementOf(size_t Number, const Place &At) const {
  const Expr *Element = B.variable(Buffers[Number].Array);
  const TileBuffer &Each = Tiles.Buffers[Number];
  for (unsigned Axis : llvm::reverse(Each.Axes))
    Element = B.index(Element, At[Axis]);
  std::optional<unsigned> Slot = Buffers[Number].Slot;
  return Slot ? B.index(Element, B.integer(B.int32(), *Slot)) : Element;
}

/// Writes the loops in which the gang's threads take turns at one buffer's elements.
class TileStaging::Fetcher {
public:
  Fetcher(const TileStaging &Of, size_t Which, const Bindings &Names, const Position &Where)
      : All(Of), B(Of.B), Number(Which), Each(Of.Tiles.Buffers[Which]), Here(Where),
        Origin(Names.apply(Each.Origin)), Along(Each.FetchedAlong) {
    Threads = Of.Tiles.Threads;
  }

  /// Loads are tested one by one only in a tile at the nest's edge.
  void run(Statements &Loads, Statements &Stores) {
    Place First{}, Last{};
    for (unsigned Axis : Each.Axes) {
      First[Axis] = number(0);
      Last[Axis] = number(Each.Extents[Axis] - 1);
    }
    Stmt *Choice = B.ifThen(isLoaded({First, Last}), B.block(), B.block());
    uint64_t Halo = Along == Tiling::Strip ? 0 : Each.Halo[Along].span();
    uint64_t Inside = Each.Extents[Along] - Halo, Before = -Each.leastAlong(Along);
    fetchColumns(
        Inside, [&](const Expr *Column) { return apply(Operator::Add, Column, Before); }, *Choice,
        Loads, Stores);
    if (Halo > 0)
      fetchColumns(
          Halo,
          [&](const Expr *Column) {
            return B.conditional(apply(Operator::Less, Column, Before), Column,
                                 apply(Operator::Add, Column, Inside));
          },
          *Choice, Loads, Stores);
    Loads.push_back(Choice);
  }

private:
  const Expr *number(uint64_t Value) const {
    return B.integer(B.int32(), static_cast<int64_t>(Value));
  }
  const Expr *apply(Operator Op, const Expr *Left, uint64_t Right) const {
    return B.binary(Op, Left, number(Right));
  }

  /// Whether iterations of the nest load the elements at Places, and all that lie between them.
  const Expr *isLoaded(llvm::ArrayRef<Place> Places) const {
    const Expr *Any = B.boolean(false);
    for (const TileBuffer::Box &Box : Each.Loaded) {
      const Expr *Fits = B.boolean(true);
      for (const Place &At : Places)
        for (unsigned Axis : Each.Axes) {
          Shift Range = Axis == Tiling::Strip ? Shift() : Box[Axis];
          const Expr *First = Here.First[Axis];
          // A number before the box's first wraps round to one beyond its last.
          const Expr *Own =
              B.binary(Operator::Add, First,
                       apply(Operator::Subtract, At[Axis], Range.Least - Each.leastAlong(Axis)));
          const Expr *Count =
              apply(Operator::Add, B.cast(First->Ty, Here.Shapes[Axis]->TripCount), Range.span());
          Fits = B.binary(Operator::LogicalAnd, Fits, B.binary(Operator::Less, Own, Count));
        }
      Any = B.binary(Operator::LogicalOr, Any, Fits);
    }
    return Any;
  }

  const Expr *counterAt(unsigned Axis, const Expr *At) const {
    const LoopShape &Own = *Here.Shapes[Axis];
    if (constantValue(*Own.Step) != 1 || Own.Counter->Ty->Size < 4)
      return Own.valueAt(B, B.binary(Operator::Add, Here.First[Axis], At));
    const Expr *Offset = apply(Operator::Subtract, At, -Each.leastAlong(Axis));
    return B.binary(Operator::Add, Own.valueAt(B, Here.First[Axis]), Offset);
  }

  const Expr *loadAt(const Place &At) const {
    std::vector<const Expr *> Counters = Here.Counters;
    const Expr *Object = Origin;
    for (unsigned Axis : Each.Axes) {
      const Expr *Value = counterAt(Axis, At[Axis]);
      if (Axis != Tiling::Strip)
        Counters[All.Tiles.Members[Axis]] = Value;
      else
        Object = rewrite(B.M, *Object, [&](const Expr &E) {
          return loadedVariable(E) == Here.Shapes[Axis]->Counter ? Value : nullptr;
        });
    }
    return B.load(All.Nest.withCounters(*Object, Counters));
  }

  /// Where the count of Columns divides that of the threads, a thread keeps its column, and its
  /// addresses are a constant apart.
  void fetchColumns(uint64_t Columns, llvm::function_ref<const Expr *(const Expr *)> PlaceOf,
                    Stmt &Choice, Statements &Loads, Statements &Stores) const {
    const Variable *Pass = B.temporary("pass", B.int32());
    const Expr *Thread = B.cast(B.int32(), B.intrinsic(Intrinsic::ThreadIdxX, B.uint32()));
    const Expr *Turn =
        B.binary(Operator::Add, apply(Operator::Multiply, B.load(Pass), Threads), Thread);
    bool KeepsColumn = Threads % Columns == 0;
    const Expr *Row =
        KeepsColumn
            ? B.binary(Operator::Add, apply(Operator::Multiply, B.load(Pass), Threads / Columns),
                       apply(Operator::Divide, Thread, Columns))
            : apply(Operator::Divide, Turn, Columns);
    Place At{};
    At[Along] = PlaceOf(apply(Operator::Remainder, KeepsColumn ? Thread : Turn, Columns));
    uint64_t Total = Columns;
    llvm::SmallVector<unsigned, 3> Others = Each.Axes;
    llvm::erase(Others, Along);
    for (unsigned Axis : Others) {
      At[Axis] = Axis == Others.back() ? Row : apply(Operator::Remainder, Row, Each.Extents[Axis]);
      Row = apply(Operator::Divide, Row, Each.Extents[Axis]);
      Total *= Each.Extents[Axis];
    }

    uint64_t Passes = llvm::divideCeil(Total, Threads);
    auto InEachPass = [&](const Expr *Object, const Expr *Value) {
      Stmt *Step = B.evaluate(B.assign(Object, Value));
      Stmt *Loop =
          B.forLoop(B.declare(Pass, number(0)), apply(Operator::Less, B.load(Pass), Passes),
                    B.assign(B.variable(Pass), number(1), Operator::Add),
                    Total % Threads ? B.ifThen(apply(Operator::Less, Turn, Total), Step) : Step);
      Loop->Unroll = 0;
      return Loop;
    };
    const Variable *Fetched = B.temporary("fetched", B.M.arrayType(Origin->Ty, Passes));
    const Expr *Own = B.index(B.variable(Fetched), B.load(Pass)), *Value = loadAt(At);
    Loads.push_back(B.declare(Fetched));
    Choice.Body->Children.push_back(InEachPass(Own, Value));
    Choice.Else->Children.push_back(
        InEachPass(Own, B.conditional(isLoaded({At}), Value, B.zero(Origin->Ty))));
    Stores.push_back(InEachPass(All.elementOf(Number, At), B.load(Own)));
  }

  const TileStaging &All;
  const Builder &B;
  size_t Number;
  const TileBuffer &Each;
  const Position &Here;

  const Expr *Origin;
  unsigned Along;
  uint64_t Threads = 1;
};

Stmt *TileStaging::fetch(const Bindings &Names, const Position &Here) const {
  ThreadGroup Gang{ThreadGroup::Kind::Gang};
  Stmt *Result = B.block();
  Statements Stores{Gang.barrier(B)};
  for (size_t Number = 0; Number < Buffers.size(); ++Number)
    Fetcher(*this, Number, Names, Here).run(Result->Children, Stores);
  llvm::append_range(Result->Children, Stores);
  Result->Children.push_back(Gang.barrier(B));
  return Result;
}

} // namespace gangway
