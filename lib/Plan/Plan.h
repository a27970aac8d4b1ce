// Decides how each compute region and routine runs: which loops are spread over gangs, workers and
// lanes, what data moves, and which optimisations apply. For
//
//   #pragma acc parallel loop
//   for (int i = 0; i < n; i++) sum += a[i];
//
// the plan says "one kernel; the loop is gang, vector(128); reduce sum with +; copy in a[0:n]".
// The folders go in order, and none includes a later one: Model, Schedule, Data, Optimize.
#pragma once

#include "IR/HostCode.h"
#include "Plan/Model/ModulePlan.h"
#include "llvm/Support/raw_ostream.h"

namespace gangway {

/// Plans every region and routine of M, which must be normalized. It adds nodes to M but edits
/// none. The plan is only of use if Diags has no errors afterwards.
ModulePlan planModule(ir::Module &M, const ir::HostCode *Code, const TranslationOptions &Options,
                      Diagnostics &Diags);

/// The scalars that are firstprivate or private by default and that the region assigns to. The
/// host version of the region must leave them unchanged too.
std::vector<const ir::Variable *> keptOnHost(const ir::Construct &Construct,
                                             const ModulePlan &Plan);

std::vector<ConstructSummary> summarize(const ir::Module &M, const ModulePlan &Plan);
/// `gang, vector(128) collapse(2)`. Launch is null in a routine.
std::string describeLevels(const LoopPlan &Loop, const LaunchPlan *Launch);
/// "Where the loop is long, each thread takes 4 values of 'i' at a time".
std::string describeJam(const LoopPlan &Loop, const NestParameters &Parameters);
void print(const ModulePlan &Plan, llvm::raw_ostream &Out);

} // namespace gangway
