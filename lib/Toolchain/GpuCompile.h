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

/// Those of Options that ptxas acts on.
std::vector<std::string> ptxasFlags(const CodeOptions &Options);

} // namespace gangway
