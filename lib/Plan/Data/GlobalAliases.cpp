#include "Plan/Data/GlobalAliases.h"

#include "Analysis/Syntax.h"
#include "IR/Walk.h"

namespace gangway {

using namespace ir;

namespace {

bool hasOwnCopy(const LoopPlan &Loop, const Variable &Var) {
  const auto IsOfVar = [&](const auto &Each) { return plainVariable(*Each.Item.Object) == &Var; };
  return llvm::any_of(Loop.Privates, IsOfVar) || llvm::any_of(Loop.Reductions, IsOfVar) ||
         llvm::any_of(Loop.Nest,
                      [&](const NestedLoop &Each) { return Each.Shape.Counter == &Var; });
}

bool isHiddenFromCallees(const LoopContext &Context, const RegionPlan &Plan, const Variable &Global,
                         const Variable &Captured) {
  const auto Calls = [&](const Stmt &Loop) { return Context.Use.ofFinal(Loop).mentions(&Global); };
  if (anyStmt(*Context.Scope, [&](const Stmt &Each) {
        return Each.Acc &&
               (steppedVariable(Each) == &Captured || hasPrivateClause(Each, Captured)) &&
               Calls(Each);
      }))
    return true;
  for (const KernelPlan &Kernel : Plan.Kernels)
    for (const auto &[Statement, Loop] : Kernel.Loops.Loops)
      if (hasOwnCopy(Loop, Captured) && Calls(*Statement))
        return true;
  const Passing Mode = Plan.Variables.lookup(&Captured).Mode;
  return Context.GangOwned.contains(&Captured) ||
         (Mode != Passing::Mapped && Mode != Passing::Result && Mode != Passing::Local) ||
         (Mode == Passing::Local && llvm::any_of(Plan.Kernels, [&](const KernelPlan &Kernel) {
            return touchesOuterCopy(Context.Use, Captured, *Kernel.Body);
          }));
}

} // namespace

GlobalAliases findGlobalAliases(const Module &M, const Region &Region, const Uses &All) {
  GlobalAliases Found = globalAliasesOf(M, Region);
  Found.remove_if([&](const auto &Pair) {
    const auto &[Global, Captured] = Pair;
    return !All.mentions(Global) || !(All.Stored.contains(Global) || All.Stored.contains(Captured));
  });
  return Found;
}

void warnOfPrivateGlobals(const LoopContext &Context, const RegionPlan &Plan) {
  for (const auto &[Global, Captured] : Context.SharedGlobals)
    if (isHiddenFromCallees(Context, Plan, *Global, *Captured))
      Context.Diags.warning(Plan.Variables.lookup(Captured).Source->FirstUse,
                            "the region works on a private copy of '" + Captured->Name +
                                "', but a function that it calls uses the global; pass it as an "
                                "argument");
}

} // namespace gangway
