// Recognises windows: loops of a few trips with constant bounds, which the compiler unrolls.
//
//   for (int a = -2; a <= 2; a++)
//     sum += w[a + 2] * x[i + a];
#pragma once

#include "Analysis/Loops/LoopShape.h"

namespace gangway {

struct Window {
  const ir::Variable *Counter = nullptr;
  int64_t First = 0, Last = 0;

  uint64_t trips() const { return Last - First + 1; }
  bool operator==(const Window &) const = default;
};

/// Loop as a window, if it counts up by 1 through 1 to 32 values.
std::optional<Window> asWindow(ir::Module &M, UseAnalysis &Use, const ir::Stmt &Loop);

} // namespace gangway
