// Flang has a class for each operation on each kind of each type. The overloads here are templates
// over all of them, so each does as little as it can before it calls an ordinary function.
#include "Fortran/Flang/Converter.h"

#include "llvm/ADT/bit.h"

namespace gangway::fortran {
namespace {

using Fortran::common::TypeCategory;
using Kind = Expr::Kind;

class ExpressionCopier {
public:
  explicit ExpressionCopier(Converter &Owner) : C(Owner) {}

  template <typename T> Expr of(const evaluate::Expr<T> &Source) {
    Expr Own = visit(Source.u);
    if constexpr (evaluate::IsSpecificIntrinsicType<T> ||
                  std::is_same_v<T, evaluate::SomeDerived>) {
      Own.Ty = C.type(Source.GetType());
      Own.Rank = Source.Rank();
    }
    return Own;
  }

  template <typename T> const Expr *node(const T &Source) { return C.make(of(Source)); }

  Expr of(const evaluate::ProcedureRef &Source) {
    const evaluate::SpecificIntrinsic *Intrinsic = Source.proc().GetSpecificIntrinsic();
    Expr Own = Intrinsic ? made(Kind::Intrinsic, {}, Intrinsic->name) : callee(Source.proc());
    for (const std::optional<evaluate::ActualArgument> &Each : Source.arguments())
      Own.Operands.push_back(Each ? C.expression(Each->UnwrapExpr()) : nullptr);
    if (!Intrinsic && Source.hasAlternateReturns())
      return unsupported("an alternate return");
    if (Own.What == Kind::Unsupported)
      Own.Operands.clear();
    Own.Rank = Source.Rank();
    return Own;
  }

  Expr of(const evaluate::SymbolRef &Named) {
    Expr Own = made(Kind::Name, {}, Named->name().ToString());
    Own.Sym = C.symbol(*Named);
    Own.Ty = C.type(evaluate::DynamicType::From(*Named));
    Own.Rank = Named->Rank();
    return Own;
  }

private:
  template <typename Variant> Expr visit(const Variant &Choices) {
    return std::visit([&](const auto &Each) { return of(Each); }, Choices);
  }

  static Expr made(Kind What, std::vector<const Expr *> Operands = {}, std::string Text = "") {
    Expr Own;
    Own.What = What;
    Own.Operands = std::move(Operands);
    Own.Text = std::move(Text);
    return Own;
  }

  static Expr unsupported(const char *What) { return made(Kind::Unsupported, {}, What); }

  static Expr integer(int64_t Value, int Bytes) {
    Expr Own = made(Kind::Integer);
    Own.Ty = {Type::Category::Integer, Bytes};
    Own.Value = Value;
    return Own;
  }

  /// Through a polymorphic object, only a binding that cannot be overridden has a known target.
  Expr callee(const evaluate::ProcedureDesignator &Source) {
    const semantics::Symbol *Target = Source.GetSymbol();
    if (const auto *Binding =
            Target ? Target->detailsIf<semantics::ProcBindingDetails>() : nullptr) {
      if (!Target->attrs().test(semantics::Attr::NON_OVERRIDABLE))
        return unsupported("a call of a binding that the object's dynamic type may override; make "
                           "the binding 'non_overridable', or call its procedure by name");
      Target = &Binding->symbol();
    }
    if (!Target || semantics::IsProcedurePointer(*Target) || semantics::IsDummy(*Target))
      return unsupported("a call through a procedure pointer or a dummy procedure");
    Expr Own = made(Kind::Call, {}, Target->name().ToString());
    Own.Sym = C.symbol(*Target);
    return Own;
  }

  template <typename T> Expr of(const evaluate::FunctionRef<T> &Source) {
    return of(static_cast<const evaluate::ProcedureRef &>(Source));
  }
  static Expr of(const evaluate::ProcedureDesignator &) {
    return unsupported("a procedure's name");
  }
  static Expr of(const evaluate::NullPointer &) { return made(Kind::Null); }
  static Expr of(const evaluate::BOZLiteralConstant &Bits) { return integer(Bits.ToInt64(), 8); }

  // Constants.

  template <typename T> Expr element(const evaluate::Scalar<T> &Value) {
    Expr Own = unsupported("a constant of this kind");
    if constexpr (T::category == TypeCategory::Integer) {
      if (T::kind <= 8 || Value.CompareSigned(Value.ToInt64()) == evaluate::Ordering::Equal)
        return integer(Value.ToInt64(), T::kind);
    } else if constexpr (T::category == TypeCategory::Logical) {
      Own = made(Kind::Logical);
      Own.Value = Value.IsTrue();
    } else if constexpr (T::category == TypeCategory::Real && T::kind == 4) {
      Own = made(Kind::Real);
      Own.Number = llvm::bit_cast<float>(static_cast<uint32_t>(Value.RawBits().ToUInt64()));
    } else if constexpr (T::category == TypeCategory::Real && T::kind == 8) {
      Own = made(Kind::Real);
      Own.Number = llvm::bit_cast<double>(Value.RawBits().ToUInt64());
    } else if constexpr (T::category == TypeCategory::Complex) {
      using Part = typename T::Part;
      Own = made(Kind::Complex,
                 {C.make(element<Part>(Value.REAL())), C.make(element<Part>(Value.AIMAG()))});
    } else if constexpr (T::category == TypeCategory::Character && T::kind == 1) {
      Own = made(Kind::String, {}, Value);
    }
    Own.Ty = C.type(evaluate::DynamicType(T::category, T::kind));
    return Own;
  }

  template <typename T>
  Expr elementAt(const evaluate::Constant<T> &Source, const evaluate::ConstantSubscripts &At) {
    if constexpr (std::is_same_v<T, evaluate::SomeDerived>)
      return of(Source.At(At));
    else
      return element<T>(Source.At(At));
  }

  template <typename T> Expr of(const evaluate::Constant<T> &Source) {
    evaluate::ConstantSubscripts At = Source.lbounds();
    if (Source.Rank() == 0)
      return elementAt(Source, At);
    Expr Own = made(Kind::Array);
    Own.Shape = Source.shape();
    for (bool HasMore = !Source.empty(); HasMore; HasMore = Source.IncrementSubscripts(At))
      Own.Operands.push_back(C.make(elementAt(Source, At)));
    return Own;
  }

  template <typename T> void addValues(const evaluate::ArrayConstructorValues<T> &All, Expr &Own) {
    for (const evaluate::ArrayConstructorValue<T> &Each : All)
      Own.Operands.push_back(C.make(visit(Each.u)));
  }
  template <typename T> Expr of(const evaluate::ArrayConstructor<T> &Source) {
    Expr Own = made(Kind::Array);
    addValues<T>(Source, Own);
    return Own;
  }
  template <typename T> Expr of(const evaluate::ImpliedDo<T> &Source) {
    Expr Own =
        made(Kind::ImpliedDo, {node(Source.lower()), node(Source.upper()), node(Source.stride())},
             Source.name().ToString());
    addValues<T>(Source.values(), Own);
    return Own;
  }
  static Expr of(const evaluate::ImpliedDoIndex &Source) {
    return made(Kind::ImpliedIndex, {}, Source.name.ToString());
  }
  Expr of(const evaluate::StructureConstructor &Source) {
    Expr Own = made(Kind::Structure);
    Own.Ty = C.type(Source.GetType());
    for (const auto &[Component, Value] : Source) {
      Own.Components.push_back(C.symbol(*Component));
      Own.Operands.push_back(C.expression(&Value.value()));
    }
    return Own;
  }

  // Designators.

  template <typename T> Expr of(const evaluate::Designator<T> &Source) { return visit(Source.u); }
  Expr of(const evaluate::DataRef &Source) { return visit(Source.u); }
  Expr of(const evaluate::NamedEntity &Source) {
    return Source.IsSymbol() ? of(evaluate::SymbolRef(Source.GetLastSymbol()))
                             : of(Source.GetComponent());
  }
  Expr of(const evaluate::Component &Source) {
    Expr Own = made(Kind::Component, {node(Source.base())});
    Own.Sym = C.symbol(Source.GetLastSymbol());
    Own.Ty = C.type(evaluate::DynamicType::From(Source.GetLastSymbol()));
    Own.Rank = Source.Rank();
    return Own;
  }
  const Expr *optional(const semantics::SubscriptIntExpr *Value) {
    return Value ? node(*Value) : nullptr;
  }
  Expr of(const evaluate::Triplet &Source) {
    return made(Kind::Triplet, {optional(Source.GetLower()), optional(Source.GetUpper()),
                                node(Source.GetStride())});
  }
  Expr of(const evaluate::IndirectSubscriptIntegerExpr &Source) { return of(Source.value()); }
  Expr of(const evaluate::ArrayRef &Source) {
    Expr Own = made(Kind::Subscripts, {node(Source.base())});
    for (const evaluate::Subscript &Each : Source.subscript())
      Own.Operands.push_back(C.make(visit(Each.u)));
    Own.Ty = Own.operand().Ty;
    Own.Rank = Source.Rank();
    return Own;
  }
  static Expr of(const evaluate::CoarrayRef &) { return unsupported("a coindexed object"); }
  Expr of(const evaluate::Substring &Source) {
    const auto *Parent = Source.GetParentIf<evaluate::DataRef>();
    return Parent ? made(Kind::Substring,
                         {node(*Parent), optional(Source.GetLower()), optional(Source.GetUpper())})
                  : unsupported("a substring of a constant");
  }
  Expr of(const evaluate::ComplexPart &Source) {
    Expr Own = made(Kind::Part, {node(Source.complex())});
    Own.Value = Source.part() == evaluate::ComplexPart::Part::IM;
    return Own;
  }
  static Expr of(const evaluate::TypeParamInquiry &) { return unsupported("a type parameter"); }
  Expr of(const evaluate::DescriptorInquiry &Source) {
    using Field = evaluate::DescriptorInquiry::Field;
    if (Source.field() == Field::Len)
      return made(Kind::Intrinsic, {node(Source.base())}, "len");
    if (Source.field() != Field::LowerBound && Source.field() != Field::Extent)
      return unsupported("an inquiry about an array's descriptor");
    return made(Kind::Intrinsic, {node(Source.base()), C.make(integer(Source.dimension() + 1, 4))},
                Source.field() == Field::Extent ? "size" : "lbound");
  }

  // Operations.

  template <typename T> Expr unary(Kind What, const T &Source, const char *Text = "") {
    return made(What, {node(Source.left())}, Text);
  }
  template <typename T>
  Expr binary(const T &Source, const char *Text, Kind What = Kind::Operation) {
    return made(What, {node(Source.left()), node(Source.right())}, Text);
  }

  template <typename T, TypeCategory From> Expr of(const evaluate::Convert<T, From> &Source) {
    return unary(Kind::Convert, Source);
  }
  template <typename T> Expr of(const evaluate::Parentheses<T> &Source) {
    return unary(Kind::Parentheses, Source);
  }
  template <typename T> Expr of(const evaluate::Negate<T> &Source) {
    return unary(Kind::Operation, Source, "-");
  }
  template <int K> Expr of(const evaluate::Not<K> &Source) {
    return unary(Kind::Operation, Source, ".not.");
  }
  template <int K> Expr of(const evaluate::ComplexComponent<K> &Source) {
    return unary(Kind::Intrinsic, Source, Source.isImaginaryPart ? "aimag" : "real");
  }
  template <int K> Expr of(const evaluate::SetLength<K> &Source) {
    return unary(Kind::Parentheses, Source);
  }
  template <typename T> Expr of(const evaluate::Add<T> &Source) { return binary(Source, "+"); }
  template <typename T> Expr of(const evaluate::Subtract<T> &Source) { return binary(Source, "-"); }
  template <typename T> Expr of(const evaluate::Multiply<T> &Source) { return binary(Source, "*"); }
  template <typename T> Expr of(const evaluate::Divide<T> &Source) { return binary(Source, "/"); }
  template <typename T> Expr of(const evaluate::Power<T> &Source) { return binary(Source, "**"); }
  template <typename T> Expr of(const evaluate::RealToIntPower<T> &Source) {
    return binary(Source, "**");
  }
  template <int K> Expr of(const evaluate::Concat<K> &Source) { return binary(Source, "//"); }
  template <typename T> Expr of(const evaluate::Extremum<T> &Source) {
    return binary(Source, Source.ordering == evaluate::Ordering::Greater ? "max" : "min",
                  Kind::Intrinsic);
  }
  template <int K> Expr of(const evaluate::ComplexConstructor<K> &Source) {
    return binary(Source, "", Kind::Complex);
  }
  template <int K> Expr of(const evaluate::LogicalOperation<K> &Source) {
    constexpr const char *Spellings[] = {".and.", ".or.", ".eqv.", ".neqv."};
    return binary(Source, Spellings[static_cast<int>(Source.logicalOperator)]);
  }
  Expr of(const evaluate::Relational<evaluate::SomeType> &Source) { return visit(Source.u); }
  template <typename T> Expr of(const evaluate::Relational<T> &Source) {
    constexpr const char *Spellings[] = {"<", "<=", "==", "/=", ">=", ">"};
    return binary(Source, Spellings[static_cast<int>(Source.opr)]);
  }

  Converter &C;
};

} // namespace

const Expr *Converter::expression(const semantics::SomeExpr *Source) {
  return Source ? ExpressionCopier(*this).node(*Source) : make({});
}

const Expr *Converter::expression(const semantics::SubscriptIntExpr &Source) {
  return ExpressionCopier(*this).node(Source);
}

const Expr *Converter::call(const evaluate::ProcedureRef &Source) {
  return ExpressionCopier(*this).node(Source);
}

const Expr *Converter::name(const semantics::Symbol &Named) {
  return ExpressionCopier(*this).node(evaluate::SymbolRef(Named));
}

} // namespace gangway::fortran
