// What the host program needs to know of the statements of regions and routines. Transform edits
// those, so this is gathered before it runs.
#pragma once

#include "Plan/Schedule/Multicore.h"
#include "Transform/KernelInterface.h"
#include "llvm/ADT/DenseSet.h"

namespace gangway {

struct HostRegion {
  std::string PointerTest; ///< See StoredPointers.h.
  RegionTeams Gangs;       ///< Empty unless the host runs gangs.
  /// For -gpu=autocompare.
  std::string WhyIncomparable;
  bool Prints = false, CallsUnseen = false;
  std::vector<const ir::Global *> Globals; ///< Those that the functions it calls use.
};

struct HostPlan {
  explicit HostPlan(const ModulePlan &Planned) : Device(Planned) {}

  const ModulePlan &Device;
  KernelInterfaces Interfaces; ///< Set once Transform has run.
  llvm::DenseMap<const ir::Construct *, HostRegion> Regions;
  std::vector<SharedLoop> RoutineLoops;
  /// The origins of the directives in routines whose loops do not get the gangs.
  llvm::DenseSet<const void *> UnsharedLoops;
  /// The loops that have a directive but run in order, and leave their counter for later code.
  llvm::DenseSet<decltype(Location::Handle)> KeepCounters;
};

/// The plan that the host's gangs follow. The host's variables always lie in memory, so it assumes
/// the least.
inline const RegionPlan &planOfGangs(const RegionPlan &Region) {
  return Region.Cautious ? *Region.Cautious : Region;
}
const RegionPlan &planOfGangs(RegionPlan &&) = delete;

HostPlan planHost(const ir::Module &M, const ModulePlan &Plan, const TranslationOptions &Options);

} // namespace gangway
