// The command-line choices that change how a file is translated.
#pragma once

#include <set>
#include <string>

namespace gangway {

enum class MemoryMode { Separate, Managed, Pinned, ZeroCopy, Unified };

/// The kinds of candidate. docs/schedules.md describes each.
enum class Optimization {
  UnrollAndJam,
  VectorAccess,
  SharedTiles,
  OverlapTest,
  AlignedRecords,
  EarlyLoads,
  PrivateHistograms,
  SplitReduction,
  InnerLanes,
  Reordering,
  Recurrences,
  MatrixProducts,
  RegionFusion,
};

struct TranslationOptions {
  bool TargetGpu = true;
  bool TargetHost = false;
  bool TargetEmulator = false;
  bool TargetMulticore = false;
  MemoryMode Memory = MemoryMode::Separate;
  bool AutoParallelize = true;     ///< -acc=[no]autopar
  bool Unroll = true;              ///< -gpu=[no]unroll
  bool ExactSizes = false;         ///< -gpu=exactsizes
  bool Defers = true;              ///< -gpu=[no]defer
  bool FusesMultiplyAdd = true;    ///< -gpu=[no]fma
  bool Strict = false;             ///< -acc=strict
  bool Synchronous = false;        ///< -acc=sync
  bool ImplicitSections = false;   ///< -gpu=implicitsections
  bool ZeroAllocations = false;    ///< -gpu=zeroinit
  unsigned SafePointers = 0;       ///< -Msafeptr; see IR/SafePointers.h.
  bool LongDoubleAsDouble = false; ///< -gpu=longdouble:double
  bool AutoCompare = false;        ///< -gpu=autocompare

  std::set<Optimization> Disabled; ///< -gpu=disable:NAME
  /// The candidates that an earlier compilation of the file has found to spill registers.
  std::set<std::string> Spilled;

  bool allows(Optimization Kind) const {
    // These are the kinds that make more copies of a loop's body.
    const bool Copies = Kind == Optimization::UnrollAndJam || Kind == Optimization::VectorAccess ||
                        Kind == Optimization::SharedTiles || Kind == Optimization::OverlapTest ||
                        Kind == Optimization::AlignedRecords || Kind == Optimization::Recurrences ||
                        Kind == Optimization::MatrixProducts;
    return !Disabled.contains(Kind) && (Unroll || !Copies);
  }
  bool hasDeviceCode() const { return TargetGpu || TargetEmulator; }
  bool comparesResults() const { return AutoCompare && hasDeviceCode(); }
  /// Whether the host's version of a region has gangs, which follow the plan of its kernels.
  bool hostRunsGangs() const { return TargetMulticore || comparesResults(); }
  bool mayDropWaits() const {
    return Defers && !Synchronous &&
           (Memory == MemoryMode::Separate || Memory == MemoryMode::Pinned);
  }
};

} // namespace gangway
