#include "Checks/Checks.h"

#include "Checks/Warnings/Globals.h"
#include "Checks/Warnings/PrintfResults.h"
#include "Checks/Warnings/Races.h"
#include "Checks/Warnings/Strict.h"

namespace gangway {

void checkProgram(const ir::Module &M, const ModulePlan &Plan, const TranslationOptions &Options,
                  Diagnostics &Diags) {
  UseAnalysis Use(M);
  if (Options.hasDeviceCode()) {
    checkWritesToUndeclaredGlobals(M, Use, Diags);
    checkResultsOfPrintf(M, Diags);
  }
  for (const RegionPlan &Region : Plan.Regions)
    warnOfRaces(Use, Region, Diags);
  if (Options.Strict)
    warnOfInferences(M, Plan, Diags);
}

} // namespace gangway
