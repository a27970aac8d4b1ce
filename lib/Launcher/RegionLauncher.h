// The function that a compute construct calls. Most often that is the launcher itself. Where there
// is more to do, it calls the launcher:
//
//   static int gangway_relax_12(const gangway_word *gangway_in) {
//     if (gangway_relax_12_device(gangway_in)) { ... return 1; }
//     ... describes the teams, whose address follows the site's inputs ...
//     return 0;
//   }
#pragma once

#include "Launcher/HostPlan.h"

namespace gangway {

/// Whole lines of C for the host's version of a region.
struct HostSide {
  std::string OnCores; ///< They describe its teams.
  /// For -gpu=autocompare: what announces the comparison, and the teams of the host's replay.
  std::optional<std::string> Comparison;
  std::string Replay;
};

/// The function returns 0 if the host is to run the region.
void printRegionLauncher(const ir::Module &M, const ir::Construct &Construct, const HostPlan &Plan,
                         const TranslationOptions &Options, const HostSide &Host,
                         llvm::raw_ostream &Out);

} // namespace gangway
