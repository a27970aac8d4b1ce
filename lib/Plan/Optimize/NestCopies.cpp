#include "Plan/Optimize/NestCopies.h"

namespace gangway {

using namespace ir;

Stmt *withBody(Module &M, const Stmt &Code, const Stmt *Old, Stmt *New) {
  if (&Code == Old)
    return New;
  Stmt *Copy = M.create(Code);
  Copy->Acc = nullptr;
  for (Stmt *&Child : Copy->Children)
    Child = withBody(M, *Child, Old, New);
  if (Code.Body)
    Copy->Body = withBody(M, *Code.Body, Old, New);
  return Copy;
}

LoopClauses *independentLoop(Module &M, const Location &Where, llvm::StringRef Text,
                             llvm::ArrayRef<PrivatePlan> Privates) {
  LoopClauses *Acc = M.create(
      LoopClauses{.Loc = Where, .Text = Text.str(), .Mode = LoopClauses::Order::Independent});
  for (const PrivatePlan &Each : Privates)
    Acc->Privates.push_back(Each.Item);
  return Acc;
}

} // namespace gangway
