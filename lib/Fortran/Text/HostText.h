// Writes the host's half of a Fortran file: the user's text for gfortran, and the launchers in C.
//
//   block                                          int gangway_f_12(gangway_word *gangway_w) {
//     use gangway_host                               const gangway_word gangway_in[] = {...};
//     gangway_w(1) = gangway_loc(a)                  return gangway_scale_12(gangway_in);
//     if (gangway_f_12(gangway_w) /= 0) goto 99999 }
//   end block
//   do i = 1, n; a(i) = 2 * a(i); end do
//   99999 continue
#pragma once

#include "Fortran/Host/HostCode.h"
#include "Launcher/HostPlan.h"

namespace gangway::fortran {

struct HostText {
  std::string Fortran, C;
  std::vector<ConstructSummary> Summaries; ///< Of dropped waits, and of the host's threads.
  bool UsesOpenMP = false;
};

struct HostTextRequest {
  ModuleLowering &Unit;
  std::deque<HostSite> &Sites;
  const HostPlan &Plan;
  const TranslationOptions &Options;
  const ir::HostCode *Code; ///< Null if no waits are to be dropped.
  bool HasImage, IsForPeople;
};

HostText writeHostText(const HostTextRequest &Request);

} // namespace gangway::fortran
