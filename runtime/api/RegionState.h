// What the runtime keeps in a launcher's gangway_region, from a region's start to its end.
#pragma once

#include "data/Mapper.h"

namespace gangway::runtime {

struct Region {
  Context &C;
  Queue &Q;
  Scope &S;
  const gangway_site *Site;
  Items Data;
  std::uint64_t TransfersBefore;
  std::uint64_t TakenResults = 0; ///< A bit for each slot that a kernel has been given.
  unsigned LaunchedEpoch = 0;     ///< What the last launch stores to the mailbox; 0 for nothing.
  Ticket LaunchedAt = 0;
  bool Prints = false;
  /// It is a member of a fusion, and only looked its data up. It has the device's lock until its
  /// end, and no scope of its own.
  bool IsPlain = false;
  unsigned Launches = 0;
  /// For the launcher of a fused kernel: the regions that it stands for.
  std::span<const gangway_site *const> Fused;
};

static_assert(sizeof(Region) <= sizeof(gangway_region));

inline Region &stateOf(gangway_region *Opaque) {
  Region &R = *std::launder(reinterpret_cast<Region *>(Opaque));
  // The launcher may have called the program's functions, and they other directives.
  thisThread().Site = R.Site;
  return R;
}

} // namespace gangway::runtime
