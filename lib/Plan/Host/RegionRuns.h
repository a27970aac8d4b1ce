// Guesses which regions the host will reach one straight after another, and which of their
// variables will then be equal. In
//
//   void scale(double *x, int n) { REGION 1 uses x and n }
//   void step(double *a, int count) { scale(a, count); REGION 2 uses a and count }
//
// the two regions are a run, in which `x` is `a` and `n` is `count`. Launchers test all of this, so
// a wrong guess costs only time.
#pragma once

#include "IR/HostCode.h"
#include "llvm/ADT/DenseMap.h"

namespace gangway {

struct RegionRun {
  /// Variables with one number are expected to have one value.
  using ValueNumber = unsigned;

  struct Member {
    const ir::Construct *Construct = nullptr;
    llvm::DenseMap<const ir::Variable *, ValueNumber> Values; ///< Of its captures.
  };

  /// The loop of which the run is the whole body.
  struct Loop {
    Location Loc;
    ValueNumber Counter = 0;
    int64_t Step = 0;
    std::vector<ValueNumber> Computed; ///< The other values that each trip works out anew.
  };

  std::vector<Member> Members;
  std::optional<Loop> Around;
};

/// A function's runs are found in the context of its callers, if it has any in the file. The same
/// run may be listed more than once.
std::vector<RegionRun> findRegionRuns(const ir::HostCode &Code);

} // namespace gangway
