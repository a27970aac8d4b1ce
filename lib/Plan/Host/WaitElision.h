// Finds where synchronous regions may follow one another with no wait, because the host cannot tell
// whether a kernel has finished:
//
//   for (int t = 0; t < steps; t++) {         // one stretch, with one wait at its end
//     relax(grid);
//     if (t % 100 == 0) printf("%d\n", t);    // a pause: the host waits before it takes this arm
//   }
//
// Code in a stretch computes, carries out directives, and calls functions that do the same. It may
// follow pointers, since the runtime keeps the wait of a kernel that could reach the host's memory.
//
// A burst is a loop of such code that does little but launch asynchronous regions. The runtime may
// gather those launches into graphs, since the next one is sure to follow soon.
#pragma once

#include "IR/HostCode.h"
#include "Plan/Model/Remark.h"
#include "llvm/ADT/SetVector.h"

#include <set>

namespace gangway {

/// Steps that follow one another in one block, and that reach a synchronous region more than once.
struct Stretch {
  const ir::HostStep *First = nullptr, *Last = nullptr;
  const ir::HostStep *Block = nullptr; ///< The Sequence that holds them, if Last is its last step.
  llvm::SmallSetVector<const ir::HostStep *, 2> Pauses;
  /// The symbols of the functions in other files that it calls. It is only a stretch if none of
  /// those can tell either, which the linker settles.
  std::set<std::string> Callees;
  /// It reaches a region of this file. Most others only call functions that hold no region, so
  /// -Minfo leaves them out.
  bool IsSure = false;
};

struct Stretches {
  std::vector<Stretch> Within;
  std::vector<Stretch> Bursts; ///< Each is one loop, and calls into no other file.
  /// Set if a stretch of another file may call the function. It has no First or Last.
  std::optional<Stretch> Whole;
};

/// What the program's text allows.
struct StretchLimits {
  llvm::function_ref<bool(const Stretch &)> CanMark;
  llvm::function_ref<bool(const ir::HostStep &)> CanPause;
  bool CrossesFiles = true;
};

/// The longest stretches and bursts of each function of Code.Defined, in that order.
std::vector<Stretches> findStretches(const ir::HostCode &Code, const StretchLimits &Limits);

struct LineSpan {
  std::string File, Function;
  unsigned First, Last;
};

/// What -Minfo says of them.
ConstructSummary describeStretch(const LineSpan &Lines, bool CrossesFiles);
ConstructSummary describeBurst(const LineSpan &Lines);

} // namespace gangway
