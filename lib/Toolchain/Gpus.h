// Asks the NVIDIA driver what this machine has.
#pragma once

#include "llvm/Support/Error.h"
#include <string>
#include <vector>

namespace gangway {

struct Gpu {
  std::string Name;
  unsigned Architecture = 0; ///< 90 for sm_90.
  unsigned Multiprocessors = 0;
  uint64_t MemoryBytes = 0;
};

struct GpuInventory {
  unsigned DriverVersion = 0; ///< The newest CUDA that it runs: 13000 for 13.0.
  std::vector<Gpu> Gpus;
};

/// Fails if there is no working driver.
llvm::Expected<GpuInventory> findGpus();

} // namespace gangway
