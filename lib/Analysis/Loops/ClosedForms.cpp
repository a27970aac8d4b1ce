#include "Analysis/Loops/ClosedForms.h"

#include "Analysis/Syntax.h"
#include "IR/Builder.h"
#include "IR/Effects.h"
#include "IR/Walk.h"

namespace gangway {

using namespace ir;

namespace {

/// Each definition may double the size of a form.
constexpr unsigned MostNodes = 200;

} // namespace

ClosedForms::ClosedForms(Module &Owner, const Uses &Inside, VariableSet Counters,
                         VariableSet Hidden)
    : M(&Owner), Loop(&Inside), Free(std::move(Counters)), Untracked(std::move(Hidden)) {}

const Expr *ClosedForms::close(const Expr &Value) const {
  const Expr *Closed =
      rewrite(*M, Value, [&](const Expr &E) { return Values.lookup(loadedVariable(E)); });
  unsigned Nodes = 0;
  const bool IsOpen = anyExpr(*Closed, [&](const Expr &E) {
    // To store to an element does not move its array.
    if (E.Var)
      return !Free.contains(E.Var) && ((Loop->Written.contains(E.Var) && !E.Ty->isArray()) ||
                                       Loop->Declared.contains(E.Var));
    return ++Nodes > MostNodes || may(ownEffectsOf(E), May::Act | May::Call);
  });
  return IsOpen ? nullptr : Closed;
}

void ClosedForms::forget(const Stmt &Code) {
  forEachStmt(Code, [&](const Stmt &Each) { Values.erase(Each.Var); });
  forEachExpr(Code, [&](const Expr &E) {
    if (E.Kind == ExprKind::Assign || E.Kind == ExprKind::Atomic)
      Values.erase(containingVariable(E.operand()));
  });
}

void ClosedForms::pass(const Stmt &Code) {
  const std::optional<Definition> Own = asDefinition(Code);
  const Expr *Value =
      Own && Own->Value && !Untracked.contains(Own->Var) ? close(*Own->Value) : nullptr;
  forget(Code);
  if (Value)
    Values[Own->Var] = Value;
}

std::optional<Definition> asDefinition(const Stmt &Code) {
  Definition Found{Code.Var, Code.Value};
  if (Code.Kind == StmtKind::Evaluate && Code.Value->Kind == ExprKind::Assign &&
      Code.Value->Op == Operator::None && !Code.Value->Volatile)
    Found = {Code.Value->operand().Var, Code.Value->Operands[1]};
  const bool IsPlain = Found.Var && Found.Var->Ty->isScalar() && !Code.Count &&
                       (!Found.Value || !may(*Found.Value, May::Act | May::Call));
  return IsPlain ? std::optional(Found) : std::nullopt;
}

bool startsCounter(const Stmt &Loop, const Variable &Counter) {
  const std::optional<Definition> Start = Loop.Init ? asDefinition(*Loop.Init) : std::nullopt;
  return Start && Start->Var == &Counter;
}

Polynomial Address::slope(Algebra &Terms, const Builder &B, const Variable *Counter) const {
  if (!Offset.isValid() || names(*Root, *Counter))
    return Polynomial::invalid();
  const SymbolId Own = Terms.symbolOf(*B.load(Counter));
  const Polynomial Slope = Offset.coefficientOf(Own);
  const bool IsLinear = !Terms.mentions(Offset - Slope * Polynomial::symbol(Own), Counter) &&
                        !Terms.mentions(Slope, Counter);
  return IsLinear ? Slope : Polynomial::invalid();
}

Address locate(Algebra &Terms, const Expr &Object) {
  Address Found{&Object};
  for (;; Found.Root = &Found.Root->operand()) {
    const Expr &Part = *Found.Root;
    if (Part.Kind == ExprKind::Member)
      Found.Offset =
          Found.Offset + static_cast<int64_t>(Part.operand().Ty->Fields[Part.Value].BitOffset / 8);
    else if (Part.Kind == ExprKind::Index ||
             (Part.Kind == ExprKind::Binary && Part.Op == Operator::Add && Part.Ty->isPointer()))
      Found.Offset = Found.Offset + Terms.expand(Part.operand(1)) *
                                        static_cast<int64_t>(Part.operand().Ty->Element->Size);
    else if (Part.Kind != ExprKind::AddressOf && Part.Kind != ExprKind::Dereference)
      return Found;
  }
}

} // namespace gangway
