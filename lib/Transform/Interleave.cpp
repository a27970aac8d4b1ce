#include "Transform/Interleave.h"

#include "IR/Walk.h"

namespace gangway {

using namespace ir;

namespace {

const Variable *assignedBy(const Expr &E) {
  return E.Kind == ExprKind::Assign || E.Kind == ExprKind::AddressOf || E.Kind == ExprKind::Atomic
             ? containingVariable(E.operand())
             : nullptr;
}

bool isSimpleStore(const Expr &E) {
  if (E.Kind != ExprKind::Assign || E.operand().Kind == ExprKind::Variable ||
      hasEffects(E.operand(0)) || hasEffects(E.operand(1)))
    return false;
  const Expr &Object = E.operand();
  bool IsBitField =
      Object.Kind == ExprKind::Member && Object.operand().Ty->Fields[Object.Value].BitWidth != 0;
  return !IsBitField && (Object.Ty->isInteger() || Object.Ty->Kind == TypeKind::Float);
}

class Interleaver {
public:
  Interleaver(Module &Owner, const Stmt &Body, std::vector<Substitution> Values) : M(Owner) {
    for (Substitution &Each : Values)
      Copies.emplace_back().Values = std::move(Each);
    for (const auto &[Var, Value] : Copies.front().Values)
      Varying.insert(Var);
    forEachStmt(Body, [&](const Stmt &S) { Varying.insert(S.Var); });
    forEachExpr(Body, [&](const Expr &E) { Varying.insert(assignedBy(E)); });
    Varying.erase(nullptr);
  }

  Stmt *visitBlock(const Stmt &Block) {
    Stmt *Result = Builder(M, Block.Loc).block();
    for (const Stmt *Child : Block.Children)
      visit(*Child, Result->Children);
    Stored = nullptr;
    return Result;
  }

private:
  struct Copy {
    Substitution Values;
    llvm::DenseMap<const Variable *, const Variable *> Locals;
    const Expr *StoredValue = nullptr;
  };

  const Expr *inCopy(const Expr *Value, const Copy &One) const {
    if (!Value)
      return nullptr;
    return rewrite(M, *Value, [&](const Expr &E) -> const Expr * {
      if (const Expr *Known = One.Values.lookup(loadedVariable(E)))
        return Known;
      if (Stored && E.Kind == ExprKind::Load && equal(E.operand(), *Stored))
        return One.StoredValue;
      const Variable *Local = E.Kind == ExprKind::Variable ? One.Locals.lookup(E.Var) : nullptr;
      return Local ? Builder(M, E.Loc).variable(Local) : nullptr;
    });
  }

  Stmt *inCopy(const Stmt &Node, Copy &One) {
    Stmt *Result = M.create(Node);
    if (Node.Kind == StmtKind::Declare) {
      Variable *Local = M.create(*Node.Var);
      if (Copies.size() > 1)
        Local->Name += std::to_string(&One - Copies.data());
      Result->Var = One.Locals[Node.Var] = Local;
    }
    if (Node.Init)
      Result->Init = inCopy(*Node.Init, One);
    Result->Value = inCopy(Node.Value, One);
    Result->Step = inCopy(Node.Step, One);
    for (Stmt *&Child : Result->Children)
      Child = inCopy(*Child, One);
    for (Stmt **Block : {&Result->Body, &Result->Else})
      if (*Block)
        *Block = inCopy(**Block, One);
    return Result;
  }

  bool isUniform(const Expr *Value, const Variable *Except = nullptr) const {
    return !Value || !anyExpr(*Value, [&](const Expr &E) {
      return (E.Var != Except && Varying.contains(E.Var)) || E.Kind == ExprKind::Atomic ||
             (E.Kind == ExprKind::Assign && assignedBy(E) != Except);
    });
  }

  /// The counter of Loop, if all copies can share it.
  const Variable *sharedCounter(const Stmt &Loop) const {
    if (!Loop.Init || !Loop.Init->Value)
      return nullptr;
    const Expr *First = Loop.Init->Value;
    const Variable *Counter = Loop.Init->Var;
    if (!Counter && First->Kind == ExprKind::Assign && First->Op == Operator::None &&
        Copies.front().Locals.contains(First->operand().Var)) {
      Counter = First->operand().Var;
      First = First->Operands[1];
    }
    bool IsShared = Counter && isUniform(First) && isUniform(Loop.Value, Counter) &&
                    isUniform(Loop.Step, Counter) &&
                    !anyExpr(*Loop.Body, [&](const Expr &E) { return assignedBy(E) == Counter; });
    return IsShared ? Counter : nullptr;
  }

  void visitLoop(const Stmt &Loop, const Variable &Counter, std::vector<Stmt *> &Out) {
    Builder B(M, Loop.Loc);
    bool IsOwn = Loop.Init->Var != nullptr;
    const Variable *Shared = IsOwn ? M.create(Counter) : Copies.front().Locals[&Counter];
    std::vector<const Variable *> Former;
    for (Copy &One : Copies)
      Former.push_back(std::exchange(One.Locals[&Counter], Shared));
    Varying.erase(&Counter);
    Stmt *Result = Out.emplace_back(M.create(Loop));
    const Expr *First = inCopy(Loop.Init->Value, Copies.front());
    Result->Init = IsOwn ? B.declare(Shared, First) : B.evaluate(First);
    Result->Value = inCopy(Loop.Value, Copies.front());
    Result->Step = inCopy(Loop.Step, Copies.front());
    Result->Body = visitBlock(*Loop.Body);
    if (Copies.size() > 1 && !Result->Unroll)
      Result->Unroll = 4;
    Varying.insert(&Counter);
    for (auto [One, Own] : llvm::zip_equal(Copies, Former)) {
      One.Locals[&Counter] = Own;
      if (!IsOwn && Own != Shared)
        Out.push_back(B.evaluate(B.assign(B.variable(Own), B.load(Shared))));
    }
  }

  void visitStore(const Expr &Store, std::vector<Stmt *> &Out) {
    Builder B(M, Store.Loc);
    const Expr &Object = Store.operand();
    const Expr *Value = Store.Operands[1];
    if (Store.Op != Operator::None)
      Value = B.cast(Object.Ty, B.binary(Store.Op, B.load(&Object), Value));
    std::vector<Stmt *> Stores;
    for (auto [Number, One] : llvm::enumerate(Copies)) {
      const Variable *Holder = B.temporary("value" + llvm::Twine(Number), Object.Ty);
      Out.push_back(B.declare(Holder, inCopy(Value, One)));
      Stores.push_back(B.evaluate(B.assign(inCopy(&Object, One), B.load(Holder))));
      One.StoredValue = B.load(Holder);
    }
    llvm::append_range(Out, Stores);
    bool MovesItself = anyExpr(
        Object, [](const Expr &E) { return E.Kind == ExprKind::Load && !loadedVariable(E); });
    Stored = MovesItself ? nullptr : &Object;
  }

  /// Whether Node may change what the last store's lvalue is or holds, even part of the way
  /// through.
  bool disturbsStore(const Stmt &Node) const {
    return anyExpr(Node, [&](const Expr &E) {
      if (E.Kind == ExprKind::Builtin)
        return E.Does != Effect::None;
      if (E.Kind != ExprKind::Assign && E.Kind != ExprKind::Atomic)
        return false;
      const Expr &Object = E.operand();
      return Object.Kind != ExprKind::Variable ||
             anyExpr(*Stored, [&](const Expr &Part) { return Part.Var == Object.Var; });
    });
  }

  void visit(const Stmt &Node, std::vector<Stmt *> &Out) {
    Builder B(M, Node.Loc);
    const Expr *Value = Node.Kind == StmtKind::Evaluate ? Node.Value : nullptr;
    if (Value && Value->Kind == ExprKind::Binary && Value->Op == Operator::Comma) {
      for (const Expr *Part : Value->Operands)
        visit(*B.evaluate(Part), Out);
      return;
    }
    if (Value && isSimpleStore(*Value) && Copies.size() > 1)
      return visitStore(*Value, Out);
    if (Stored && disturbsStore(Node))
      Stored = nullptr;
    if (Node.Kind == StmtKind::Block)
      return Out.push_back(visitBlock(Node));
    if (const Variable *Counter = Node.Kind == StmtKind::For ? sharedCounter(Node) : nullptr)
      return visitLoop(Node, *Counter, Out);
    if (Node.Kind == StmtKind::Comment)
      return Out.push_back(M.create(Node));
    for (Copy &One : Copies)
      Out.push_back(inCopy(Node, One));
  }

  Module &M;
  std::vector<Copy> Copies;
  llvm::DenseSet<const Variable *> Varying;
  /// What the last statement stored to. The compiler could not see that the other copies' stores
  /// leave it alone, so a load of it is given the stored value.
  const Expr *Stored = nullptr;
};

} // namespace

Stmt *interleave(Module &M, const Stmt &Body, std::vector<Substitution> Copies) {
  return Interleaver(M, Body, std::move(Copies)).visitBlock(Body);
}

void substitute(Module &M, Stmt &Code, const Substitution &Values) {
  rewrite(M, Code, [&](const Expr &E) { return Values.lookup(loadedVariable(E)); });
}

} // namespace gangway
