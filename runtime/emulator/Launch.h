// Runs a kernel to its end on the calling thread, one block after another.
#pragma once

#include "emulator/Memory.h"
#include "gangway/abi.h"

#include <atomic>

namespace gangway::emulator {

constexpr unsigned BlocksPerMultiprocessor = 4;
constexpr unsigned MaxBlockThreads = 1024;
constexpr unsigned MaxGrid[] = {0x7FFFFFFF, 0xFFFF, 0xFFFF};
/// What CUDA gives a kernel that does not ask for more.
constexpr std::size_t MaxDynamicSharedBytes = std::size_t{48} << 10;

constexpr std::size_t DefaultHeapBytes = std::size_t{8} << 20;

/// What malloc in a kernel draws on.
struct DeviceHeap {
  /// The least limit of every device, which cudaDeviceSetLimit raises.
  static inline std::atomic<std::size_t> LeastLimit = 0;

  std::atomic<std::size_t> Limit = DefaultHeapBytes;
  std::size_t Used = 0;
};

struct Launch {
  const gangway_symbol *Kernel = nullptr;
  gangway_shape Shape = {};
  /// A pointer to each argument, followed by the values that they point to.
  Range Arguments;
  unsigned Device = 0;
  DeviceHeap *Heap = nullptr;
  std::optional<std::uint64_t> Seed;
};

/// Only one kernel may run at a time in the whole process: each __shared__ variable, and threadIdx
/// and its kin, are ordinary variables. A fault goes to reportDeviceFailure.
void runKernel(const Launch &L);

} // namespace gangway::emulator
