#include "Normalize/Simplify.h"
#include "IR/Walk.h"

namespace gangway::normalizing {
using namespace ir;

void simplify(Module &M, Stmt &Body, const Setting &Place) {
  for (bool Changed = true; Changed;) {
    Changed = applyPeepholes(M, Body);
    Changed |= tidyStatements(M, Body);
    Changed |= forwardTemporaries(M, Body, Place);
    Changed |= removeDeadTemporaries(M, Body);
    Changed |= splitRecords(M, Body);
    Changed = Changed || renameTemporaries(M, Body) || restoreCounters(M, Body);
  }
}

void forEachBlock(Stmt &Root, llvm::function_ref<void(Stmt &)> Visit) {
  if (Root.Kind == StmtKind::Block)
    Visit(Root);
  for (Stmt *Child : childrenOf(Root))
    forEachBlock(*Child, Visit);
}

bool isCopiedByFields(const Type &Record) {
  return Record.isRecord() && !Record.IsUnion &&
         llvm::none_of(Record.Fields, [](const Field &F) { return F.BitWidth || F.Ty->isArray(); });
}

const Expr *sequence(const Builder &B, const Expr *First, const Expr *Second) {
  if (!First || !Second)
    return First ? First : Second;
  return B.binary(Operator::Comma, First, Second);
}

} // namespace gangway::normalizing
