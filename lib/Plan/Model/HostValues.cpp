#include "Plan/Model/HostValues.h"

#include "IR/Effects.h"
#include "IR/Walk.h"

namespace gangway {

using namespace ir;

namespace {

bool isPlainValue(const Type &Ty) {
  return ((Ty.isInteger() || Ty.Kind == TypeKind::Float) && Ty.Size <= 8) || Ty.isPointer();
}

} // namespace

HostValues::HostValues(Module &M, const Region &Region, const Uses &InRegion, VariableSet Values,
                       const VariableSet &Aliased)
    : B(M), Written(InRegion.Written), ByValue(std::move(Values)) {
  for (const Capture &Each : Region.Captures) {
    Captured.insert(Each.Var);
    if (!Written.contains(Each.Var) && !Aliased.contains(Each.Var))
      Steady.insert(Each.Var);
  }
  forEachStmt(*Region.Body, [&](const Stmt &S) {
    if (S.Kind == StmtKind::Declare && S.Value && !S.Count)
      Definitions[S.Var] = S.Value;
  });
  forEachExpr(*Region.Body, [&](const Expr &E) {
    if (E.Kind == ExprKind::Assign || E.Kind == ExprKind::Atomic ||
        (E.Kind == ExprKind::AddressOf && !E.ReadOnly))
      Definitions.erase(containingVariable(E.operand()));
  });
}

const Expr *HostValues::loadOf(const Expr &Load, Trust Level) const {
  const Expr &Object = Load.operand();
  const Variable *Whole = containingVariable(Object);
  if (Object.Kind == ExprKind::Variable) {
    if (Counters.contains(Whole))
      return Level == Trust::Entry ? nullptr : &Load;
    if (const Expr *Value = Definitions.lookup(Whole))
      return translate(*Value, Level);
    if (const Expr *Value = Level == Trust::Guess ? Typical.lookup(Whole) : nullptr)
      return B.cast(Load.Ty, Value);
  }
  bool IsSure = Whole && ByValue.contains(Whole) && !Written.contains(Whole);
  if (Level == Trust::Current && !IsSure && (!Steady.contains(Whole) || isInMemory(Object)))
    return nullptr;
  bool IsStale = Whole && Whole->Ty->isScalar() && Written.contains(Whole);
  if (Load.Volatile || (Level == Trust::Exact && !IsSure) || (Level == Trust::Guess && IsStale) ||
      isBitField(Object) || !isPlainValue(*Object.Ty))
    return nullptr;
  const Expr *OnHost = translate(Object, Level);
  return OnHost ? B.load(OnHost) : nullptr;
}

const Expr *HostValues::translate(const Expr &Value, Trust Level) const {
  if (!Value.isLValue() && !isPlainValue(*Value.Ty))
    return nullptr;
  switch (Value.Kind) {
  case ExprKind::Integer:
  case ExprKind::Zero:
    return &Value;
  case ExprKind::Float:
    return std::isfinite(Value.Real) ? &Value : nullptr;
  case ExprKind::Variable:
    return Captured.contains(Value.Var) ? &Value : nullptr;
  case ExprKind::Load:
    return loadOf(Value, Level);
  case ExprKind::Binary:
    // The device fuses multiplies and adds, so its floating values may differ.
    if (Value.Op == Operator::Comma ||
        ((Level == Trust::Exact || Level == Trust::Current) && Value.Ty->isFloating()))
      return nullptr;
    break;
  case ExprKind::Index:
  case ExprKind::Dereference:
  case ExprKind::Member:
  case ExprKind::AddressOf:
  case ExprKind::Unary:
  case ExprKind::Conditional:
  case ExprKind::Cast:
    break;
  default:
    return nullptr;
  }
  llvm::SmallVector<const Expr *, 3> Operands;
  for (const Expr *Operand : Value.Operands)
    if (!Operands.emplace_back(translate(*Operand, Level)))
      return nullptr;
  return B.withOperands(Value, Operands);
}

} // namespace gangway
