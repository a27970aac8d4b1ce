#include "Transform/Groups/CollectiveCalls.h"

#include "IR/Walk.h"

namespace gangway {

using namespace ir;

namespace {

bool isCollectiveCall(const Expr &E) {
  return E.Kind == ExprKind::Call && E.Callee->Parallelism != Level::Seq;
}

bool hasCollectiveCall(const Expr *Value) { return Value && anyExpr(*Value, isCollectiveCall); }

class Separator {
public:
  Separator(Module &Owner, UseAnalysis &Analysis, GroupCode &Result)
      : M(Owner), Use(Analysis), Code(Result) {}

  void visitBlock(Stmt &Block) {
    std::vector<Stmt *> Out;
    for (Stmt *Child : Block.Children)
      visit(*Child, Out);
    Block.Children = std::move(Out);
  }

private:
  void visit(Stmt &Node, std::vector<Stmt *> &Out) {
    if (Code.Collective.contains(&Node) || !anyExpr(Node, isCollectiveCall)) {
      Out.push_back(&Node);
      return;
    }
    if (Node.Kind == StmtKind::For || Node.Kind == StmtKind::DoWhile) {
      if (Node.Init && anyExpr(*Node.Init, isCollectiveCall))
        visit(*std::exchange(Node.Init, nullptr), Out);
      if (hasCollectiveCall(Node.Value) || hasCollectiveCall(Node.Step))
        Out.push_back(openLoopHeader(M, Node));
    }
    Node.Count = extract(Node.Count, Out);
    Node.Value = extract(Node.Value, Out);
    if (Node.Kind == StmtKind::Block)
      visitBlock(Node);
    for (Stmt *Block : {Node.Body, Node.Else})
      if (Block)
        visitBlock(*Block);
    bool IsSpent = Node.Kind == StmtKind::Evaluate && (!Node.Value || loadedVariable(*Node.Value));
    if (!IsSpent)
      Out.push_back(&Node);
  }

  const Expr *save(const Builder &B, llvm::StringRef Name, const Expr *Value,
                   std::vector<Stmt *> &Out) const {
    if (Value->Ty->Kind == TypeKind::Void) {
      Out.push_back(B.evaluate(Value));
      return nullptr;
    }
    const Variable *Var = B.temporary(Name, Value->Ty);
    Out.push_back(B.declare(Var, Value));
    return B.load(Var);
  }

  /// Appends Value's calls to Out, and returns what is left of it; null if that is void.
  const Expr *extract(const Expr *Value, std::vector<Stmt *> &Out) {
    if (!hasCollectiveCall(Value))
      return Value;
    Builder B(M, Value->Loc);
    if (Value->Kind == ExprKind::Conditional)
      return choose(B, Value->Operands[0], Value->Operands[1], Value->Operands[2], Out);
    if (Value->Kind == ExprKind::Binary && Value->Op == Operator::LogicalAnd)
      return choose(B, Value->Operands[0], Value->Operands[1], B.boolean(false), Out);
    if (Value->Kind == ExprKind::Binary && Value->Op == Operator::LogicalOr)
      return choose(B, Value->Operands[0], B.boolean(true), Value->Operands[1], Out);
    if (Value->Kind == ExprKind::Binary && Value->Op == Operator::Comma) {
      visit(*B.evaluate(Value->Operands[0]), Out);
      return extract(Value->Operands[1], Out);
    }
    llvm::SmallVector<const Expr *, 4> Operands;
    for (const Expr *Operand : Value->Operands) {
      const Expr *Rest = extract(Operand, Out);
      if (!Rest)
        return nullptr;
      if (isCollectiveCall(*Value)) {
        Uses Own = Use.of(*Rest);
        if (Own.hasOtherEffects() || Own.readsMemory() ||
            Own.Written.size() > Own.AddressTaken.size())
          Rest = save(B, "argument", Rest, Out);
      }
      Operands.push_back(Rest);
    }
    const Expr *Rest = B.withOperands(*Value, Operands);
    if (!isCollectiveCall(*Value))
      return Rest;
    Rest = save(B, "result", Rest, Out);
    Code.Collective.insert(Out.back());
    Code.HasBarriers = true;
    return Rest;
  }

  const Expr *choose(const Builder &B, const Expr *Condition, const Expr *Then, const Expr *Else,
                     std::vector<Stmt *> &Out) {
    const Variable *Result =
        Then->Ty->Kind == TypeKind::Void ? nullptr : B.temporary("choice", Then->Ty);
    auto Arm = [&](const Expr *Value) {
      return B.evaluate(Result ? B.assign(B.variable(Result), Value) : Value);
    };
    if (Result)
      Out.push_back(B.declare(Result));
    visit(*B.ifThen(Condition, Arm(Then), Arm(Else)), Out);
    return Result ? B.load(Result) : nullptr;
  }

  Module &M;
  UseAnalysis &Use;
  GroupCode &Code;
};

} // namespace

void separateCollectiveCalls(Module &M, UseAnalysis &Use, GroupCode &Code) {
  Separator(M, Use, Code).visitBlock(*Code.Body);
}

Stmt *openLoopHeader(Module &M, Stmt &Loop) {
  Builder B(M, Loop.Loc);
  const Variable *Again = B.temporary("again", M.boolType());
  Stmt *Test = B.block();
  if (Loop.Value)
    Test = B.ifThen(B.unary(Operator::Not, Loop.Value), B.jump(StmtKind::Break));
  std::vector<Stmt *> Head;
  if (Loop.Step)
    Head.push_back(B.ifThen(B.load(Again), B.evaluate(Loop.Step)));
  Head.push_back(Loop.Kind == StmtKind::DoWhile ? B.ifThen(B.load(Again), Test) : Test);
  Head.push_back(B.evaluate(B.assign(B.variable(Again), B.boolean(true))));
  Head.push_back(Loop.Body);
  Loop.Kind = StmtKind::For;
  Loop.Body = B.block(Head);
  Loop.Value = Loop.Step = nullptr;
  return B.declare(Again, B.boolean(false));
}

} // namespace gangway
