#include "Analysis/Symbolic/Algebra.h"

#include "Analysis/Syntax.h"
#include "IR/Walk.h"

namespace gangway {

using namespace ir;

namespace {

/// Narrow unsigned arithmetic wraps round too soon to be taken apart.
bool isExpandable(const Type &Ty) {
  return Ty.Kind == TypeKind::Integer && (Ty.Size == 8 || (Ty.Size == 4 && Ty.Signed));
}

const Expr *addOrSubtract(const Builder &B, const Expr *Sum, const Expr *Term, bool Subtracts) {
  if (!Sum)
    return Subtracts ? B.unary(Operator::Negate, Term) : Term;
  return B.binary(Subtracts ? Operator::Subtract : Operator::Add, Sum, Term);
}

} // namespace

SymbolId Algebra::symbolOf(const Expr &Atom) {
  llvm::SmallVector<SymbolId, 1> &Alike = ByVariable[loadedVariable(Atom)];
  for (const SymbolId Id : Alike)
    if (equal(atom(Id), Atom))
      return Id;
  Atoms.push_back(&Atom);
  return Alike.emplace_back(Atoms.size() - 1);
}

Polynomial Algebra::expand(const Expr &Value, const Definitions &Known) {
  if (!Value.Ty->isInteger() || Value.Ty->Size > 8)
    return Polynomial::invalid();
  if (std::optional<int64_t> Constant = constantValue(Value))
    return *Constant;
  if (auto Found = Known.find(loadedVariable(Value)); Found != Known.end())
    return Found->second;
  auto Operand = [&](unsigned Number) { return expand(Value.operand(Number), Known); };
  if (Value.Kind == ExprKind::Cast && Value.operand().Ty->isInteger() &&
      (Value.Ty->Size == 8 || preservesValues(*Value.operand().Ty, *Value.Ty)))
    return Operand(0);
  if (Value.Kind == ExprKind::Unary && Value.Op == Operator::Negate && isExpandable(*Value.Ty))
    return Operand(0) * -1;
  if (Value.Kind == ExprKind::Binary && isExpandable(*Value.Ty) && Value.operand().Ty == Value.Ty) {
    if (Value.Op == Operator::Add)
      return Operand(0) + Operand(1);
    if (Value.Op == Operator::Subtract)
      return Operand(0) - Operand(1);
    if (Value.Op == Operator::Multiply)
      return Operand(0) * Operand(1);
  }
  return Polynomial::symbol(symbolOf(Value));
}

bool Algebra::mentions(const Polynomial &Value, const Variable *Var) const {
  return Value.anySymbol([&](SymbolId Id) { return names(atom(Id), *Var); });
}

const Expr *Algebra::spell(const Builder &B, const Polynomial &Value, SymbolTest IsOuter) const {
  std::map<Monomial, Polynomial, Polynomial::GradedOrder> Groups;
  for (const auto &[Factors, Coefficient] : Value.terms()) {
    Monomial Outer, Inner;
    for (SymbolId Id : Factors)
      (IsOuter(Id) ? Outer : Inner).push_back(Id);
    Groups[Outer] = Groups[Outer] + Polynomial::term(Inner, Coefficient);
  }
  const Expr *Sum = nullptr;
  for (const auto &[Outer, Inner] : llvm::reverse(Groups)) {
    std::optional<int64_t> Constant = Inner.constant();
    bool Subtracts = Constant.value_or(0) < 0 && Constant != INT64_MIN;
    const Expr *Product = B.integer(B.int64(), 1);
    for (SymbolId Id : Outer)
      Product = B.binary(Operator::Multiply, Product, B.cast(B.int64(), &atom(Id)));
    const Expr *Coefficient = Constant ? B.integer(B.int64(), Subtracts ? -*Constant : *Constant)
                                       : spell(B, Inner, [](SymbolId) { return true; });
    Sum = addOrSubtract(B, Sum, B.binary(Operator::Multiply, Product, Coefficient), Subtracts);
  }
  return Sum ? Sum : B.integer(B.int64(), 0);
}

Polynomial termsWith(const Polynomial &Value, Algebra::SymbolTest Test) {
  Polynomial Result;
  for (const auto &[Factors, Coefficient] : Value.terms())
    if (llvm::any_of(Factors, Test))
      Result = Result + Polynomial::term(Factors, Coefficient);
  return Result;
}

} // namespace gangway
