// The command-line choices that change how a file is translated.
#pragma once

#include <set>
#include <string>

namespace gangway {

enum class MemoryMode { Separate, Managed, Pinned, ZeroCopy, Unified };

struct TranslationOptions {
  bool TargetGpu = true;
  bool TargetHost = false;
  bool TargetEmulator = false;
  bool TargetMulticore = false;
  MemoryMode Memory = MemoryMode::Separate;
  bool AutoParallelize = true;     ///< -acc=[no]autopar
  bool Batch = true;               ///< -gpu=[no]unroll
  bool Strict = false;             ///< -acc=strict
  bool Synchronous = false;        ///< -acc=sync
  bool ImplicitSections = false;   ///< -gpu=implicitsections
  bool ZeroAllocations = false;    ///< -gpu=zeroinit
  bool PointersNeverAlias = false; ///< -Msafeptr
  bool AutoCompare = false;        ///< -gpu=autocompare

  /// The files and lines of kernels that spill registers unless they are left plain.
  std::set<std::pair<std::string, unsigned>> Untuned;

  bool hasDeviceCode() const { return TargetGpu || TargetEmulator; }
  bool comparesResults() const { return AutoCompare && hasDeviceCode(); }
  bool mayDropWaits() const {
    return !Synchronous && (Memory == MemoryMode::Separate || Memory == MemoryMode::Pinned);
  }
};

} // namespace gangway
