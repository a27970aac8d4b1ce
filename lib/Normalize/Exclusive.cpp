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
  const Uses &All = Use.ofFinal(*F.Body);
  const auto IsApart = [&](const Variable *Var) {
    return Aliases.mayReachOtherwise(*Var, *F.Body).isNo();
  };
  // See findExclusive for what CUDA makes of a written restrict pointer beside plain ones.
  const bool AreAllApart = !All.ReadsUnknown && llvm::all_of(All.ReadThrough, IsApart);
  for (const Variable *&Var : F.Parameters)
    if (Var->Restrict && !All.Written.contains(Var) && !All.AddressTaken.contains(Var) &&
        IsApart(Var) && (AreAllApart || !All.WrittenThrough.contains(Var))) {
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
