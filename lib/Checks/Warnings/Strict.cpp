#include "Checks/Warnings/Strict.h"

#include "IR/Walk.h"

namespace gangway {

using namespace ir;

namespace {

void warnOfInference(Diagnostics &Diags, const Location &Where, const llvm::Twine &Inference) {
  Diags.warning(Where, Inference + ", which the standard does not promise");
}

void warnOfLoops(const Schedule &Loops, Diagnostics &Diags) {
  for (const auto &[Statement, Loop] : Loops.Loops) {
    // A proof keeps the serial meaning, whatever it infers.
    if (!Loop.isPartitioned() || Loop.Proved)
      continue;
    for (const PrivatePlan &Private : Loop.Privates)
      if (Private.Inferred && !Private.Item.Object->Var->Temporary)
        warnOfInference(Diags, Statement->Loc,
                        "'" + Private.Item.Text + "' is made private to each iteration");
    for (const ReductionPlan &Reduction : Loop.Reductions)
      if (Reduction.Inferred && !Reduction.AcrossGangs)
        warnOfInference(Diags, Statement->Loc,
                        "a reduction on '" + Reduction.Item.Text + "' is inferred");
  }
}

void warnOfGlobals(const Module &M, const Stmt &Body, VariableSet &Seen, Diagnostics &Diags) {
  forEachExpr(Body, [&](const Expr &E) {
    const Global *Found = E.Var ? M.findGlobal(E.Var) : nullptr;
    if (Found && Found->Mode == Global::Kind::Undeclared && Seen.insert(E.Var))
      warnOfInference(Diags, E.Loc,
                      "'" + E.Var->Name +
                          "' has no 'declare' directive, so it follows the host's value");
  });
}

} // namespace

void warnOfInferences(const Module &M, const ModulePlan &Plan, Diagnostics &Diags) {
  for (const RegionPlan &Region : Plan.Regions)
    for (const Inference &Each : Region.Inferences)
      warnOfInference(Diags, Each.Loc, Each.What);
  for (const RegionPlan &Region : Plan.Regions)
    for (const KernelPlan &Kernel : Region.Kernels)
      if (Kernel.Purpose.empty())
        warnOfLoops(Kernel.Loops, Diags);
  for (const RoutinePlan &Routine : Plan.Routines)
    warnOfLoops(Routine.Loops, Diags);
  VariableSet Seen;
  for (const Function *Routine : M.Functions)
    if (Routine->Body)
      warnOfGlobals(M, *Routine->Body, Seen, Diags);
}

} // namespace gangway
