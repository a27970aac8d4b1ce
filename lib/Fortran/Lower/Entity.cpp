#include "Fortran/Lower/Entity.h"

#include "Fortran/Inputs/Layouts.h"
#include "IR/Walk.h"

namespace gangway::fortran {

using ir::Operator;

namespace {

/// Value as a term and a constant that is added to it. The term is null if there is none.
std::pair<const ir::Expr *, int64_t> splitConstant(const ir::Expr *Value) {
  if (const std::optional<int64_t> Known = ir::constantValue(*Value))
    return {nullptr, *Known};
  if (Value->Kind == ir::ExprKind::Binary &&
      (Value->Op == Operator::Add || Value->Op == Operator::Subtract))
    if (const std::optional<int64_t> Known = ir::constantValue(Value->operand(1)))
      return {&Value->operand(), Value->Op == Operator::Add ? *Known : -*Known};
  return {Value, 0};
}

const ir::Expr *withConstant(const ir::Builder &B, const ir::Expr *Term, int64_t Constant) {
  if (!Term)
    return B.integer(B.int64(), Constant);
  return B.binary(Constant < 0 ? Operator::Subtract : Operator::Add, Term,
                  B.integer(B.int64(), std::abs(Constant)));
}

/// The same as splitConstant for a value that is made wide. A signed sum cannot wrap around, so
/// `(long)(i + 1)` is `(long)i + 1`.
std::pair<const ir::Expr *, int64_t> splitWide(const ir::Builder &B, const ir::Expr *Value) {
  if (Value->Kind == ir::ExprKind::Cast && Value->operand().Ty->isInteger() &&
      Value->operand().Ty->Signed && Value->operand().Ty->Size <= Value->Ty->Size)
    Value = &Value->operand();
  const auto [Term, Constant] = splitConstant(Value);
  return {Term ? B.cast(B.int64(), Term) : nullptr, Constant};
}

/// The first element is `Base[Origin]`.
Entity elementsOf(const ir::Builder &B, const Type &Ty, const ir::Expr *Base,
                  const ir::Expr *Origin, llvm::ArrayRef<Entity::Dimension> Dimensions) {
  Entity Own{.Ty = Ty, .Dimensions{Dimensions.begin(), Dimensions.end()}};
  Own.At = [&B, Base, Origin, All = Own.Dimensions](Offsets At) {
    const bool IsPlain = All.size() == 1 && ir::constantValue(*All.front().Stride);
    const ir::Expr *Position = Origin;
    for (const auto [Offset, Each] : llvm::zip_equal(At, All))
      Position = IsPlain ? B.binary(Operator::Add, Position, times(B, Offset, Each.Stride))
                         : B.subscript(Position, B.cast(B.int64(), Offset), Each.Stride);
    return B.index(Base, Position);
  };
  Own.AddressAt = [&B, Element = Own.At](Offsets At) { return B.addressOf(Element(At)); };
  return Own;
}

} // namespace

OffsetList Entity::extents() const {
  return OffsetList(llvm::map_range(Dimensions, [](const Dimension &Each) { return Each.Extent; }));
}

const ir::Expr *plus(const ir::Builder &B, const ir::Expr *Left, const ir::Expr *Right) {
  const auto [One, First] = splitWide(B, Left);
  const auto [Other, Second] = splitWide(B, Right);
  return withConstant(B,
                      One && Other ? B.binary(Operator::Add, One, Other)
                      : One        ? One
                                   : Other,
                      First + Second);
}

const ir::Expr *minus(const ir::Builder &B, const ir::Expr *Left, const ir::Expr *Right) {
  const auto [One, First] = splitWide(B, Left);
  const auto [Other, Second] = splitWide(B, Right);
  if (!Other || (One && ir::equal(*One, *Other)))
    return withConstant(B, Other ? nullptr : One, First - Second);
  return One ? withConstant(B, B.binary(Operator::Subtract, One, Other), First - Second)
             : B.binary(Operator::Subtract, B.integer(B.int64(), First - Second), Other);
}

const ir::Expr *times(const ir::Builder &B, const ir::Expr *Left, const ir::Expr *Right) {
  if (ir::constantValue(*Left) == 0 || ir::constantValue(*Right) == 0)
    return B.zero(B.int64());
  return B.binary(Operator::Multiply, B.cast(B.int64(), Left), B.cast(B.int64(), Right));
}

const ir::Expr *atLeastZero(const ir::Builder &B, const ir::Expr *Value) {
  return B.conditional(B.binary(Operator::Greater, Value, B.zero(Value->Ty)), Value,
                       B.zero(Value->Ty));
}

const ir::Expr *productOf(const ir::Builder &B, Offsets Factors) {
  const ir::Expr *Product = B.integer(B.int64(), 1);
  for (const ir::Expr *Each : Factors)
    Product = times(B, Product, Each);
  return Product;
}

Entity scalarVariable(const ir::Builder &B, const Type &Ty, const ir::Expr *Object) {
  // Each use gets a node of its own, which says where it is.
  const auto Use = [&B, Object](Offsets) { return Object->Var ? B.variable(Object->Var) : Object; };
  return {.Ty = Ty,
          .At = Use,
          .AddressAt = [&B, Use](Offsets) { return B.addressOf(Use({})); },
          .Whole = Object};
}

Entity scalarValue(const Type &Ty, const ir::Expr *Value) {
  return {.Ty = Ty, .At = [Value](Offsets) { return Value; }};
}

Entity arrayValue(const ir::Builder &B, const Type &Ty, Offsets Extents, Entity::Access At) {
  Entity Own{.Ty = Ty, .At = std::move(At)};
  for (const ir::Expr *Each : Extents)
    Own.Dimensions.push_back({B.integer(B.int64(), 1), Each});
  return Own;
}

Entity constantShaped(const ir::Builder &B, const Symbol &Var, const ir::Expr *Object) {
  if (Var.rank() == 0)
    return scalarVariable(B, Var.Ty, Object);
  llvm::SmallVector<Entity::Dimension> Dimensions;
  const ir::Type *Element = Object->Ty;
  for (const ConstantBounds &Each : constantShapeOf(Var).value_or(std::vector<ConstantBounds>())) {
    Dimensions.push_back({B.integer(B.int64(), Each.Lower), B.integer(B.int64(), Each.Extent)});
    Element = Element->Element;
  }
  // A pointer into one row of the IR's array may not be stepped into the next.
  Entity Own = flatArray(
      B, Var.Ty, Var.rank() == 1 ? Object : B.cast(B.M.pointerType(Element), B.addressOf(Object)),
      Dimensions);
  Own.At = [&B, Object](Offsets At) {
    const ir::Expr *Part = Object->Var ? B.variable(Object->Var) : Object;
    for (const ir::Expr *Each : llvm::reverse(At))
      Part = B.index(Part, Each);
    return Part;
  };
  Own.Whole = Object;
  return Own;
}

Entity flatArray(const ir::Builder &B, const Type &Ty, const ir::Expr *Base,
                 llvm::ArrayRef<Entity::Dimension> Dimensions, Offsets Pitches) {
  OffsetList Room(Pitches);
  for (const Entity::Dimension &Each :
       Pitches.empty() ? Dimensions.drop_back() : Dimensions.take_front(0))
    Room.push_back(Each.Extent);
  llvm::SmallVector<Entity::Dimension> Strided(Dimensions);
  for (const auto [Number, Each] : llvm::enumerate(Strided))
    Each.Stride = productOf(B, Offsets(Room).take_front(Number));
  Entity Own = elementsOf(B, Ty, Base, B.zero(B.int64()), Strided);
  Own.ContiguousDimensions = Pitches.empty() ? Own.rank() : 1;
  return Own;
}

Entity stridedArray(const ir::Builder &B, const Type &Ty, const ir::Expr *Base,
                    const ir::Expr *Origin, llvm::ArrayRef<Entity::Dimension> Dimensions) {
  Entity Own = elementsOf(B, Ty, Base, Origin, Dimensions);
  Own.ContiguousDimensions = ir::constantValue(*Dimensions.front().Stride) == 1;
  return Own;
}

} // namespace gangway::fortran
