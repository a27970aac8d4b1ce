// The shape of a kernel's launch, as far as it is known at compile time. The launcher finishes the
// choice with the trip counts that it finds (runtime/api/Shapes.cpp).
#pragma once

#include "Plan/Model/Schedule.h"

namespace gangway {

/// A size that the launcher gets from a clause, or from an expression that it works out.
struct SizeSource {
  std::optional<ir::Input> Input;
  const ir::Expr *Value = nullptr;
  std::optional<int64_t> Constant;

  bool isStated() const { return Input || Value; }
};

struct LaunchPlan {
  enum class Block {
    Single, ///< One thread.
    Flat,   ///< One row of threads, unless a clause asks for more.
    Rows,   ///< Several workers whose lanes cooperate.
  };
  /// A gang loop, by which the grid is sized.
  struct Work {
    const ir::Stmt *Loop = nullptr;  ///< Null if the loop is in a routine that the kernel calls.
    const ir::Expr *Trips = nullptr; ///< Null if the host cannot tell.
    Split Spread = Split::None;
    unsigned Dimension = 1;
    /// The trips that are left after unroll-and-jam, or null if the loop is not jammed.
    const ir::Expr *JammedTrips = nullptr;
  };

  Block Form = Block::Single;
  unsigned Threads = 1; ///< The threads of a block, where no clause gives a size.
  /// The second launch bound: a thread may have all the registers that leave room for this many
  /// gangs on a multiprocessor. With 0, ptxas decides.
  unsigned MinGangs = 0;
  bool MayWiden = false; ///< The launcher may give long rows up to 1,024 lanes.
  /// Each thread has much to do, or scatters its accesses, so a few of them are best spread over
  /// all multiprocessors.
  bool HasLongIterations = false;
  bool SizesAreHints = false; ///< The launcher may change the next three to fill the device.
  SizeSource Lanes, Workers;
  std::vector<SizeSource> Gangs;
  std::vector<Work> Loops;
  const ir::Expr *LaneTrips = nullptr; ///< A typical trip count of the inner vector loops.
  /// Each gang has a cost at its end, so the launcher starts no more gangs than fit at once.
  bool OneWave = false;
  /// Neighbouring gangs load the same rows. In one long wave they would drift too far apart for the
  /// cache, so the launcher starts a few waves.
  bool SharesRows = false;
};

/// The most threads that any launch has in a block, or 0 if a run-time value decides.
unsigned mostThreads(const LaunchPlan &Launch);
/// The threads in a block as the runtime rounds them, where no run-time value decides.
unsigned plannedThreads(const LaunchPlan &Launch);

} // namespace gangway
