#include "Checks/Checks.h"

#include "Checks/Warnings/CarriedDependences.h"
#include "Checks/Warnings/GangRaces.h"
#include "Checks/Warnings/Globals.h"
#include "Checks/Warnings/LostScalars.h"
#include "Checks/Warnings/PrintfResults.h"
#include "Checks/Warnings/PrivatePointers.h"
#include "Checks/Warnings/SharedScratch.h"
#include "Checks/Warnings/Strict.h"
#include "Checks/Warnings/UninitializedReads.h"
#include "Plan/Data/Captures.h"

namespace gangway {

using namespace ir;

namespace {

/// Gives each warning once, although the instantiations of a template share their places.
class WithoutRepeats : public Diagnostics {
public:
  explicit WithoutRepeats(Diagnostics &All) : Next(All) {}

  void error(const Location &Where, const llvm::Twine &Message) override {
    IsRepeat = false;
    Next.error(Where, Message);
  }
  void warning(const Location &Where, const llvm::Twine &Message) override {
    IsRepeat = !Given.emplace(Where.Handle, Message.str()).second;
    if (!IsRepeat)
      Next.warning(Where, Message);
  }
  void note(const Location &Where, const llvm::Twine &Message) override {
    if (!IsRepeat)
      Next.note(Where, Message);
  }
  unsigned errorCount() const override { return Next.errorCount(); }

private:
  Diagnostics &Next;
  std::set<std::pair<uint64_t, std::string>> Given;
  bool IsRepeat = false;
};

/// Whether the kernel's gangs may get in each other's way between its loops. With volatile data,
/// the program may have a barrier of its own.
bool hasFreeGangs(UseAnalysis &Use, const Construct &Source, const KernelPlan &Kernel) {
  const auto IsOne = [](const Region::Size &Each) { return Each.Constant == 1; };
  const std::vector<Region::Size> &Gangs = Source.Compute->NumGangs;
  return Source.Kind == ConstructKind::Parallel && Kernel.Loops.usesGangs() &&
         Kernel.Loops.OutermostCall != Level::Gang && !Use.ofFinal(*Kernel.Body).Volatile &&
         (Gangs.empty() || !llvm::all_of(Gangs, IsOne));
}

void warnOfRaces(Module &M, UseAnalysis &Use, const AliasOracle &Aliases, const RegionPlan &Plan,
                 Diagnostics &Diags) {
  LoopSet Reported;
  warnOfSharedScratch(Use, Plan, Reported, Diags);
  for (const KernelPlan &Kernel : Plan.Kernels) {
    if (!Kernel.Purpose.empty() || !Kernel.Loops.any(trustsDirective))
      continue;
    warnOfCarriedScalars(Use, Kernel.Loops, &*Plan.Construct->Compute, Diags);
    SharedAccesses Shared(M, Use, Aliases, *Kernel.Body, Kernel.Loops, &*Plan.Construct->Compute);
    warnOfCarriedDependences(Use, Shared, Reported, Diags);
    if (hasFreeGangs(Use, *Plan.Construct, Kernel))
      warnOfRacesBetweenGangs(Shared, Kernel, Reported, Diags);
  }
}

void warnOfRaces(Module &M, UseAnalysis &Use, const RoutinePlan &Plan, Diagnostics &Diags) {
  if (!Plan.Loops.any(trustsDirective))
    return;
  warnOfCarriedScalars(Use, Plan.Loops, /*Region=*/nullptr, Diags);
  const Stmt &Body = *Plan.Function->Body;
  const AliasOracle Aliases(Use, Body, factsOf(*Plan.Function));
  SharedAccesses Shared(M, Use, Aliases, Body, Plan.Loops, /*Region=*/nullptr);
  LoopSet Reported;
  warnOfCarriedDependences(Use, Shared, Reported, Diags);
}

/// Whether a new device copy starts without the host's values, and without zeros.
bool createsUninitializedData(const TranslationOptions &Options) {
  return Options.hasDeviceCode() && !Options.ZeroAllocations &&
         (Options.Memory == MemoryMode::Separate || Options.Memory == MemoryMode::Pinned);
}

} // namespace

void checkProgram(Module &M, const ModulePlan &Plan, const TranslationOptions &Options,
                  Diagnostics &Diags) {
  // A file is planned again after a spill, and has been checked by then.
  if (!Options.Spilled.empty())
    return;
  UseAnalysis Use(M);
  if (Options.hasDeviceCode()) {
    checkWritesToUndeclaredGlobals(M, Use, Diags);
    checkResultsOfPrintf(M, Diags);
  }
  WithoutRepeats Once(Diags);
  warnOfPrivatePointers(M, Once);
  for (const RegionPlan &Region : Plan.Regions) {
    const Construct &Source = *Region.Construct;
    const AliasOracle Aliases(Use, *Source.Compute->Body, aliasFactsOf(Source));
    warnOfLostScalars(Use, Region, Once);
    if (createsUninitializedData(Options))
      warnOfUninitializedReads(M, Use, Aliases, Region, Once);
    warnOfRaces(M, Use, Aliases, Region, Once);
  }
  for (const RoutinePlan &Routine : Plan.Routines)
    warnOfRaces(M, Use, Routine, Once);
  if (Options.Strict)
    warnOfInferences(M, Plan, Diags);
}

} // namespace gangway
