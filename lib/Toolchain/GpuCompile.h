// From CUDA text to what the driver loads: NVRTC makes PTX, and ptxas makes cubins of it.
#pragma once

#include "Toolchain/Architectures.h"
#include "Toolchain/Files.h"
#include "Toolchain/Nvrtc.h"
#include "Toolchain/Resources.h"

namespace gangway {

struct GpuBinary {
  unsigned Architecture = 0;
  bool IsPtx = false;
  std::string Data;
};

struct GpuCode {
  std::vector<GpuBinary> Binaries;
  std::vector<KernelResources> Kernels; ///< For each cubin.
};

struct GpuTools {
  Toolkit Cuda;
  Nvrtc Compiler;
};

struct GpuJob {
  std::string Text;
  std::string Name;          ///< "relax.gpu": with ".cu", what line tables call Text.
  std::string IncludeFolder; ///< The folder that holds gangway/kernel.cuh.
  Architectures Targets;
  CodeOptions Options;
};

/// The text must define every device function that it calls. An error holds the tool's log.
llvm::Expected<GpuCode> compileForGpu(const GpuTools &Tools, const GpuJob &Job, Workspace &Files);

/// LTO IR for Job.Targets.Ptx and later, in which each of LocalSymbols ends with Suffix.
llvm::Expected<std::string> compileForDeviceLink(const GpuTools &Tools, const GpuJob &Job,
                                                 llvm::ArrayRef<std::string> LocalSymbols,
                                                 llvm::StringRef Suffix);

/// By default, CUDA 12.0 to 13.1 unroll `if (x[i] > v[i * n + 1]) v[i * n + 1] = x[i]` into stores
/// to `v[i * n + 2]`. This option of their back end leaves out the step that does it. 13.4 is
/// right.
constexpr llvm::StringLiteral SafeAddressReduction = "-do-base-address-strength-reduce=3";

/// The flags with which NVRTC and nvJitLink of that version give right code.
std::vector<std::string> nvvmRepairs(unsigned CudaVersion);

/// Those of Options that ptxas acts on.
std::vector<std::string> ptxasFlags(const CodeOptions &Options);

} // namespace gangway
