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
class TileStaging::Mover {
public:
  Mover(const TileStaging &Of, size_t Which, const Bindings &Names, const Position &Where)
      : All(Of), B(Of.B), Number(Which), Each(Of.Tiles.Buffers[Which]), Here(Where),
        Origin(Names.apply(Each.Origin)), Along(Each.FetchedAlong) {
    Threads = Of.Tiles.Threads;
  }

  void fetch(Statements &Loads, Statements &Stores) {
    Stmt *Choice = chooseByEdge();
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

  Stmt *writeBack() const {
    const Turns Own = takeTurns(Each.Extents[Along], [](const Expr *Column) { return Column; });
    const Expr *Store = B.assign(objectAt(Own.At), B.load(All.elementOf(Number, Own.At)));
    Stmt *Choice = chooseByEdge();
    Choice->Body->Children.push_back(inEachPass(Own, B.evaluate(Store)));
    Choice->Else->Children.push_back(
        inEachPass(Own, B.ifThen(isLoaded({Own.At}), B.evaluate(Store))));
    return Choice;
  }

private:
  /// How the threads share out some columns of the buffer, in several passes.
  struct Turns {
    const Variable *Pass = nullptr;
    uint64_t Passes = 0;
    Place At{};                   ///< A thread's element in that pass.
    const Expr *Exists = nullptr; ///< Whether it has one; null if all threads do.
  };

  /// Elements are tested one by one only in a tile at the nest's edge, which takes the second arm.
  Stmt *chooseByEdge() const {
    Place First{}, Last{};
    for (unsigned Axis : Each.Axes) {
      First[Axis] = number(0);
      Last[Axis] = number(Each.Extents[Axis] - 1);
    }
    return B.ifThen(isLoaded({First, Last}), B.block(), B.block());
  }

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

  const Expr *objectAt(const Place &At) const {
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
    return All.Nest.withCounters(*Object, Counters);
  }

  /// Where the count of Columns divides that of the threads, a thread keeps its column, and its
  /// addresses are a constant apart.
  Turns takeTurns(uint64_t Columns, llvm::function_ref<const Expr *(const Expr *)> PlaceOf) const {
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
    return {Pass, llvm::divideCeil(Total, Threads), At,
            Total % Threads ? apply(Operator::Less, Turn, Total) : nullptr};
  }

  Stmt *inEachPass(const Turns &Own, Stmt *Step) const {
    Stmt *Loop = B.forLoop(B.declare(Own.Pass, number(0)),
                           apply(Operator::Less, B.load(Own.Pass), Own.Passes),
                           B.assign(B.variable(Own.Pass), number(1), Operator::Add),
                           Own.Exists ? B.ifThen(Own.Exists, Step) : Step);
    Loop->Unroll = 0;
    return Loop;
  }

  void fetchColumns(uint64_t Columns, llvm::function_ref<const Expr *(const Expr *)> PlaceOf,
                    Stmt &Choice, Statements &Loads, Statements &Stores) const {
    const Turns Own = takeTurns(Columns, PlaceOf);
    const auto Copy = [&](const Expr *Object, const Expr *Value) {
      return inEachPass(Own, B.evaluate(B.assign(Object, Value)));
    };
    const Variable *Fetched = B.temporary("fetched", B.M.arrayType(Origin->Ty, Own.Passes));
    const Expr *Held = B.index(B.variable(Fetched), B.load(Own.Pass)),
               *Value = B.load(objectAt(Own.At));
    Loads.push_back(B.declare(Fetched));
    Choice.Body->Children.push_back(Copy(Held, Value));
    Choice.Else->Children.push_back(
        Copy(Held, B.conditional(isLoaded({Own.At}), Value, B.zero(Origin->Ty))));
    Stores.push_back(Copy(All.elementOf(Number, Own.At), B.load(Held)));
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
    if (Tiles.Buffers[Number].IsFetched)
      Mover(*this, Number, Names, Here).fetch(Result->Children, Stores);
  llvm::append_range(Result->Children, Stores);
  Result->Children.push_back(Gang.barrier(B));
  return Result;
}

Stmt *TileStaging::writeBack(const Bindings &Names, const Position &Here) const {
  Stmt *Result = B.block({ThreadGroup{ThreadGroup::Kind::Gang}.barrier(B)});
  for (size_t Number = 0; Number < Buffers.size(); ++Number)
    if (Tiles.Buffers[Number].IsWrittenBack)
      Result->Children.push_back(Mover(*this, Number, Names, Here).writeBack());
  return Result->Children.size() > 1 ? Result : nullptr;
}

} // namespace gangway
