// What a compiled kernel needs of the GPU, and the occupancy that follows.
#pragma once

#include "llvm/ADT/StringRef.h"
#include <optional>
#include <string>
#include <vector>

namespace gangway {

struct KernelResources {
  std::string Name;
  unsigned Architecture = 0;
  unsigned Registers = 0;
  unsigned Barriers = 0;
  unsigned SpillStoreBytes = 0;
  unsigned SpillLoadBytes = 0;
  unsigned SharedBytes = 0;
  unsigned ConstantBytes = 0;
  unsigned LocalBytes = 0; ///< The stack of one thread.
};

/// Reads what `ptxas -v` printed for Architecture.
std::vector<KernelResources> parseResources(llvm::StringRef Log, unsigned Architecture);

/// Theoretical, for one multiprocessor.
struct Occupancy {
  unsigned Blocks = 0;
  unsigned Warps = 0;
  unsigned MaxWarps = 0;
  /// What keeps more blocks out, such as "registers"; none at full occupancy.
  std::vector<std::string> Limiters;

  /// The most registers with which more warps would fit.
  struct Step {
    unsigned Registers;
    unsigned Warps;
  };
  std::optional<Step> Next;
};

/// For blocks of that many threads. Returns nothing for an architecture whose limits are not known.
std::optional<Occupancy> computeOccupancy(const KernelResources &Kernel, unsigned Threads);

} // namespace gangway
