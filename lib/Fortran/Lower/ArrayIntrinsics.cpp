// The intrinsic functions that reduce or rearrange arrays. In a kernels region, `s = sum(a * b)` is
//
//   total = 0
//   !$acc loop independent reduction(+:total)
//   do k = 0, size(a) - 1; total = total + a(1 + k) * b(1 + k); end do
//
// and `sum(a, dim=2)` is an array each of whose elements has a loop of its own.
#include "Fortran/Lower/Body.h"
#include "Fortran/Walk.h"
#include "IR/Intrinsics.h"

#include <cfloat>
#include <cmath>

namespace gangway::fortran {

using ir::Operator;
using Reduce = ir::ReductionOperator;

namespace {

struct Reducer {
  llvm::StringRef Name;
  Reduce Op;
  bool HasMask = true; ///< As its third argument.
};

constexpr Reducer Reducers[] = {{"sum", Reduce::Add},
                                {"product", Reduce::Multiply},
                                {"maxval", Reduce::Max},
                                {"minval", Reduce::Min},
                                {"iall", Reduce::And},
                                {"iany", Reduce::Or},
                                {"iparity", Reduce::Xor},
                                {"count", Reduce::Add, false},
                                {"all", Reduce::LogicalAnd, false},
                                {"any", Reduce::LogicalOr, false},
                                {"parity", Reduce::Xor, false}};

/// Reports name a reduction after the intrinsic that does the same.
llvm::StringRef nameOfTotal(Reduce Op) {
  return llvm::find_if(Reducers, [&](const Reducer &Each) { return Each.Op == Op; })->Name;
}

const Expr *argument(const Expr &Call, size_t Place) {
  return Place < Call.Operands.size() ? Call.Operands[Place] : nullptr;
}

/// What Fortran gives for an empty array.
const ir::Expr *identityOf(const ir::Builder &B, Reduce Op, const ir::Type *Ty) {
  if (Op != Reduce::Max && Op != Reduce::Min)
    return B.integer(Ty,
                     Op == Reduce::And ? -1 : Op == Reduce::Multiply || Op == Reduce::LogicalAnd);
  if (Ty->isFloating())
    return B.floating(Ty, (Op == Reduce::Max ? -1.0 : 1.0) * (Ty->Size == 4 ? FLT_MAX : DBL_MAX));
  const unsigned Bits = 8 * std::min<uint64_t>(Ty->Size, 8);
  return B.integer(Ty, Op == Reduce::Max ? llvm::minIntN(Bits) : llvm::maxIntN(Bits));
}

Operator operatorOf(Reduce Op) {
  constexpr std::pair<Reduce, Operator> Pairs[] = {
      {Reduce::Add, Operator::Add}, {Reduce::Multiply, Operator::Multiply},
      {Reduce::And, Operator::And}, {Reduce::Or, Operator::Or},
      {Reduce::Xor, Operator::Xor}, {Reduce::LogicalAnd, Operator::LogicalAnd}};
  const auto *Found = llvm::find_if(Pairs, [&](const auto &Each) { return Each.first == Op; });
  return Found == std::end(Pairs) ? Operator::LogicalOr : Found->second;
}

OffsetList without(Offsets All, size_t Place) {
  OffsetList Rest(All);
  Rest.erase(Rest.begin() + Place);
  return Rest;
}

OffsetList with(Offsets Rest, size_t Place, const ir::Expr *Added) {
  OffsetList All(Rest);
  All.insert(All.begin() + Place, Added);
  return All;
}

} // namespace

/// From 0; nothing if the argument is left out.
std::optional<size_t> BodyLowering::dimensionOf(const Expr &Node, size_t Place) {
  const Expr *Given = argument(Node, Place);
  if (Given && !constantOf(Given))
    error("in device code, the 'dim' of '" + Node.Text + "' must be a constant");
  return Given ? std::optional<size_t>(constantOf(Given).value_or(1) - 1) : std::nullopt;
}

BodyLowering::Value BodyLowering::reduce(const Type &Ty, Reduce Op, Offsets Extents,
                                         const Entity::Access &Term, const Entity::Access &Mask) {
  const ir::Variable *Total = B.temporary(nameOfTotal(Op), Unit.Layout.of(Ty));
  ir::LoopClauses *Acc = isWide() ? independentLoop(Extents.size()) : nullptr;
  const auto Start = [&](const ir::Variable *Var, Reduce Own, Value First) {
    emit(B.declare(Var, First));
    if (Acc)
      Acc->Reductions.push_back(
          {.Text = Var->Name, .Loc = B.Loc, .Object = B.variable(Var), .Op = Own});
  };
  // The greatest of some real numbers may be minus infinity, but that of none is `-huge`.
  const Value OfNone = identityOf(B, Op, Total->Ty);
  const bool MayBeInfinite = (Op == Reduce::Max || Op == Reduce::Min) && Total->Ty->isFloating();
  Start(Total, Op, MayBeInfinite ? B.floating(Total->Ty, OfNone->Real * INFINITY) : OfNone);
  const ir::Variable *Any = MayBeInfinite && Mask ? B.temporary("any", B.M.boolType()) : nullptr;
  if (Any)
    Start(Any, Reduce::LogicalOr, B.boolean(false));
  const auto Add = [&](Offsets At) {
    const Value Next = B.cast(Total->Ty, Term(At));
    if (Any)
      assign(B.variable(Any), B.boolean(true));
    assign(B.variable(Total), Op == Reduce::Max || Op == Reduce::Min
                                  ? extremum(Op == Reduce::Max, B.load(Total), Next)
                                  : B.binary(operatorOf(Op), B.load(Total), Next));
  };
  forEachElement(
      Extents,
      [&](Offsets At) {
        const Value IsChosen = Mask ? Mask(At) : nullptr;
        if (IsChosen)
          emit(B.ifThen(IsChosen, collect([&] { Add(At); })));
        else
          Add(At);
      },
      Acc);
  if (!MayBeInfinite)
    return convert(Ty, B.load(Total));
  const Value HasSome =
      Any ? B.load(Any) : B.binary(Operator::Greater, productOf(B, Extents), number(0));
  return B.conditional(HasSome, B.load(Total), OfNone);
}

Entity BodyLowering::reduction(const Expr &Node, Reduce Op, const Entity &Terms, const Expr *Mask,
                               std::optional<size_t> Along) {
  const std::optional<Entity> Chosen =
      Mask ? std::optional(operand(*Mask, /*IsRepeated=*/true)) : std::nullopt;
  const auto Total = [this, &Node, Op, Terms,
                      Chosen](Offsets Extents, const std::function<OffsetList(Offsets)> &Within) {
    return reduce(
        Node.Ty, Op, Extents, [&](Offsets At) { return valueAt(Terms, Within(At)); },
        Chosen ? Entity::Access(
                     [&](Offsets At) { return orElse(*Chosen, Within(At), B.boolean(true)); })
               : nullptr);
  };
  if (!Along || Terms.rank() == 1)
    return scalarValue(Node.Ty, Total(Terms.extents(), [](Offsets At) { return OffsetList(At); }));
  return arrayValue(
      B, Node.Ty, without(Terms.extents(), *Along),
      [Total, Place = *Along, Extent = Terms.Dimensions[*Along].Extent](Offsets Outer) {
        return Total(Extent, [&](Offsets At) { return with(Outer, Place, At.front()); });
      });
}

/// The best value is found first, and then the first or last place that has it. Both are
/// reductions.
Entity BodyLowering::location(const Expr &Node) {
  const bool Finds = Node.Text == "findloc";
  const size_t Skipped = Finds;
  const Entity Array = entity(Node.operand());
  const Expr *Mask = argument(Node, 2 + Skipped), *Back = argument(Node, 4 + Skipped);
  if ((dimensionOf(Node, 1 + Skipped) && Array.rank() > 1) ||
      (Back && Back->What != Expr::Kind::Logical))
    error("in device code, '" + Node.Text +
          "' takes 'dim' only for a vector, and 'back' only as a constant");
  const std::optional<Entity> Chosen = Mask ? std::optional(entity(*Mask)) : std::nullopt;
  const auto IsChosen = [&](Offsets At) {
    return Chosen ? orElse(*Chosen, At, B.boolean(true)) : B.boolean(true);
  };
  const auto Element = [&](Offsets At) { return valueAt(Array, At); };
  const OffsetList Extents = Array.extents();
  const Value Wanted = Finds ? frozen(scalar(Node.operand(1)))
                             : reduce(Array.Ty, Node.Text == "maxloc" ? Reduce::Max : Reduce::Min,
                                      Extents, Element, IsChosen);
  const bool TakesLast = Back && Back->Value != 0;
  Value Place = reduce(
      {Type::Category::Integer, 8}, TakesLast ? Reduce::Max : Reduce::Min, Extents,
      [&](Offsets At) {
        Value Position = number(0);
        for (const auto [Offset, Extent] : llvm::reverse(llvm::zip_equal(At, Extents)))
          Position = plus(B, times(B, Position, Extent), Offset);
        return Position;
      },
      [&](Offsets At) {
        return B.binary(Operator::LogicalAnd, IsChosen(At),
                        B.binary(Operator::Equal, Element(At), Wanted));
      });
  // If every element is a NaN or infinite, the first one is as good as any.
  if (!Finds && !Mask && Array.Ty.is(Type::Category::Real))
    Place = B.conditional(B.binary(Operator::Less, B.cast(B.uint64(), Place),
                                   B.cast(B.uint64(), productOf(B, Extents))),
                          Place, number(0));
  const auto Subscript = [this, &Node, Place, Extents](Offsets At) {
    Value Own = number(0);
    for (const auto [Number, Extent] : llvm::enumerate(Extents))
      Own =
          B.conditional(B.binary(Operator::Equal, At.front(), number(static_cast<int64_t>(Number))),
                        B.binary(Operator::Remainder,
                                 B.binary(Operator::Divide, Place,
                                          productOf(B, Offsets(Extents).take_front(Number))),
                                 Extent),
                        Own);
    const Value IsFound = B.binary(Operator::Less, B.cast(B.uint64(), Place),
                                   B.cast(B.uint64(), productOf(B, Extents)));
    return convert(Node.Ty, B.conditional(IsFound, plus(B, Own, number(1)), number(0)));
  };
  return Node.Rank == 0
             ? scalarValue(Node.Ty, Subscript(number(0)))
             : arrayValue(B, Node.Ty, number(static_cast<int64_t>(Extents.size())), Subscript);
}

Entity BodyLowering::matrixProduct(const Expr &Node) {
  const Entity Left = entity(Node.operand()), Right = entity(Node.operand(1));
  const bool IsLogical = Node.Ty.is(Type::Category::Logical);
  const bool Conjugates = Node.Text == "dot_product" && Left.Ty.is(Type::Category::Complex);
  OffsetList Extents = without(Left.extents(), Left.rank() - 1);
  llvm::append_range(Extents, without(Right.extents(), 0));
  const auto Element = [=, this, &Node](Offsets Outer) {
    const size_t Rows = Left.rank() - 1;
    return reduce(
        Node.Ty, IsLogical ? Reduce::LogicalOr : Reduce::Add, Right.Dimensions.front().Extent,
        [&](Offsets At) {
          const Value One = valueAt(Left, with(Outer.take_front(Rows), Rows, At.front()));
          const Value Other = valueAt(Right, with(Outer.drop_front(Rows), 0, At.front()));
          return B.binary(IsLogical ? Operator::LogicalAnd : Operator::Multiply,
                          Conjugates ? B.unary(Operator::Complement, One) : One, Other);
        },
        nullptr);
  };
  return Extents.empty() ? scalarValue(Node.Ty, Element({}))
                         : arrayValue(B, Node.Ty, Extents, Element);
}

Entity BodyLowering::rearranged(const Expr &Node) {
  const Entity Source = operand(Node.operand(), /*IsRepeated=*/true);
  const OffsetList Extents = Source.extents();
  if (Node.Text == "transpose")
    return arrayValue(B, Node.Ty, {Extents[1], Extents[0]},
                      [this, Source](Offsets At) { return valueAt(Source, {At[1], At[0]}); });
  if (Node.Text == "spread") {
    const size_t Along = dimensionOf(Node, 1).value_or(0);
    return arrayValue(
        B, Node.Ty, with(Extents, Along, atLeastZero(B, shared(wide(Node.operand(2))))),
        [this, Source, Along](Offsets At) { return valueAt(Source, without(At, Along)); });
  }
  if (Node.Text == "reshape") {
    if (argument(Node, 2) || argument(Node, 3))
      error("in device code, 'reshape' takes no 'pad' and no 'order'");
    const Expr &Given = Node.operand(1);
    const bool IsListed = Given.What == Expr::Kind::Array &&
                          std::ssize(Given.Operands) == Node.Rank &&
                          llvm::all_of(Given.Operands, [](const Expr *Each) {
                            return Each->Rank == 0 && Each->What != Expr::Kind::ImpliedDo;
                          });
    const std::optional<Entity> Lengths = IsListed ? std::nullopt : std::optional(entity(Given));
    OffsetList Shape;
    for (int Number = 0; Number < Node.Rank; ++Number)
      Shape.push_back(B.cast(B.int64(), IsListed ? scalar(Given.operand(Number))
                                                 : valueAt(*Lengths, number(Number))));
    return arrayValue(B, Node.Ty, Shape, [this, Source, Shape, Extents](Offsets At) {
      Value Position = number(0);
      for (const auto [Offset, Extent] : llvm::reverse(llvm::zip_equal(At, Shape)))
        Position = plus(B, times(B, Position, Extent), Offset);
      OffsetList Within;
      for (const Value Extent : Offsets(Extents).drop_back()) {
        Within.push_back(B.binary(Operator::Remainder, Position = shared(Position), Extent));
        Position = B.binary(Operator::Divide, Position, Extent);
      }
      Within.push_back(Position);
      return valueAt(Source, Within);
    });
  }
  const bool IsCircular = Node.Text == "cshift";
  const size_t Along = dimensionOf(Node, IsCircular ? 2 : 3).value_or(0);
  const Entity By = operand(Node.operand(1), /*IsRepeated=*/true);
  const Entity Boundary = !IsCircular && argument(Node, 2)
                              ? operand(Node.operand(2), /*IsRepeated=*/true)
                              : scalarValue(Node.Ty, B.zero(Unit.Layout.of(Node.Ty)));
  return arrayValue(B, Node.Ty, Extents, [=, this](Offsets At) {
    const Value Extent = Extents[Along], Shift = B.cast(B.int64(), valueAt(By, without(At, Along)));
    OffsetList From(At);
    if (IsCircular) {
      From[Along] = B.binary(
          Operator::Remainder,
          plus(B, plus(B, At[Along], Extent), B.binary(Operator::Remainder, Shift, Extent)),
          Extent);
      return valueAt(Source, From);
    }
    From[Along] = plus(B, At[Along], Shift);
    const Entity Result = temporary(Source.Ty, {});
    emit(B.ifThen(
        B.binary(Operator::Less, B.cast(B.uint64(), From[Along]), B.cast(B.uint64(), Extent)),
        collect([&] { assign(Result.At({}), valueAt(Source, From)); }), collect([&] {
          assign(Result.At({}),
                 orElse(Boundary, without(At, Along), B.zero(Unit.Layout.of(Source.Ty))));
        })));
    return valueAt(Result, {});
  });
}

std::optional<Entity> BodyLowering::arrayIntrinsic(const Expr &Node) {
  const llvm::StringRef Name = Node.Text;
  for (const Reducer &Each : Reducers)
    if (Each.Name == Name)
      return reduction(Node, Each.Op, entity(Node.operand()),
                       Each.HasMask ? argument(Node, 2) : nullptr, dimensionOf(Node, 1));
  if (Name == "norm2") {
    const Entity Array = entity(Node.operand());
    // No square of a single-precision number overflows in double precision.
    Expr &Wide = Unit.Read.Syntax->Exprs.emplace_back(Node);
    Wide.Ty.Kind = 8;
    const Entity Sums =
        reduction(Wide, Reduce::Add,
                  arrayValue(B, Wide.Ty, Array.extents(),
                             [this, Array, &Wide](Offsets At) {
                               return power(convert(Wide.Ty, valueAt(Array, At)), number(2));
                             }),
                  nullptr, dimensionOf(Node, 1));
    return arrayValue(B, Node.Ty, Sums.extents(), [this, Sums, &Node](Offsets At) {
      const Value Sum = valueAt(Sums, At);
      return convert(Node.Ty, B.intrinsic(ir::Intrinsic::Sqrt, Sum->Ty, Sum));
    });
  }
  if (llvm::is_contained({"maxloc", "minloc", "findloc"}, Name))
    return location(Node);
  if (Name == "matmul" || Name == "dot_product")
    return matrixProduct(Node);
  if (llvm::is_contained({"transpose", "spread", "reshape", "cshift", "eoshift"}, Name))
    return rearranged(Node);
  return std::nullopt;
}

} // namespace gangway::fortran
