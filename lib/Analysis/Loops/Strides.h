// How far apart in memory neighbouring iterations of a loop are: the basis for giving it lanes.
#pragma once

#include "Analysis/Loops/LoopShape.h"

namespace gangway {

enum class Stride {
  Invariant, ///< The same address in every iteration.
  Unit,      ///< Neighbouring elements.
  Small,     ///< A constant of at most 64 bytes: `a[2 * i]`, `body[i].x`.
  Large,     ///< A greater constant, or a multiple of a run-time value: `a[i * n]`.
  Irregular, ///< Not linear: `a[index[i]]`.
};

struct StridedAccess {
  const ir::Expr *Object = nullptr; ///< The lvalue.
  bool IsWrite = false;
  unsigned Depth = 0; ///< How many loops inside Loop enclose it.
  Stride Step = Stride::Irregular;
};

/// Every access in Loop's body to an element or through a pointer, apart from those to variables
/// declared in it, in source order whichever loop of a nest is asked about. Scalars such as
/// `int p = j * n + i` are looked through, and so are the first values of inner counters.
std::vector<StridedAccess> analyzeStrides(ir::Module &M, UseAnalysis &Use, const ir::Stmt &Loop,
                                          const LoopShape &Shape);

} // namespace gangway
