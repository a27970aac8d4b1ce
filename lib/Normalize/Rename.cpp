// Gives each value of a temporary a variable of its own, so that the values can be forwarded:
//
//   int *p = it; p -= 1; *p = 0;     int *p = it; int *p_2 = p - 1; *p_2 = 0;
//
// Only assignments in the block of the declaration count, for no loop leads back past those.

#include "Normalize/Census.h"
#include "Normalize/Simplify.h"

namespace gangway::normalizing {
using namespace ir;
namespace {

/// The value that Store leaves in its variable.
const Expr *storedValue(const Builder &B, const Expr &Store) {
  if (Store.Op == Operator::None)
    return &Store.operand(1);
  return B.binary(Store.Op, B.load(&Store.operand()), &Store.operand(1));
}

bool renameIn(Module &M, Stmt &Block, const Census &Uses) {
  llvm::SmallPtrSet<const Variable *, 8> Own;
  llvm::SmallDenseMap<const Variable *, const Variable *> Latest;
  for (Stmt *&Child : Block.Children) {
    if (Child->Var && Child->Var->Temporary && Child->Var->Ty->isScalar() &&
        Uses.of(Child->Var).isPlain())
      Own.insert(Child->Var);
    bool Assigns = Child->Kind == StmtKind::Evaluate && Child->Value->Kind == ExprKind::Assign;
    const Variable *Target = Assigns ? Child->Value->operand().Var : nullptr;

    Builder B(M, Child->Loc);
    if (!Latest.empty()) {
      rewrite(M, *Child, [&](const Expr &Node) {
        const Variable *Current = Latest.lookup(Node.Var);
        return Current ? Builder(M, Node.Loc).variable(Current) : nullptr;
      });
    }
    if (Own.contains(Target) &&
        (Child->Value->Op == Operator::None || !hasEffects(Child->Value->operand(1)))) {
      Latest[Target] = B.temporary(Target->Name, Target->Ty);
      Child = B.declare(Latest[Target], storedValue(B, *Child->Value));
    }
  }
  return !Latest.empty();
}

} // namespace

bool renameTemporaries(Module &M, Stmt &Body) {
  Census Uses(Body);
  bool Changed = false;
  forEachBlock(Body, [&](Stmt &Block) {
    Changed |= !anyStmt(Block, isJumpTarget) && renameIn(M, Block, Uses);
  });
  return Changed;
}

} // namespace gangway::normalizing
