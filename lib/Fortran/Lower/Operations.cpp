// Operators, conversions, and the constructors of arrays and structures.
#include "Fortran/Lower/Body.h"
#include "Fortran/Lower/Overlap.h"
#include "Fortran/Spelling.h"
#include "Fortran/Walk.h"
#include "IR/Intrinsics.h"
#include "IR/Walk.h"

#include "llvm/ADT/StringSwitch.h"

namespace gangway::fortran {

using ir::Operator;
using Kind = Expr::Kind;

/// A scalar that each element of an array operation uses is worked out once, if that matters.
Entity BodyLowering::operand(const Expr &Node, bool IsRepeated) {
  Entity Own = entity(Node);
  if (!IsRepeated || Own.rank() != 0 || Own.IsPresent)
    return Own;
  const Value Known = valueAt(Own, {});
  if (ir::hasEffects(*Known) || (Assigned && mayRead(Node, *Assigned)))
    return scalarValue(Own.Ty, frozen(Known));
  return Own;
}

Entity BodyLowering::elemental(const Expr &Node,
                               std::function<Value(llvm::ArrayRef<Value>)> Apply) {
  std::vector<std::optional<Entity>> Operands;
  OffsetList Extents;
  for (const Expr *Each : Node.Operands) {
    Operands.push_back(Each ? std::optional(operand(*Each, Node.Rank > 0)) : std::nullopt);
    if (Each && Extents.empty())
      Extents = Operands.back()->extents();
  }
  const bool MayLack =
      Node.What == Kind::Intrinsic && llvm::is_contained({"max", "min", "ishftc"}, Node.Text);
  const auto Element = [this, &Node, MayLack, Operands, Apply = std::move(Apply)](Offsets At) {
    OffsetList Values;
    // An absent argument of `max` or `min` does not count, and `ishftc` then turns all the bits.
    for (const std::optional<Entity> &Each : Operands)
      Values.push_back(
          !Each ? nullptr
          : Values.size() < 2 || !MayLack
              ? valueAt(*Each, At)
              : orElse(*Each, At,
                       Node.Text == "ishftc" ? number(8 * int64_t{Node.Ty.Kind}) : Values.front()));
    return Apply(Values);
  };
  return Extents.empty() ? scalarValue(Node.Ty, Element({}))
                         : arrayValue(B, Node.Ty, Extents, Element);
}

BodyLowering::Value BodyLowering::orElse(const Entity &Optional, Offsets At, Value Otherwise) {
  const Value Own = valueAt(Optional, At);
  return Optional.IsPresent ? B.conditional(Optional.IsPresent, Own, B.cast(Own->Ty, Otherwise))
                            : Own;
}

/// Device code cannot change a string, so the host can work out Text, which is made of Parts.
BodyLowering::Value BodyLowering::hostCondition(const std::string &Text,
                                                llvm::ArrayRef<const Expr *> Parts) {
  std::string Guard;
  const auto IsUnknown = [&](const Expr &Each) {
    if (Each.What != Kind::Name)
      return !llvm::is_contained({Kind::String, Kind::Integer, Kind::Convert, Kind::Component,
                                  Kind::Subscripts, Kind::Substring},
                                 Each.What) &&
                     !(Each.What == Kind::Intrinsic &&
                       llvm::is_contained({"trim", "adjustl"}, Each.Text))
                 ? true
                 : Each.Sym && Each.Sym->isIndirect();
    if (Each.Sym->IsOptional)
      Guard += (Guard.empty() ? "gangway_present(" : " .and. gangway_present(") + Each.Text + ")";
    return hostNameOf(*Each.Sym, Each.Text) != Each.Text || Each.Sym->isIndirect() ||
           (Each.Ty.is(Type::Category::Integer) && !hostSubscript(Each));
  };
  if (!Region || llvm::any_of(Parts, [&](const Expr *Each) {
        return Each && (Each->Rank != 0 || anyExpr(*Each, IsUnknown));
      }))
    return nullptr;
  return B.cast(B.M.boolType(),
                Captures->value(Captures->Host.Frame.passLogical(Text, Guard), "strings_match"));
}

BodyLowering::Value BodyLowering::hostComparison(const Expr &Node) {
  if (Node.What != Kind::Operation || !Node.Ty.is(Type::Category::Logical) ||
      llvm::none_of(Node.Operands, [](const Expr *Each) {
        return Each->Ty.is(Type::Category::Character) && Each->Ty.Length != 1;
      }))
    return nullptr;
  return hostCondition(spell(Node), Node.Operands);
}

BodyLowering::Value BodyLowering::convert(const Type &Ty, Value Source) {
  return B.cast(Ty.is(Type::Category::Logical) ? B.M.boolType() : Unit.Layout.of(Ty), Source);
}

/// An integer power is a product, as in gfortran, and is exact where that is.
BodyLowering::Value BodyLowering::power(Value Base, Value Exponent) {
  constexpr int64_t LongestProduct = 16;
  const ir::Type *Ty = Base->Ty;
  const Value One = B.cast(Ty, number(1));
  std::optional<int64_t> Known = ir::constantValue(*Exponent);
  if (Exponent->Kind == ir::ExprKind::Float && Exponent->Real == 2)
    Known = 2;
  if (Known && *Known >= 0 && *Known <= LongestProduct) {
    if (*Known <= 1)
      return *Known == 0 ? One : Base;
    Base = shared(Base);
    const Value Half = shared(power(Base, number(*Known / 2)));
    const Value Square = B.binary(Operator::Multiply, Half, Half);
    return *Known % 2 == 0 ? Square : B.binary(Operator::Multiply, Square, Base);
  }
  if (!Exponent->Ty->isInteger())
    return B.intrinsic(Ty->isFloating() ? ir::Intrinsic::Pow : ir::Intrinsic::Cpow, Ty,
                       {Base, Exponent});
  if (Ty->isFloating() && Exponent->Ty->Size <= 4)
    return B.intrinsic(ir::Intrinsic::Powi, Ty, {Base, B.cast(B.int32(), Exponent)});
  return powerBySquaring(Base, frozen(Exponent, "exponent"));
}

BodyLowering::Value BodyLowering::powerBySquaring(Value Base, Value Exponent) {
  const ir::Type *Ty = Base->Ty;
  const ir::Variable *Product = B.temporary("power", Ty), *Square = B.temporary("square", Ty),
                     *Bits = B.temporary("bits", B.int64());
  const Value One = B.cast(Ty, number(1)),
              IsNegative = B.binary(Operator::Less, Exponent, B.zero(Exponent->Ty));
  const auto Multiply = [&](const ir::Variable *Var) {
    return B.evaluate(
        B.assign(B.variable(Var), B.binary(Operator::Multiply, B.load(Var), B.load(Square))));
  };
  emit(B.declare(Product, One));
  emit(B.declare(Square, Base));
  // The inverse of an integer is 0, 1 or -1, and so are its powers.
  emit(B.ifThen(IsNegative, B.evaluate(B.assign(B.variable(Square),
                                                B.binary(Operator::Divide, One, B.load(Square))))));
  emit(B.forLoop(
      B.declare(Bits, B.cast(B.int64(), Exponent)),
      B.binary(Operator::NotEqual, B.load(Bits), number(0)),
      B.assign(B.variable(Bits), number(2), Operator::Divide),
      B.block({B.ifThen(B.cast(B.M.boolType(), B.binary(Operator::And, B.load(Bits), number(1))),
                        Multiply(Product)),
               B.ifThen(B.cast(B.M.boolType(), B.binary(Operator::Divide, B.load(Bits), number(2))),
                        Multiply(Square))})));
  return B.load(Product);
}

/// By Smith's method, as in gfortran, so that no square of a part overflows.
BodyLowering::Value BodyLowering::complexQuotient(Value Left, Value Right) {
  const ir::Type *Part = Right->Ty->Element;
  const auto Real = [&](Value Whole) { return B.intrinsic(ir::Intrinsic::Creal, Part, Whole); };
  const auto Imaginary = [&](Value Whole) {
    return B.intrinsic(ir::Intrinsic::Cimag, Part, Whole);
  };
  const auto Size = [&](Value Each) { return B.intrinsic(ir::Intrinsic::Fabs, Part, Each); };
  Left = frozen(Left, "dividend");
  Right = frozen(Right, "divisor");
  const Value IsWider = frozen(
      B.binary(Operator::GreaterEqual, Size(Real(Right)), Size(Imaginary(Right))), "is_wider");
  const Value Ratio =
      frozen(B.binary(Operator::Divide, B.conditional(IsWider, Imaginary(Right), Real(Right)),
                      B.conditional(IsWider, Real(Right), Imaginary(Right))),
             "ratio");
  // Both are multiplied by the divisor's conjugate, scaled so that its larger part is 1.
  const Value One = B.floating(Part, 1);
  const Value Factor = frozen(
      B.aggregate(Right->Ty, {B.conditional(IsWider, One, Ratio),
                              B.unary(Operator::Negate, B.conditional(IsWider, Ratio, One))}),
      "factor");
  return B.binary(Operator::Divide, B.binary(Operator::Multiply, Left, Factor),
                  Real(B.binary(Operator::Multiply, Right, Factor)));
}

BodyLowering::Value BodyLowering::operation(const Expr &Node, llvm::ArrayRef<Value> Operands) {
  if (Node.What == Kind::Complex)
    return B.aggregate(Unit.Layout.of(Node.Ty), Operands);
  if (Node.What != Kind::Operation)
    return convert(Node.Ty, Operands[0]);
  if (Operands.size() == 1)
    return convert(Node.Ty,
                   B.unary(Node.Text == "-" ? Operator::Negate : Operator::Not, Operands[0]));
  if (Node.Text == "**")
    return convert(Node.Ty, power(Operands[0], Operands[1]));
  // Flang makes a real operand complex, which would double the work.
  const auto AsReal = [&](size_t Place) {
    const Expr &Own = Node.operand(Place);
    const bool IsReal =
        Own.What == Kind::Complex
            ? Own.operand(1).What == Kind::Real && Own.operand(1).Number == 0
            : Own.What == Kind::Convert && !Own.operand().Ty.is(Type::Category::Complex);
    return IsReal ? B.intrinsic(ir::Intrinsic::Creal, Operands[Place]->Ty->Element, Operands[Place])
                  : nullptr;
  };
  if (Node.Ty.is(Type::Category::Complex) && (Node.Text == "*" || Node.Text == "/")) {
    if (const Value Right = AsReal(1))
      return B.binary(Node.Text == "*" ? Operator::Multiply : Operator::Divide, Operands[0], Right);
    if (const Value Left = Node.Text == "*" ? AsReal(0) : nullptr)
      return B.binary(Operator::Multiply, Operands[1], Left);
    if (Node.Text == "/")
      return complexQuotient(Operands[0], Operands[1]);
  }
  if (Node.Text == ".and." && ir::constantValue(*Operands[1]) == 0 && !ir::hasEffects(*Operands[0]))
    return Operands[1];
  const Operator Op = llvm::StringSwitch<Operator>(Node.Text)
                          .Case("+", Operator::Add)
                          .Case("-", Operator::Subtract)
                          .Case("*", Operator::Multiply)
                          .Case("/", Operator::Divide)
                          .Case("<", Operator::Less)
                          .Case("<=", Operator::LessEqual)
                          .Case(">", Operator::Greater)
                          .Case(">=", Operator::GreaterEqual)
                          .Cases({"==", ".eqv."}, Operator::Equal)
                          .Case(".and.", Operator::LogicalAnd)
                          .Case(".or.", Operator::LogicalOr)
                          .Default(Operator::NotEqual);
  return convert(Node.Ty, B.binary(Op, Operands[0], Operands[1]));
}

// Constructors.

BodyLowering::Value BodyLowering::lengthOfConstructor(llvm::ArrayRef<const Expr *> Values) {
  Value Length = number(0);
  for (const Expr *Each : Values) {
    Value Own = number(1);
    // Only the bounds of a part are wanted, so the statements that it needs are dropped.
    const ir::Stmt *Needs = collect([&] {
      if (Each->What == Kind::ImpliedDo) {
        const Value Trips =
            trips(wide(Each->operand()), wide(Each->operand(1)), wide(Each->operand(2)));
        const ir::Variable *Index = B.temporary(Each->Text, B.int64());
        const llvm::SaveAndRestore Inside(ImpliedIndices);
        ImpliedIndices[Each->Text] = B.load(Index);
        const Value Inner = lengthOfConstructor(llvm::ArrayRef(Each->Operands).drop_front(3));
        Own = ir::countMentions(*Inner, Index) == 0 ? times(B, Trips, Inner) : nullptr;
      } else if (Each->Rank > 0) {
        Own = productOf(B, entity(*Each).extents());
      }
    });
    if (!Own || ir::anyStmt(*Needs, [&](const ir::Stmt &Node) {
          return Node.Var && ir::countMentions(*Own, Node.Var) > 0;
        })) {
      error("device code cannot work out the length of this array constructor beforehand");
      return number(1);
    }
    Length = plus(B, Length, Own);
  }
  return Length;
}

/// Next is the lvalue of the place for the next element.
void BodyLowering::fillConstructor(llvm::ArrayRef<const Expr *> Values, const Entity &Into,
                                   Value Next) {
  for (const Expr *Each : Values) {
    if (Each->What == Kind::ImpliedDo) {
      const Value First = frozen(wide(Each->operand())), Step = frozen(wide(Each->operand(2)));
      forEachElement(frozen(trips(First, wide(Each->operand(1)), Step)), [&](Offsets At) {
        const llvm::SaveAndRestore Inside(ImpliedIndices);
        ImpliedIndices[Each->Text] = plus(B, times(B, At.front(), Step), First);
        fillConstructor(llvm::ArrayRef(Each->Operands).drop_front(3), Into, Next);
      });
      continue;
    }
    const Entity Part = entity(*Each);
    forEachElement(Part.extents(), [&](Offsets At) {
      assign(Into.At(B.load(Next)), valueAt(Part, At));
      emit(B.evaluate(B.assign(Next, number(1), Operator::Add)));
    });
  }
}

Entity BodyLowering::constructor(const Expr &Node) {
  const auto IsScalar = [](const Expr *Each) {
    return Each->What != Kind::ImpliedDo && Each->Rank == 0;
  };
  if (!Node.Shape.empty()) {
    const ir::Type *Ty = B.M.arrayType(Unit.Layout.of(Node.Ty), Node.Operands.size());
    llvm::SmallVector<Entity::Dimension> Dimensions;
    for (const int64_t Each : Node.Shape)
      Dimensions.push_back({number(1), number(Each)});
    if (const ir::Variable *Table =
            Node.Operands.empty() ? nullptr : Unit.residentConstant(Node, Ty, B.Loc))
      return flatArray(B, Node.Ty, B.variable(Table), Dimensions);
  }
  // `[(f(i), i = 1, n)]` needs no storage.
  if (const Expr *Loop = Node.Operands.size() == 1 ? Node.Operands.front() : nullptr;
      Loop && Loop->What == Kind::ImpliedDo && Loop->Operands.size() == 4 &&
      IsScalar(Loop->Operands.back())) {
    const Value First = wide(Loop->operand()), Step = wide(Loop->operand(2));
    return arrayValue(B, Node.Ty, trips(First, wide(Loop->operand(1)), Step),
                      [this, Loop, First, Step, Outer = ImpliedIndices](Offsets At) {
                        const llvm::SaveAndRestore Inside(ImpliedIndices, Outer);
                        const llvm::SaveAndRestore Inner(ParallelDepth, ParallelDepth + 1);
                        ImpliedIndices[Loop->Text] = plus(B, times(B, At.front(), Step), First);
                        return scalar(*Loop->Operands.back());
                      });
  }
  Entity Own = temporary(Node.Ty, lengthOfConstructor(Node.Operands));
  if (llvm::all_of(Node.Operands, IsScalar)) {
    for (const auto [Number, Each] : llvm::enumerate(Node.Operands))
      assign(Own.At(number(static_cast<int64_t>(Number))), scalar(*Each));
    return Own;
  }
  emit(collect([&] {
    const llvm::SaveAndRestore Inner(ParallelDepth, ParallelDepth + 1);
    const ir::Variable *Next = B.temporary("next", B.int64());
    emit(B.declare(Next, number(0)));
    fillConstructor(Node.Operands, Own, B.variable(Next));
  }));
  return Own;
}

Entity BodyLowering::structure(const Expr &Node) {
  const llvm::SaveAndRestore Inner(ParallelDepth, ParallelDepth + 1);
  Entity Own = temporary(Node.Ty, {});
  for (const auto [Component, Given] : llvm::zip_equal(Node.Components, Node.Operands)) {
    Entity Holder = Own;
    while (!llvm::is_contained(Holder.Ty.Derived->Components, Component))
      Holder = componentOf(Holder, *Holder.Ty.Derived->Components.front());
    const Entity Part = componentOf(Holder, *Component);
    if (!Component->isIndirect())
      copyElements(Part, entity(*Given), nullptr, nullptr);
    else if (Given->What == Kind::Null || (Given->What == Kind::Intrinsic && Given->Text == "null"))
      assign(B.member(Part.Descriptor, DataField), number(0));
    else if (Component->IsPointer)
      describe(Part.Descriptor, entity(*Given));
    else
      error("device code cannot allocate the component '" + Component->Name + "'");
  }
  return Own;
}

} // namespace gangway::fortran
