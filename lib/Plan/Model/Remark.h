// The plan in words, for reports. It holds no pointers, so it outlives the IR.
#pragma once

#include <algorithm>
#include <string>
#include <vector>

namespace gangway {

/// An edit that follows a piece of advice. Lines and columns count from 1, the latter in bytes.
struct FixIt {
  std::string File;
  unsigned Line = 0, Column = 0;
  std::string Old, New; ///< Old is empty for an insertion.
};

struct Remark {
  /// Advice says what may make the code slow. Only -Minfo=advice shows it, and never in Details.
  enum class Kind { Data, Kernel, Schedule, Reduction, Parallelism, Inference, Routine, Advice };

  Kind Topic = Kind::Data;
  unsigned Line = 0;
  /// As -Minfo prints it: "Generating present(a[:n])", "#pragma acc loop gang /* blockIdx.x */".
  std::string Text;
  std::string Reason; ///< Why the compiler chose so; may be empty.
  /// Under "Generating NVIDIA GPU code": the schedule of each loop, and its reductions.
  std::vector<Remark> Details;
  std::string File; ///< Of advice, which may be about a function in another file than its region.
  std::vector<FixIt> Fixes;
};

struct KernelSummary {
  std::string Name;
  unsigned Line = 0;
  unsigned Threads = 0; ///< In a block, as planned; for occupancy.
  std::string File;
  std::string CandidateId; ///< As in KernelVersion.
};

/// One construct or routine.
struct ConstructSummary {
  std::string File;
  std::string Function;
  unsigned Line = 0;
  std::vector<Remark> Remarks;
  std::vector<KernelSummary> Kernels;
};

/// Adds a summary before the first that is later in its file.
inline void insertInOrder(ConstructSummary Added, std::vector<ConstructSummary> &Summaries) {
  const auto Later = std::ranges::find_if(Summaries, [&](const ConstructSummary &Each) {
    return Each.File == Added.File && Each.Line >= Added.Line;
  });
  Summaries.insert(Later, std::move(Added));
}

} // namespace gangway
