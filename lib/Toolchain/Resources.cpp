// ptxas describes each kernel in lines such as
//
//   ptxas info    : Function properties for relax_10_gpu
//       8 bytes stack frame, 4 bytes spill stores, 4 bytes spill loads
//   ptxas info    : Used 32 registers, used 1 barriers, 256 bytes smem, 400 bytes cmem[0]
//
// Other functions get the first two lines only.
#include "Toolchain/Resources.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include <cuda_occupancy.h>

using namespace llvm;

namespace gangway {
namespace {

constexpr unsigned WarpSize = 32;

/// Reads one figure, such as "used 1 barriers".
void readFigure(StringRef Text, KernelResources &Kernel) {
  Text = Text.drop_until(isDigit);
  unsigned Value = 0;
  if (Text.consumeInteger(10, Value))
    return;
  Text = Text.trim();
  if (Text == "registers")
    Kernel.Registers = Value;
  else if (Text == "barriers")
    Kernel.Barriers = Value;
  else if (Text == "bytes spill stores")
    Kernel.SpillStoreBytes = Value;
  else if (Text == "bytes spill loads")
    Kernel.SpillLoadBytes = Value;
  else if (Text == "bytes smem")
    Kernel.SharedBytes = Value;
  else if (Text.starts_with("bytes cmem"))
    Kernel.ConstantBytes += Value;
  else if (Text == "bytes stack frame" || Text == "bytes cumulative stack size")
    Kernel.LocalBytes = std::max(Kernel.LocalBytes, Value);
}

/// One multiprocessor, from the CUDA Programming Guide's table of compute capabilities.
struct Limits {
  unsigned Architecture;
  int Threads;
  size_t SharedKiB;
};

constexpr Limits KnownLimits[] = {
    {70, 2048, 96},   {72, 2048, 96},   {75, 1024, 64},   {80, 2048, 164}, {86, 1536, 100},
    {87, 1536, 164},  {88, 1536, 100},  {89, 1536, 100},  {90, 2048, 228}, {100, 2048, 228},
    {103, 2048, 228}, {110, 1536, 228}, {120, 1536, 100}, {121, 1536, 100}};

cudaOccDeviceProp describeDevice(const Limits &Known) {
  cudaOccDeviceProp Device;
  Device.computeMajor = int(Known.Architecture / 10);
  Device.computeMinor = int(Known.Architecture % 10);
  Device.maxThreadsPerBlock = 1024;
  Device.maxThreadsPerMultiprocessor = Known.Threads;
  Device.regsPerBlock = Device.regsPerMultiprocessor = 64 * 1024;
  Device.warpSize = WarpSize;
  Device.numSms = 1;
  Device.sharedMemPerBlock = size_t{48} * 1024;
  Device.sharedMemPerMultiprocessor = Known.SharedKiB * 1024;
  Device.reservedSharedMemPerBlock = Known.Architecture >= 80 ? 1024 : 0;
  Device.sharedMemPerBlockOptin =
      Device.sharedMemPerMultiprocessor - Device.reservedSharedMemPerBlock;
  return Device;
}

std::optional<cudaOccResult> fit(const cudaOccDeviceProp &Device, const KernelResources &Kernel,
                                 unsigned Registers, unsigned Threads) {
  cudaOccFuncAttributes Attributes;
  Attributes.maxThreadsPerBlock = Device.maxThreadsPerBlock;
  Attributes.numRegs = int(Registers);
  Attributes.sharedSizeBytes = Kernel.SharedBytes;
  Attributes.numBlockBarriers = int(Kernel.Barriers);
  const cudaOccDeviceState State;
  cudaOccResult Result{};
  if (cudaOccMaxActiveBlocksPerMultiprocessor(&Result, &Device, &Attributes, &State, int(Threads),
                                              0) != CUDA_OCC_SUCCESS)
    return std::nullopt;
  return Result;
}

std::vector<std::string> nameLimiters(unsigned Factors) {
  const std::pair<unsigned, const char *> Names[] = {
      {OCC_LIMIT_REGISTERS, "registers"},
      {OCC_LIMIT_SHARED_MEMORY, "shared memory"},
      {OCC_LIMIT_WARPS | OCC_LIMIT_BLOCKS, "block size"},
      {OCC_LIMIT_BARRIERS, "barriers"}};
  std::vector<std::string> Result;
  for (const auto &[Mask, Name] : Names)
    if (Factors & Mask)
      Result.emplace_back(Name);
  return Result;
}

} // namespace

std::vector<KernelResources> parseResources(StringRef Log, unsigned Architecture) {
  std::vector<KernelResources> Kernels;
  KernelResources Current;
  for (StringRef Line : split(Log, '\n')) {
    if (StringRef Name = Line.split("Function properties for ").second; !Name.empty()) {
      Current = {Name.trim().str(), Architecture};
      continue;
    }
    const bool EndsKernel = Line.contains(": Used ");
    if (EndsKernel || Line.contains("stack frame"))
      for (StringRef Figure : split(Line, ','))
        readFigure(Figure, Current);
    if (EndsKernel)
      Kernels.push_back(Current);
  }
  return Kernels;
}

std::optional<Occupancy> computeOccupancy(const KernelResources &Kernel, unsigned Threads) {
  const Limits *Known =
      find_if(KnownLimits, [&](const Limits &L) { return L.Architecture == Kernel.Architecture; });
  if (Known == std::end(KnownLimits))
    return std::nullopt;
  const cudaOccDeviceProp Device = describeDevice(*Known);
  const std::optional<cudaOccResult> Now = fit(Device, Kernel, Kernel.Registers, Threads);
  if (!Now)
    return std::nullopt;

  const unsigned WarpsPerBlock = (Threads + WarpSize - 1) / WarpSize;
  const unsigned Blocks = Now->activeBlocksPerMultiprocessor;
  Occupancy Result{Blocks, Blocks * WarpsPerBlock, Known->Threads / WarpSize};
  if (Result.Warps == Result.MaxWarps)
    return Result;
  Result.Limiters = nameLimiters(Now->limitingFactors);
  for (unsigned Registers = Kernel.Registers; Registers > 0 && !Result.Next; --Registers)
    if (auto Then = fit(Device, Kernel, Registers, Threads);
        Then && Then->activeBlocksPerMultiprocessor > Now->activeBlocksPerMultiprocessor)
      Result.Next = {Registers, Then->activeBlocksPerMultiprocessor * WarpsPerBlock};
  return Result;
}

} // namespace gangway
