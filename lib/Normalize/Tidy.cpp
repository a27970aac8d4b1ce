// Puts statements in the form that the other passes look for: one effect to a statement, no
// branch on a constant, and a temporary's only value in its declaration.

#include "Normalize/Census.h"
#include "Normalize/Simplify.h"

namespace gangway::normalizing {
using namespace ir;
namespace {

using Statements = std::vector<Stmt *>;

/// `t = value`, if that is all that Node does and `t` is a temporary.
const Expr *temporaryStore(const Stmt &Node) {
  if (Node.Kind == StmtKind::Block && Node.Children.size() == 1)
    return temporaryStore(*Node.Children.front());
  if (Node.Kind != StmtKind::Evaluate || !isPlainAssignment(*Node.Value))
    return nullptr;
  const Variable *Target = Node.Value->operand().Var;
  return Target && Target->Temporary ? Node.Value : nullptr;
}

/// Whether Object is a variable's base class, or some other view of it through a cast.
bool isView(const Expr &Object) {
  return Object.Kind == ExprKind::Dereference && Object.operand().Kind == ExprKind::Cast &&
         !anyExpr(Object, [](const Expr &Node) { return Node.Kind == ExprKind::Load; });
}

/// A copy to or from a view is done by fields, which peepholes can then find in the variable.
bool copiesView(const Expr &Node) {
  if (!isPlainAssignment(Node) || !isCopiedByFields(*Node.Ty) ||
      Node.operand(1).Kind != ExprKind::Load || hasEffects(Node.operand(1)))
    return false;
  const Expr &Target = Node.operand(), &Source = Node.operand(1).operand();
  auto IsFixed = [](const Expr &Object) {
    return isView(Object) || Object.Kind == ExprKind::Variable;
  };
  return IsFixed(Target) && IsFixed(Source) && (isView(Target) || isView(Source));
}

/// The parts of Node that matter if its value is ignored, in order.
void collectEffects(const Builder &B, const Expr &Node, std::vector<const Expr *> &Effects) {
  if (!hasEffects(Node))
    return;
  if (copiesView(Node)) {
    for (unsigned Number = 0; Number < Node.Ty->Fields.size(); ++Number)
      Effects.push_back(B.assign(B.member(&Node.operand(), Number),
                                 B.load(B.member(&Node.operand(1).operand(), Number))));
    return;
  }
  bool IsOperator = Node.Kind == ExprKind::Binary && Node.Op != Operator::LogicalAnd &&
                    Node.Op != Operator::LogicalOr;
  bool OnlyComputes =
      IsOperator || Node.isLValue() ||
      llvm::is_contained({ExprKind::Load, ExprKind::AddressOf, ExprKind::Unary, ExprKind::Cast},
                         Node.Kind);
  if (!OnlyComputes || Node.Volatile) {
    Effects.push_back(&Node);
    return;
  }
  for (const Expr *Part : Node.Operands)
    collectEffects(B, *Part, Effects);
}

class Tidier {
public:
  explicit Tidier(Module &M) : M(M) {}

  bool Changed = false;

  void tidyBlock(Stmt &Block) {
    Statements Result;
    for (Stmt *Child : Block.Children) {
      bool IsDead = !Result.empty() && isJump(*Result.back()) && !Child->Var &&
                    !anyStmt(*Child, isJumpTarget);
      if (!IsDead)
        tidy(Child, Result);
    }
    Changed |= Result != Block.Children;
    Block.Children = std::move(Result);
    joinDeclarations(Block);
  }

private:
  std::vector<const Expr *> effectsOf(const Expr &Node) const {
    std::vector<const Expr *> Effects;
    collectEffects(Builder(M, Node.Loc), Node, Effects);
    return Effects;
  }

  void tidy(Stmt *Node, Statements &Out) {
    Builder B(M, Node->Loc);
    for (Stmt *Child : {Node->Body, Node->Else})
      if (Child)
        tidyBlock(*Child);
    switch (Node->Kind) {
    case StmtKind::Block:
      tidyBlock(*Node);
      if (llvm::none_of(Node->Children, needsScope))
        return llvm::append_range(Out, Node->Children);
      break;
    case StmtKind::Evaluate:
      if (auto Effects = effectsOf(*Node->Value); Effects != std::vector{Node->Value}) {
        for (const Expr *Effect : Effects)
          Out.push_back(B.evaluate(Effect));
        return;
      }
      break;
    case StmtKind::If:
      return tidyIf(B, Node, Out);
    case StmtKind::For:
      tidyStep(B, *Node);
      break;
    default:
      break;
    }
    Out.push_back(Node);
  }

  static bool needsScope(const Stmt *Node) {
    return Node->Var && (Node->Count || !Node->Var->Temporary || Node->Var->Ty->isArray());
  }

  void tidyIf(const Builder &B, Stmt *Node, Statements &Out) {
    if (constantValue(*Node->Value) && !anyStmt(*Node, isJumpTarget)) {
      if (Stmt *Taken = Node->Value->Value ? Node->Body : Node->Else)
        tidy(Taken, Out);
      return;
    }
    if (Node->Else && Node->Else->Children.empty())
      Node->Else = nullptr;
    if (Node->Body->Children.empty() && !Node->Else)
      return tidy(B.evaluate(Node->Value), Out);
    if (Node->Body->Children.empty())
      return Out.push_back(B.ifThen(B.unary(Operator::Not, Node->Value), Node->Else));

    const Expr *Then = temporaryStore(*Node->Body);
    const Expr *Else = Node->Else ? temporaryStore(*Node->Else) : nullptr;
    if (Then && Else && Then->operand().Var == Else->operand().Var && Then->Ty->isScalar())
      Node = B.evaluate(B.assign(&Then->operand(),
                                 B.conditional(Node->Value, &Then->operand(1), &Else->operand(1))));
    Out.push_back(Node);
  }

  void tidyStep(const Builder &B, Stmt &Loop) {
    if (!Loop.Step)
      return;
    const Expr *Step = nullptr;
    for (const Expr *Effect : effectsOf(*Loop.Step))
      Step = sequence(B, Step, Effect);
    Changed |= !Step || !equal(*Step, *Loop.Step);
    Loop.Step = Step;
  }

  /// Turns `T t; ...; t = value;` into `...; T t = value;`.
  void joinDeclarations(Stmt &Block) {
    llvm::SmallDenseMap<const Variable *, Stmt **> Waiting;
    for (Stmt *&Child : Block.Children) {
      if (!Waiting.empty()) {
        if (anyStmt(*Child, isJumpTarget))
          Waiting.clear();
        const Expr *Store = Child->Kind == StmtKind::Evaluate ? temporaryStore(*Child) : nullptr;
        const Variable *Target = Store ? Store->operand().Var : nullptr;
        if (Store && Waiting.contains(Target) && countMentions(*Store, Target) == 1) {
          *Waiting[Target] = nullptr;
          Child = Builder(M, Child->Loc).declare(Target, &Store->operand(1));
          Waiting.erase(Target);
          Changed = true;
        }
        forEachExpr(*Child, [&](const Expr &Node) { Waiting.erase(Node.Var); });
        forEachStmt(*Child, [&](const Stmt &Inner) {
          forEachClauseExpr(Inner, [&](const Expr &Node) { Waiting.erase(Node.Var); });
        });
      }
      if (Child->Var && Child->Var->Temporary && !Child->Value && !Child->Count)
        Waiting[Child->Var] = &Child;
    }
    llvm::erase(Block.Children, nullptr);
  }

  Module &M;
};

/// The variable that the loop's step, or the first part of it, changes.
const Variable *steppedVariable(const Stmt &Loop) {
  const Expr *Step = Loop.Step;
  while (Step && Step->Kind == ExprKind::Binary && Step->Op == Operator::Comma)
    Step = &Step->operand();
  return Step && Step->Kind == ExprKind::Assign ? Step->operand().Var : nullptr;
}

} // namespace

bool tidyStatements(Module &M, Stmt &Body) {
  Tidier Pass(M);
  Pass.tidyBlock(Body);
  return Pass.Changed;
}

/// Splitting an iterator leaves its pointer declared before the loop that steps it.
bool restoreCounters(Module &M, Stmt &Body) {
  Census Uses(Body);
  bool Changed = false;
  forEachBlock(Body, [&](Stmt &Block) {
    for (Stmt *Loop : Block.Children) {
      const Variable *Counter = Loop->Init ? nullptr : steppedVariable(*Loop);
      if (!Counter || !Counter->Temporary || !Uses.of(Counter).isPlain() ||
          countMentions(*Loop, Counter) != Uses.of(Counter).Mentions ||
          anyStmt(Block, isJumpTarget))
        continue;
      auto Found = llvm::find_if(Block.Children, [&](Stmt *Node) { return Node->Var == Counter; });
      if (Found == Block.Children.end() || !(*Found)->Value)
        continue;
      Builder B(M, Loop->Loc);
      (*Found)->Var = B.temporary("first", Counter->Ty);
      Loop->Init = B.declare(Counter, B.load((*Found)->Var));
      Changed = true;
    }
  });
  return Changed;
}

} // namespace gangway::normalizing
