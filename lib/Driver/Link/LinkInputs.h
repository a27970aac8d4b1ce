// What the objects and static libraries of a link need. Build systems often leave -acc out of the
// link command, or give only its plain form there.
#pragma once

#include "Driver/Options/Options.h"

namespace gangway {

struct LinkNeeds {
  bool Runtime = false;
  bool Emulator = false;
  bool SharedHeap = false;
  /// Those that hold relocatable device code from nvcc.
  std::vector<std::string> CudaFiles;
  bool HasCudaDeviceLink = false; ///< An input comes from `nvcc -dlink`.
};

/// Includes what the flags ask for.
LinkNeeds findLinkNeeds(const Options &Given);

} // namespace gangway
