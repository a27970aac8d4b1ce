#include "Normalize/Census.h"

namespace gangway::normalizing {
using namespace ir;
namespace {

bool isInUnion(const Expr &Object) {
  if (!Object.isLValue() || Object.Operands.empty())
    return false;
  return Object.operand().Ty->IsUnion || isInUnion(Object.operand());
}

/// C's rule that a store of one type leaves objects of another type alone.
bool areDistinctTypes(const Type &Stored, const Type &Loaded) {
  auto IsSimple = [](const Type &Ty) { return Ty.isScalar() && Ty.Kind != TypeKind::Complex; };
  return IsSimple(Stored) && IsSimple(Loaded) && Stored.Size > 1 &&
         (Stored.Kind != Loaded.Kind || Stored.Size != Loaded.Size);
}

/// The objects that lead from a variable to Object: `s`, `s.a`, `s.a[i]`.
llvm::SmallVector<const Expr *> pathTo(const Expr &Object) {
  llvm::SmallVector<const Expr *> Path{&Object};
  while (Path.back()->Kind != ExprKind::Variable)
    Path.push_back(&Path.back()->operand());
  std::reverse(Path.begin(), Path.end());
  return Path;
}

/// For two parts of one variable.
bool areDistinctFields(const Expr &Left, const Expr &Right) {
  for (auto [L, R] : llvm::zip(pathTo(Left), pathTo(Right)))
    if (L->Kind == ExprKind::Member && L->Value != R->Value)
      return !L->operand().Ty->IsUnion;
  return false;
}

} // namespace

Census::Census(const Stmt &Body, llvm::ArrayRef<const Variable *> Parameters) {
  for (const Variable *Parameter : Parameters)
    Usages[Parameter].IsParameter = true;
  forEachStmt(Body, [&](const Stmt &Node) {
    if (Node.Var)
      ++Usages[Node.Var].Declarations;
    forEachClauseExpr(Node, [&](const Expr &Part) {
      if (Part.Var)
        Usages[Part.Var].Pinned = true;
    });
  });
  forEachExpr(Body, [&](const Expr &Node) { count(Node); });
}

void Census::count(const Expr &Node) {
  if (Node.Var)
    ++Usages[Node.Var].Mentions;
  if (Node.Operands.empty())
    return;
  const Expr &First = Node.operand();
  if (const Variable *Var = containingVariable(First)) {
    Usage &Use = Usages[Var];
    Use.Loads += Node.Kind == ExprKind::Load && First.Var;
    Use.Stores += isSimpleStore(Node);
    Use.AddressTaken |= Node.Kind == ExprKind::AddressOf;
    Use.Pinned |= Node.Kind == ExprKind::Atomic || Node.Volatile;
  }
  if (Node.Kind == ExprKind::Dereference && loadedVariable(First))
    ++Usages[loadedVariable(First)].Dereferences;
  if (Node.Kind == ExprKind::Load && !Node.Volatile && First.Kind == ExprKind::Dereference &&
      loadedVariable(First.operand()))
    ++Usages[loadedVariable(First.operand())].TargetLoads;
}

/// Whether a pointer or a callee may get at Var. Null stands for memory behind a pointer.
bool Census::isReachable(const Variable *Var) const {
  Usage Use = of(Var);
  return Use.AddressTaken || (Use.Declarations == 0 && !Use.IsParameter);
}

bool Census::mayOverlap(const Expr &Stored, const Expr &Loaded) const {
  const Variable *Target = containingVariable(Stored), *Source = containingVariable(Loaded);
  if (Target && Source)
    return Target == Source && !areDistinctFields(Stored, Loaded);
  if (!isReachable(Target) || !isReachable(Source))
    return false;
  // Programs do pun, so types are trusted only for fields and for variables that are not pointed
  // to here. That is enough to keep an accessor's pointer and extents apart from its elements.
  bool IsTrusted = Source ? !of(Source).AddressTaken : Loaded.Kind == ExprKind::Member;
  return !IsTrusted || isInUnion(Loaded) || !areDistinctTypes(*Stored.Ty, *Loaded.Ty);
}

bool Census::changes(const Expr &Action, const Expr &Value) const {
  bool Stores = Action.Kind == ExprKind::Assign || Action.Kind == ExprKind::Atomic;
  bool TouchesAnything = Action.Kind == ExprKind::Call || Action.Kind == ExprKind::IndirectCall ||
                         Action.Kind == ExprKind::Atomic || Action.Volatile ||
                         Action.Does == Effect::Writes || Action.Does == Effect::Heap;
  if (!Stores && !TouchesAnything)
    return false;
  return anyExpr(Value, [&](const Expr &Read) {
    if (Read.Does == Effect::Reads)
      return TouchesAnything || isReachable(containingVariable(Action.operand()));
    return Read.Kind == ExprKind::Load &&
           ((TouchesAnything && isReachable(containingVariable(Read.operand()))) ||
            (Stores && mayOverlap(Action.operand(), Read.operand())));
  });
}

bool Census::anyChanges(const Stmt &Code, const Expr &Value) const {
  return anyExpr(Code, [&](const Expr &Action) { return changes(Action, Value); });
}

void forEachClauseExpr(const Stmt &Node, llvm::function_ref<void(const Expr &)> Visit) {
  if (!Node.Acc)
    return;
  LoopClauses Clauses = *Node.Acc;
  for (const Expr **Slot : expressionSlots(Clauses))
    forEachExpr(**Slot, Visit);
}

bool isPlainAssignment(const Expr &Node) {
  return Node.Kind == ExprKind::Assign && Node.Op == Operator::None && !Node.YieldsOld &&
         !Node.Volatile;
}

bool isSimpleStore(const Expr &Node) {
  return isPlainAssignment(Node) && containingVariable(Node.operand()) &&
         !isBitField(Node.operand()) && !hasEffects(Node.operand());
}

} // namespace gangway::normalizing
