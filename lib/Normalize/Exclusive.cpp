#include "Normalize/Exclusive.h"

#include "Analysis/Memory/Oracle.h"
#include "IR/Builder.h"
#include "IR/Walk.h"

namespace gangway::normalizing {
using namespace ir;

void markExclusiveParameters(Module &M, Function &F) {
  if (!F.Body || llvm::none_of(F.Parameters, [](const Variable *Var) { return Var->Restrict; }))
    return;
  UseAnalysis Use(M);
  const AliasOracle Aliases(Use, *F.Body, factsOf(F));
  llvm::DenseMap<const Variable *, const Variable *> Marked;
  for (const Variable *&Var : F.Parameters)
    if (Var->Restrict && !Use.ofFinal(*F.Body).Written.contains(Var) &&
        Aliases.mayReachOtherwise(*Var, *F.Body).isNo()) {
      Variable *Copy = M.create(*Var);
      Copy->IsExclusive = true;
      Var = Marked[Var] = Copy;
    }
  rewrite(M, *F.Body, [&](const Expr &Node) -> const Expr * {
    const Variable *Copy = Marked.lookup(Node.Var);
    return Copy ? Builder(M, Node.Loc).variable(Copy) : nullptr;
  });
}

} // namespace gangway::normalizing
