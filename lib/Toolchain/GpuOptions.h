// The command-line choices that change how CUDA text is compiled. Most come from -gpu=.
#pragma once

#include <set>
#include <string>

namespace gangway {

/// The architectures that the user asked for; 90 stands for sm_90.
struct ArchitectureRequest {
  std::set<unsigned> Named;
  bool All = false;
  bool AllMajor = false;
  bool Native = false;

  bool empty() const { return Named.empty() && !All && !AllMajor && !Native; }
};

enum class LoadCache { Default, L1, L2 };

/// What decides the code that a kernel becomes, at compile time and again in a device link.
struct CodeOptions {
  unsigned MaxRegisters = 0; ///< 0 is no limit.
  bool FastMath = false;
  bool FusedMultiplyAdd = true;
  bool FlushToZero = false;
  bool LineInfo = false;
  bool Debug = false;
  LoadCache Cache = LoadCache::Default;
};

struct GpuOptions {
  ArchitectureRequest Architectures;
  CodeOptions Code;
  std::string CudaVersion; ///< "12.4", or empty for any.
  bool Relocatable = true; ///< Device code may cross files.
  bool KeepFiles = false;
  bool ShowResources = false;
};

} // namespace gangway
